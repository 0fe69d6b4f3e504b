"""Who a row belongs to, when each system knows a student by another id."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace

from grader.errors import quoted

_KINDS = ("school_id", "login", "canvas_id")


@dataclass(frozen=True, slots=True)
class Person:
    id: str  # the one that grades and feedback go by
    name: str = ""
    first: str = ""
    last: str = ""
    email: str = ""
    login: str = ""
    school_id: str = ""
    canvas_id: str = ""  # Canvas's own user number
    section: str = ""

    @property
    def full_name(self) -> str:
        return self.name or f"{self.first} {self.last}".strip()

    @property
    def address(self) -> str:
        return next((each for each in (self.email, self.login, self.id) if "@" in each[1:]), "")

    @property
    def plain_id(self) -> str:
        """The id, if no system has claimed it as its own kind: a plain sheet's may be any of them."""
        claimed = (self.email, self.login, self.school_id, self.canvas_id, self.full_name)
        return "" if self.id in claimed or "@" in self.id or self.kinds else self.id

    @property
    def kinds(self) -> list[str]:
        """Which of their ids they go by."""
        return [
            kind for kind in _KINDS if (own := getattr(self, kind)) and self.id in (own, _tagged(kind, own))
        ]

    def set_apart(self) -> "Person":
        """From someone whose id of another kind is spelt the same: 1002 becomes canvas-1002."""
        return replace(self, id=_tagged(self.kinds[0], self.id))

    def in_words(self) -> str:
        return quoted(", ".join(filter(None, (self.full_name, self.address or self.login or self.canvas_id))))

    def details(self) -> dict[str, str]:
        return {name: value for name in DETAILS if (value := getattr(self, name))}

    def aliases(self) -> Iterator[str]:
        if self.canvas_id:  # These numbers are no school's ids, so they only match each other.
            yield f"canvas\0{self.canvas_id}"
        for each in (self.school_id, self.login, self.email, self.id):
            if each and each != self.canvas_id:
                yield each.casefold() if "@" in each else each


DETAILS = tuple(each.name for each in fields(Person)[1:])


def _tagged(kind: str, own: str) -> str:
    return f"{kind.removesuffix('_id')}-{own}"


def ids_differ(one: Person, other: Person) -> bool:
    return _unequal(one.school_id, other.school_id) or _unequal(one.canvas_id, other.canvas_id)


def _unequal(one: str, other: str) -> bool:
    return one != other and bool(one and other) and one.lstrip("0").casefold() != other.lstrip("0").casefold()


def _names_differ(one: Person, other: Person) -> bool:
    """Systems put the words of a name in their own order, and may leave some out."""
    ours, theirs = ({*re.findall(r"\w+", each.full_name.casefold())} for each in (one, other))
    return not (ours <= theirs or theirs <= ours)


def names_conflict(one: Person, other: Person) -> bool:
    """Full names that are plainly two people's. A nickname, an initial or another alphabet is no conflict."""
    if one.full_name == other.full_name:
        return False
    ours, theirs = _name_words(one), _name_words(other)
    is_latin = {any(map(str.isascii, "".join(words))) for words in (ours, theirs)}
    if min(len(ours), len(theirs)) < 2 or len(is_latin) > 1:
        return False
    return not any(_is_same_word(our, their) for our in ours for their in theirs)


def _is_same_word(one: str, other: str) -> bool:
    """By its first four letters, or by its first if either is an initial."""
    length = 1 if min(len(one), len(other)) == 1 else 4
    return one[:length] == other[:length]


def _name_words(person: Person) -> list[str]:
    letters = unicodedata.normalize("NFKD", person.full_name.casefold())
    return re.findall(r"[^\W\d_]+", "".join(each for each in letters if not unicodedata.combining(each)))


def are_namesakes(one: Person, other: Person) -> bool:
    """Their ids are spelt the same, but are of different kinds."""
    ours, theirs = {*one.kinds}, {*other.kinds}
    if not ours or not theirs or ours & theirs:
        return False
    return ids_differ(one, other) or ("canvas_id" in ours | theirs and one.canvas_id != other.canvas_id)


def conflict(one: Person, other: Person) -> bool:
    """Across sheets, a name or an address alone may have changed, or be a nickname typed into a form."""
    is_issued = bool(one.school_id and other.school_id)
    is_another = _unequal(one.email, other.email) and _names_differ(one, other)
    return _unequal(one.canvas_id, other.canvas_id) or (is_issued and is_another)


def are_two_people(one: Person, other: Person, is_typed: bool) -> bool:
    """Of two rows of one sheet with the same id. An LMS spells a student's details alike in every row."""
    if ids_differ(one, other) or _unequal(one.login, other.login):
        return True
    signs = (_unequal(one.email, other.email), _names_differ(one, other))
    is_one_account = bool(one.email) and not signs[0] and bool(other.email)
    return (all(signs) or (names_conflict(one, other) and not is_one_account)) if is_typed else any(signs)
