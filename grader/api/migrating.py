"""Reading the record of a class that an earlier release wrote."""

from base64 import urlsafe_b64encode
from pathlib import Path
from typing import Any


def upgraded(record: dict[str, Any], copy: Path) -> dict[str, Any]:
    """Format 1 held only the rows that counted, and kept the homework's files in the folder `copy` alone."""
    if record["format"] != 1:
        return record
    sheets = [each | {"number": number} for number, each in enumerate(record["sheets"], 1)]
    places = [place for place in record["spec"] if copy.name not in place]
    paths = sorted(filter(Path.is_file, copy.rglob("*")))
    if (main := copy / Path(record["spec"][-1]).name) not in paths:
        paths = []
    files = {
        path.relative_to(copy).as_posix(): urlsafe_b64encode(path.read_bytes()).decode()
        for path in sorted(paths, key=lambda path: path != main)
    }
    now = {
        "offsets": {},
        **record,
        "kept": {"files": files, "places": places},
        "matches": {each["number"]: each["match"] for each in sheets},
        "batches": [[each["number"] for each in sheets]],
        "sheets": None,
    }
    return {"format": 2, "sheets": sheets, "now": now}
