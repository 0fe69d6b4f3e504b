"""Dates and times as LMSs, spreadsheets and people write them."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

# How each month's name begins in English, German, French and Spanish.
_MONTHS = "jan|ene f[e]?[bv] mar|mrz a[pvb]r ma[iy] jun|juin jul|juil aug|aou|ago sep o[ck]t nov de[cz]|dic"
_MONTH_NAMES = [re.compile(rf"\b(?!mardi|martes)(?:{each})[a-z]*") for each in _MONTHS.split()]
_ZONES = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_ZONES |= {"AKST": -9, "AKDT": -8, "HST": -10, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3}
_CLOCK = re.compile(r"(?<!\d)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*(?:([ap])\.? ?m\b\.?)?", re.IGNORECASE)
_OFFSET = re.compile(r"(?:UTC|GMT|Z)?\s*(?:([-+])(\d\d?):?(\d\d)?)?")
_DAY_AND_ZONE = re.compile(r"([^:]{1,60}\d)\s+((?:UTC|GMT)?[-+]\d\d?(?::?\d\d)?|[A-Z]{3,5}|Z|\w+/[\w/+-]+)")
_SERIAL = re.compile(r"[3-6]\d{4}(?:[.,]\d+)?")


def read_time(text: str, day_first: bool = False) -> datetime:
    """A day with no time means its last minute. `day_first` settles 3/4/2026 only. Raises ValueError."""
    if _SERIAL.fullmatch(text):
        return datetime(1899, 12, 30) + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
    if whole_day := _DAY_AND_ZONE.fullmatch(text):
        with suppress(ValueError):  # what looks like a zone may be the month
            return datetime(*_day(whole_day[1], day_first), 23, 59, tzinfo=_zone(whole_day[2]))
    clock = _CLOCK.search(text)
    if clock is None:
        return datetime(*_day(text, day_first), 23, 59)
    hour = int(clock[1]) % 12 + 12 * (clock[4].lower() == "p") if clock[4] else int(clock[1])
    day, zone = _day(text[: clock.start()], day_first), _zone(text[clock.end() :].strip())
    return datetime(*day, hour, int(clock[2]), int(clock[3] or 0), tzinfo=zone)


def _day(text: str, day_first: bool) -> tuple[int, int, int]:
    digits = re.findall(r"\d+", text[:100])
    numbers = [int(each) for each in digits]
    if len(numbers) == 2:
        words = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
        (month,) = (number for number, name in enumerate(_MONTH_NAMES, 1) if name.search(words))
        day, year = reversed(numbers) if len(digits[0]) == 4 else numbers
    elif len(numbers) != 3 or len(re.findall(r"[^\W\d]", text)) > 1:
        raise ValueError(text)
    elif len(digits[0]) == 4:
        year, month, day = numbers
    else:
        month, day, year = numbers
        if day_first or "." in text:
            day, month = month, day
    if max(year, month, day) > 9999:
        raise ValueError(text)
    return year + 2000 * (year < 100), month, day


def _zone(text: str) -> tzinfo | None:
    if not text:
        return None
    if text in _ZONES:
        return timezone(timedelta(hours=_ZONES[text]))
    if offset := _OFFSET.fullmatch(text):
        shift = timedelta(hours=int(offset[2] or 0), minutes=int(offset[3] or 0))
        return timezone(-shift if offset[1] == "-" else shift) if shift else UTC
    if re.fullmatch(r"[A-Z]{3,5}", text):  # a zone that we do not know is the course's own
        return None
    try:
        return ZoneInfo(text)
    except (KeyError, OSError):
        raise ValueError(text) from None


def minutes_between(earlier: datetime, later: datetime, local: tzinfo | None = None) -> int:
    """A time with no zone is on the same clock as the other, or on the `local` one if the other is in UTC."""
    one, other = (each.replace(second=0) for each in (earlier, later))
    if (one.tzinfo is None) != (other.tzinfo is None):
        if UTC in (one.tzinfo, other.tzinfo):
            one, other = (each.replace(tzinfo=each.tzinfo or local).astimezone(UTC) for each in (one, other))
        else:
            one, other = one.replace(tzinfo=None), other.replace(tzinfo=None)
    return int((other - one).total_seconds() // 60)
