"""Finding a table's header, and the columns that we need in it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from grader.errors import Fault, InputError, nearest, quoted
from grader.sheets.tables import TITLE_ROWS, Row, column_key, read_tables


def find_header(path: Path, headings: Sequence[Sequence[str]]) -> tuple[Row, Iterator[Row]]:
    """The row that names the most columns, since a title or other worksheets may come first."""
    wanted = {column_key(heading) for names in headings for heading in names}
    best: tuple[int, Row, list[Row], Iterator[Row]] | None = None
    for rows in read_tables(path):
        top = list(islice(rows, TITLE_ROWS))
        for position, row in enumerate(top):
            named = len(wanted & set(map(column_key, row.cells)))
            if best is None or named > best[0]:
                best = named, row, top[position + 1 :], rows
    if best is None:
        expected = ", ".join(names[0] for names in headings)
        raise InputError(Fault(path, "", "the sheet is empty", f"Start it with the headings {expected}."))
    _, header, first_rows, other_rows = best
    return header, (row for rows in (first_rows, other_rows) for row in rows)


def match_columns(path: Path, header: Row, headings: Sequence[Sequence[str]], notes: list[str]) -> list[int]:
    positions: dict[str, list[int]] = {}
    for position, cell in enumerate(header.cells):
        positions.setdefault(column_key(cell), []).append(position)
    matches = [
        next((positions[key] for key in map(column_key, names) if key in positions), []) for names in headings
    ]
    used = {position for match in matches for position in match}
    spare = {
        cell.casefold(): cell for position, cell in enumerate(header.cells) if cell and position not in used
    }

    faults, place = [], f"row {header.number}"
    for (heading, *_), match in zip(headings, matches, strict=True):
        if not match:
            near = nearest(heading, spare)
            remedy = (
                f"Rename {quoted(spare[near])} if that is the one."
                if near
                else "Add a column with that heading."
            )
            faults.append(Fault(path, place, f"there is no column '{heading}'", remedy))
        elif len(match) > 1:
            columns = " and ".join(str(position + 1) for position in match)
            faults.append(
                Fault(path, place, f"'{heading}' is repeated, in columns {columns}", "Keep only one.")
            )
    if faults:
        raise InputError(*faults)
    if spare:
        notes.append(
            f"{path}: columns that match no question were left out: {', '.join(map(quoted, spare.values()))}."
        )
    return [match[0] for match in matches]
