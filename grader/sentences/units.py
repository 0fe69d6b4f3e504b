"""Units of measurement, their spellings, and the everyday words for what they measure."""

import re
from typing import NamedTuple


class Unit(NamedTuple):
    kind: str
    size: float


# In every list of words, an underscore joins a phrase.
_SPELLINGS: dict[str, dict[float, str]] = {
    "length": {
        0.001: "mm millimeter millimetre",
        0.01: "cm cms centimeter centimetre",
        1: "m meter metre",
        1000: "km kms kilometer kilometre",
        0.0254: "inch",
        0.3048: "ft foot feet",
        0.9144: "yd yard",
        1609.344: "mi mile",
    },
    "weight": {
        0.001: "mg milligram",
        1: "g gm gram",
        1000: "kg kgs kilo kilogram",
        453.592: "lb lbs pound",
        28.3495: "oz ounce",
        1e6: "ton tonne",
    },
    "time": {
        0.001: "ms millisecond",
        1: "sec second",
        60: "min minute",
        3600: "h hr hrs hour",
        86400: "day",
        604800: "wk week",
        2629800: "mo month",
        31557600: "yr yrs year",
        315576000: "decade",
        3155760000: "century",
    },
    "area": {
        1: "sq_ft sqft square_foot square_feet sq_feet sq_foot ft2",
        10.7639: "sq_m sqm square_meter square_metre m2",
        43560: "acre",
        107639: "ha hectare",
    },
    "volume": {0.001: "ml milliliter millilitre cc", 1: "l liter litre", 3.78541: "gal gallon"},
    "money": {0.01: "cent pence", 1: "dollar usd buck euro eur gbp"},
    "speed": {
        1.609344: "mph mile_per_hour mile_an_hour mi_per_h",
        1: "kph kmh km_per_h km_per_hr km_per_hour kilometer_per_hour kilometre_per_hour",
        3.6: "m_per_s meter_per_second metre_per_second",
    },
    "temperature": {
        1: "degree deg degree_c degree_f degree_celsius degree_fahrenheit celsius fahrenheit deg_c deg_f"
    },
    "share": {1: "% percent per_cent pct percentage_point percent_point %_point"},
    "score": {1: "point pt pts mark"},
    "distance per volume": {1: "mpg mile_per_gallon mile_to_the_gallon mile_a_gallon"},
    "frequency": {1: "bpm beat_per_minute beat_per_min beat_a_minute"},
    "pressure": {1: "mmhg mm_hg"},
    "concentration": {1: "ppm part_per_million"},
    "food energy": {1: "cal kcal calorie kilocalorie"},
    "energy": {1: "kwh kilowatt_hour"},
    "power": {1: "hp horsepower"},
    "sound": {1: "db decibel"},
}
UNITS = {
    spelling: Unit(kind, size)
    for kind, sizes in _SPELLINGS.items()
    for size, spellings in sizes.items()
    for spelling in spellings.split()
}
# These are units only where an author gives them as one.
SHORT_UNITS = {
    "in": "inch",
    "s": "second",
    "t": "tonne",
    "c": "degree",
    "f": "degree",
    "$": "dollar",
    "€": "euro",
    "£": "gbp",
}
PERIODS = {
    "hourly": "hour",
    "daily": "day",
    "nightly": "night",
    "weekly": "week",
    "monthly": "month",
    "yearly": "year",
    "annual": "year",
}
SCALES = {"hundred": 1e2, "thousand": 1e3, "k": 1e3, "grand": 1e3, "million": 1e6, "billion": 1e9}


class Dimension(NamedTuple):
    """Words for something measurable: its names, and those for more, less and none of it."""

    names: str
    more: str
    less: str
    none: str = ""


DIMENSIONS = {
    "length": Dimension(
        "length long", "longer taller farther deeper wider", "shorter shallower closer nearer"
    ),
    "height": Dimension("height tall", "taller", "shorter"),
    "weight": Dimension("weight weigh mass heavy", "heavier", "lighter", "weightless massless"),
    "age": Dimension(
        "age aged aging ageing old", "older", "younger newer", "newborn birth born new brand_new"
    ),
    "time": Dimension("time duration long", "longer slower later", "shorter faster quicker sooner earlier"),
    "area": Dimension("area size", "", ""),
    "money": Dimension(
        "price cost expensive costly worth pay paid spend spent earn sell",
        "pricier dearer",
        "cheaper",
        "free",
    ),
    "speed": Dimension(
        "speed fast velocity", "faster quicker", "slower", "stationary parked at_rest standstill stopped"
    ),
    "frequency": Dimension("", "faster quicker", "slower"),
    "temperature": Dimension("temperature temp hot warm cold", "hotter warmer", "colder cooler"),
    "score": Dimension("score grade", "", ""),
}


def without_multiple(unit: str) -> tuple[float, str]:
    """1000 and "dollars" for "thousands of dollars". The 1000 of "cases per 1000" is no multiple."""
    words = "|".join(SCALES)
    in_front = rf"(?:in )?([$€£]?) ?(?:({words})|(1[0,]*00|10))(?:'?s)?\b ?(?:of )?(.*)"
    behind = rf"([$€£]|[a-z]+),? \(?(?:in )?({words})s?\)?"
    match = re.fullmatch(f"{in_front}|{behind}", unit.strip(), re.IGNORECASE)
    if not match:
        return 1, unit
    currency, word, digits, rest, first, last = match.groups()
    multiple = float(digits.replace(",", "")) if digits else SCALES[(word or last).lower()]
    return multiple, first or rest or currency


def singular(unit: str) -> str:
    """The unit as it is written after "1"."""
    first, space, rest = unit.partition(" ")
    if first.endswith("s") and len(first) > 2 and not first.endswith(("ss", "us")):
        first = first.removesuffix("es" if first.endswith(("ches", "shes", "xes")) else "s")
    return f"{first}{space}{rest}".replace("feet", "foot")
