"""Each student's private link, and the sheet that lists them."""

import secrets
import socket
from sqlite3 import Connection

from grader.hosting.database import LINKS, Database
from grader.hosting.settings import Settings, read_settings
from grader.sheets.folder import replacing
from grader.sheets.writing import write_csv
from grader.variants.problem_set import ProblemSet
from grader.web.server import address_of

_MANIFEST = ".grader-links.json"


def _new_token() -> str:
    """128 random bits, with no punctuation for a mail program to cut off."""
    return secrets.token_hex(16)


def public_address(settings: Settings) -> str:
    is_everywhere = settings.host in ("0.0.0.0", "::")
    return settings.address or address_of(
        socket.gethostname() if is_everywhere else settings.host, settings.port
    )


def enrol(connection: Connection, issued: ProblemSet) -> None:
    """Those who have a link keep it."""
    rows = ((student, _new_token()) for student in issued.record.students)
    connection.executemany("INSERT OR IGNORE INTO students (student, token) VALUES (?, ?)", rows)


def replace_link(connection: Connection, student: str) -> None:
    connection.execute("UPDATE students SET token = ? WHERE student = ?", (_new_token(), student))


def links_of(database: Database) -> dict[str, str]:
    with database.reading() as connection:
        address = public_address(read_settings(connection))
        rows = connection.execute("SELECT student, token FROM students ORDER BY rowid")
        return {student: address + token for student, token in rows}


def publish_links(database: Database, issued: ProblemSet) -> list[str]:
    """Give everyone in the set a link, and bring links.csv up to date. Returns notes."""
    with database.writing() as connection:
        enrol(connection, issued)
    links, people = links_of(database), {person.id: person for person in issued.record.people()}
    details = {
        "name": {student: person.full_name for student, person in people.items()},
        "email": {student: person.address for student, person in people.items()},
    }
    columns = {"link": links, **{name: cells for name, cells in details.items() if any(cells.values())}}
    rows = [[student, *(cells.get(student) for cells in columns.values())] for student in links]
    notes: list[str] = []
    with replacing(issued.folder, _MANIFEST, notes) as staged:
        (staged / LINKS).touch(0o600)
        write_csv(staged / LINKS, [["student", *columns], *rows])
    return notes
