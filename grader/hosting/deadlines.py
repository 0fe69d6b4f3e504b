"""Due times, which are kept as text with their zone: 2026-09-14 23:59 America/New_York."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo

from grader.errors import Fault, InputError, quoted
from grader.sheets.adjustments import read_due
from grader.sheets.times import read_time

_MINUTE = timedelta(minutes=1)
_EXAMPLE = 'Write it as "2026-09-14 23:59 America/New_York", in quotation marks.'


def read_deadline(text: str, due: str, source: str) -> str:
    """A time with no zone takes that of `due`. A server's own zone is often UTC, so it is never assumed."""
    zone = moment(due).tzinfo if due else None
    if text.casefold() == "now":
        return _as_text((datetime.now(UTC) - _MINUTE).astimezone(zone or UTC))
    try:
        time = read_time(read_due(text, None))
        moment(_as_text(time)).astimezone(UTC)
    except (ValueError, OverflowError) as error:
        unknown = f"{quoted(text)} is not a date and time in a known time zone"
        problem = str(error) if "two days" in str(error) else unknown
        raise InputError(Fault(source, "", problem, _EXAMPLE)) from None
    if zone := _zone_in(text) or zone:
        return _as_text(time.replace(tzinfo=zone))
    raise InputError(Fault(source, "", f"{quoted(text)} names no time zone that is known", _EXAMPLE))


def _zone_in(text: str) -> tzinfo | None:
    """By name, so that an extension past a change of the clocks is still right."""
    for day_first in (False, True):
        with suppress(ValueError):
            return read_time(text, day_first).tzinfo
    return None


def _as_text(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M} {time.tzinfo or 'UTC'}"


def moment(deadline: str) -> datetime:
    return read_time(deadline)


def has_passed(deadline: str, now: datetime) -> bool:
    """Work that is due at 23:59 is on time until midnight."""
    return now - _MINUTE >= moment(deadline)


def in_words(deadline: str) -> str:
    time = moment(deadline)
    return f"{time:%A} {time.day} {time:%B %Y, %H:%M} ({str(time.tzinfo).replace('_', ' ')})"
