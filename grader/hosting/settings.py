"""What the instructor has chosen. It is read for each request, so a change holds at once."""

from dataclasses import dataclass
from datetime import datetime
from sqlite3 import Connection
from urllib.parse import urlsplit

from grader.errors import Fault, InputError, quoted
from grader.hosting.deadlines import has_passed, moment
from grader.web.server import HOST, PORT


@dataclass(frozen=True)
class Settings:
    host: str = HOST
    port: int = PORT
    address: str = ""  # where students reach the server, if that is not its host and port
    checks: int = 3
    due: str = ""
    released: str = ""  # when
    results: str = ""  # the folder that was released, from the set's own

    def due_for(self, extension: str | None) -> str:
        """An extension never shortens anyone's time."""
        if not (self.due or self.released):
            return ""
        return max(filter(None, ["" if self.released else self.due, extension]), key=moment, default="")

    def is_open(self, extension: str | None, now: datetime) -> bool:
        due = self.due_for(extension)
        return not has_passed(due, now) if due else not self.released


def read_settings(connection: Connection) -> Settings:
    return Settings(**dict(connection.execute("SELECT name, value FROM settings")))


def write_settings(connection: Connection, **changes: str | int) -> None:
    connection.executemany("REPLACE INTO settings VALUES (?, ?)", changes.items())


def read_address(text: str) -> str:
    if text.casefold() == "none":
        return ""
    try:
        parts = urlsplit(text)
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or any(each.isspace() or each in "?#" for each in text):
        remedy = "Write it as https://stats.example.edu/hw3/"
        raise InputError(Fault("--address", "", f"{quoted(text)} is not a web address", remedy))
    return text.rstrip("/") + "/"
