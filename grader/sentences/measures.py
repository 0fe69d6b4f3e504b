"""Numbers in a passage: whose they are, in the problem's own units, and which way they move."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from grader.sentences.context import Fit
from grader.sentences.facts import Quotable
from grader.sentences.lexicon import Token
from grader.sentences.passage import Passage
from grader.sentences.quoting import fit, sizes_of

_SIDES = {"X": "X", "XU": "X", "XLETTER": "X", "Y": "Y", "YU": "Y", "YLETTER": "Y"}
_SIGNS = {"UP": 1, "DOWN": -1}
# These belong to the number after them: "each 5 kg adds 2 cm".
_VERBS = ("adds", "gains", "loses", "saves", "subtracts", "cuts", "shaves", "knocks")

_OWNER = "([X Y XLETTER YLETTER])"
_UNIT_AFTER = "(?:[TO AND] NUM)? (?:OPEN IN NUM? OF? | OF)? [MOVE]{0,2} (ANYUNIT)"
# Ways to say whose a number is, the surest first: "2 cm more in y", "y rises by 2", "2 more y", "y ... 2".
_OWNER_AFTER = (
    f"(?:[TO AND] NUM)? MOVE? ANYUNIT{{0,2}} MOVE{{0,2}} [IN OF] [HEDGE A TRUE ACTUAL]{{0,3}} {_OWNER}"
)
_OWNER_BEFORE = (
    f"{_OWNER} (?:OPEN _{{1,3}} CLOSE)? [HEDGE IS WILL TO MOVE BY OF ACTUAL AT BETWEEN CAN SHOULD]{{1,8}}"
)
_OWNER_NEXT = f"ANYUNIT? [MOVE]{{0,2}} {_OWNER}"
_OWNER_EARLIER = f"{_OWNER} [^BREAK X Y XLETTER YLETTER PER WHEN HAS NOUN]{{0,8}} (?<! NUM IS)"

# "Per gram", "each extra bedroom", "a degree warmer": a step of one with no number.
_BARE_STEP = (
    "(?:PER | EXTRA) [MOVE A]{0,2} ([XU YU U UNIT OTHERU PERCENT]) | (?:PER"
    " | EXTRA) [EXTRA UP]? ([X Y XLETTER])"
    " | PER MOVE [OF BY] A (ANYUNIT) | PER EXTRA? NOUN ([XU X]) | A ([XU U UNIT]) (?: MOVE"
    " | [OF IN] X) | YU MOVE? A (XU)"
    " | MOVE BY? A ([XU U UNIT]) | [ABOVE FOR IN WITH] A (XU) | A (YU) [UP DOWN]"
)


class Measure(NamedTuple):
    place: int
    number: Token
    unit: Token | None
    # "X", "Y", or "" where the words do not say.
    by_unit: str
    by_name: str
    follows_per: bool

    @property
    def side(self) -> str:
        return self.by_unit or self.by_name

    @property
    def is_at_odds(self) -> bool:
        """True for one variable's name with the other's unit."""
        return {self.by_unit, self.by_name} == {"X", "Y"}


def measures(passage: Passage) -> list[Measure]:
    return [_measure(passage, place, place, passage[place]) for place in passage.places("NUM")]


def bare_steps(passage: Passage) -> list[Measure]:
    one = Token("NUM", "", 1)
    return [
        _measure(passage, place, place - 1, one)._replace(follows_per=True)
        for place in passage.places(_BARE_STEP)
        if not passage.before(place, "NUM MOVE{1,2}")
    ]


def _measure(passage: Passage, place: int, end: int, number: Token) -> Measure:
    with_unit = passage.after(end, _UNIT_AFTER)
    unit = passage[with_unit.start(1)] if with_unit else None
    by_unit = _SIDES.get(unit.role, "") if unit else ""
    is_bare = end < place
    owner = (
        passage.after(end, _OWNER_AFTER)
        or (number.value == 0 and passage.after(end, "([X Y]) (?! IS)"))
        or (not is_bare and _earlier_owner(passage, place, _OWNER_BEFORE))
        or (
            not by_unit
            and (passage.after(end, _OWNER_NEXT) or _earlier_owner(passage, place, _OWNER_EARLIER))
        )
    )
    by_name = _SIDES[passage[owner.start(1)].role] if owner else ""
    follows_per = bool(passage.before(place, "PER [MOVE OF BY A IN NAME]{0,4}"))
    return Measure(place, number, unit, by_unit, by_name, follows_per)


def _earlier_owner(passage: Passage, place: int, pattern: str) -> re.Match[str] | None:
    """In "the change per gram of mass is 2", mass belongs to the step and not to the 2."""
    owner = passage.before(place, pattern)
    taken = (
        "(?: NUM ANYUNIT? | [PER BY] EXTRA? ANYUNIT) MOVE? [IN OF] | PER EXTRA? | Y [ON BY TO WITH]"
        " | NUM MOVE ANYUNIT OF"
    )
    return None if owner and passage.before(owner.start(1), taken) else owner


def factors(passage: Passage, measure: Measure, side: str) -> tuple[float, ...]:
    """What may turn the number into the problem's own unit. In thousands, 3.2 and 3,200 are both right."""
    scale = passage.lexicon.scales[side]
    typed = measure.unit.unit if measure.unit else None
    if typed and scale.unit and typed.kind == scale.unit.kind:
        return (typed.size / scale.unit.size / scale.multiple,)
    return (1, 1 / scale.multiple)


def fit_of(passage: Passage, measure: Measure, values: Iterable[Quotable], side: str = "Y") -> Fit:
    number, values = measure.number, tuple(values)
    best = fit(number, [value * (1 / each) for each in factors(passage, measure, side) for value in values])
    # "$2.5" is not 2.5 thousand, unless the thousands are mentioned somewhere else.
    is_scaled = passage.lexicon.scales[side].multiple != 1 and any(
        token.role == "SCALE" or token.value == passage.lexicon.scales[side].multiple
        for token in passage.words
    )
    if best is not Fit.RIGHT and is_scaled and fit(number, values):
        return Fit.NEAR
    return best


def is_in_foreign_unit(passage: Passage, measure: Measure, side: str = "Y") -> bool:
    is_foreign = measure.unit is not None and measure.unit.role == "OTHERU"
    return is_foreign and passage.lexicon.scales[side].unit is not None


def size_fit(passage: Passage, measure: Measure, values: Iterable[Quotable]) -> Fit:
    unsigned = measure._replace(number=measure.number._replace(value=abs(measure.number.value)))
    return fit_of(passage, unsigned, sizes_of(values))


class Move(NamedTuple):
    place: int
    side: str
    sign: int


def moves(passage: Passage, sides: dict[int, str]) -> list[Move]:
    """Each "up" and "down", with the variable that moves. `sides` has the owners of the numbers."""
    found = []
    for place in passage.places("[UP DOWN]"):
        anchor = (
            passage.after(place, "HEDGE{0,2} ([Y YLETTER]) (?: BY | ABOUT? NUM YU)")  # "lowers y by 2"
            or (passage[place].word in _VERBS and passage.after(place, "ABOUT? (NUM)"))
            or passage.before(place, "(NUM) ANYUNIT{0,2} CHANGE?")
            or passage.after(place, "[IN OF] [HEDGE A TRUE]{0,3} ([X Y XLETTER YLETTER XU YU])")
            or passage.after(
                place, "[BY OF HEDGE BETWEEN FROM ATLEAST ATMOST OPEN CLOSE A COMMA THAN]{0,6} (NUM)"
            )
            or passage.before(place, "(?:PER | EXTRA | A) ([XU YU U UNIT X])")
            or passage.before(place, "(?<! [UP DOWN IN]) ([X Y XLETTER YLETTER]) [HEDGE WILL TO]{0,4}")
            or passage.after(place, "[HEDGE]? ([X Y XLETTER YLETTER XU YU])")
            or passage.before(place, "([X Y XLETTER YLETTER XU YU]) [^BREAK X Y XLETTER YLETTER XU YU]{0,7}")
            or passage.after(place, "_{0,4}? ([X Y XLETTER YLETTER XU YU])")
        )
        at = anchor.start(1) if anchor else -1
        side = sides.get(at) or (_SIDES.get(passage[at].role, "") if anchor else "")
        if at not in sides and passage.before(place, "IT [WILL HEDGE]{0,2}"):
            side = "Y"  # "it goes down"
        if not passage.before(place, "[SLOPE R P] IS"):
            found.append(Move(place, side, _SIGNS[passage[place].role]))
    return found


def sign_of(found: Iterable[Move], side: str) -> int | None:
    """Which way a variable moves: 0 if that is not said, and None if both ways are."""
    signs = {move.sign for move in found if move.side == side}
    return None if len(signs) > 1 else sum(signs)
