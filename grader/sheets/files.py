"""Reading a user's file, within a limit."""

from pathlib import Path

from grader.errors import Fault, InputError

MEGABYTE = 1_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def too_large(path: Path, limit: int) -> InputError:
    problem = f"the file is over the limit of {limit // MEGABYTE} MB"
    return InputError(Fault(path, "", problem, "Split it, or check that it is the right file."))


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise too_large(path, limit)
        with path.open("rb") as file:
            return file.read(limit + 1 if not path.is_file() else -1)
    except OSError as error:
        problem = f"the file cannot be read ({error.strerror})"
        raise InputError(Fault(path, "", problem, "Check its name and folder.")) from None


def decode(path: Path, content: bytes) -> str:
    from charset_normalizer import from_bytes

    # Typed mathematics looks like noise to the detector, so any decoding counts, in our order.
    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    best = min(
        matches,
        key=lambda match: (not match.bom, match.encoding == "utf_16", match.encoding == "cp1252"),
        default=None,
    )
    if best is None and b"\0" not in content:
        problem = "its text is in an encoding that cannot be read, such as that of an older Mac"
        raise InputError(Fault(path, "", problem, 'Save it as UTF-8; Excel calls that "CSV UTF-8".'))
    if best is None or "\0" in str(best)[:20]:
        raise InputError(Fault(path, "", "this is not a text file", "Save it as UTF-8 text."))
    return str(best).removeprefix("\ufeff")
