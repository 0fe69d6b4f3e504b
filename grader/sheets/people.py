"""Who a row belongs to, when each system knows a student by another id."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace

from grader.errors import Fault, InputError, quoted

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


class Directory:
    """The people met so far. Two ids in one sheet are two people; across sheets, any shared id joins them."""

    def __init__(self, coming: Iterable[Person] = ()) -> None:
        """`coming` are those who will be met, so that no guess goes to whoever happens to be first."""
        self.people: dict[str, Person] = {}
        self.contested: dict[str, dict[str, None]] = {}  # for a person, those who could each be them
        self._by_alias: dict[str, str | None] = {}  # None where several people share it
        self._addresses: dict[str, set[str]] = {}
        for person in coming:
            if address := person.address:
                self._addresses.setdefault(_mailbox(person), set()).add(address.casefold())

    def find(self, person: Person) -> Person | None:
        known, is_sure = self._candidate(person)
        return known if is_sure else None

    def _candidate(self, person: Person) -> tuple[Person | None, bool]:
        """Who they may be, and whether nothing speaks against it."""
        known = self.people.get(person.id)
        if not self.people or (known and not _are_namesakes(known, person)):
            return known, True
        names = (each for each in (person.id, person.login) if each and each != person.canvas_id)
        guesses = [f"mailbox\0{each.casefold()}" for each in names]
        guesses += [f"unpadded\0{each}" for each in person.aliases()]  # Excel makes 001234 into 1234.
        for alias in (*person.aliases(), *guesses):
            known = self.people.get(self._by_alias.get(alias) or "")
            if known and not _differ(known, person):
                return known, True
        # s001@example.edu is s001, unless s001 is known to have another address.
        known = self.people.get(self._by_alias.get(_mailbox(person)) or "")
        if known and not known.address and not _differ(known, person):
            return known, len(self._addresses.get(_mailbox(person), ())) < 2
        return None, True

    def meet(self, people: Iterable[Person], file: str = "") -> dict[str, str]:
        """Take in one sheet's people. Returns the id that each of their ids goes by. Raises InputError."""
        distinct = {person.id: person for person in people}
        found, names = self._claims(distinct), {}
        for name, person in distinct.items():
            if known := found.get(name):
                if known != person and _conflict(known, person):
                    problem = (
                        f"the id {quoted(name)} is given to both {known.in_words()} and {person.in_words()}"
                    )
                    remedy = (
                        "Correct it; if the roster or an earlier sheet is wrong, start again with --fresh."
                    )
                    raise InputError(Fault(file or "--roster", "", problem, remedy))
                person = known if known == person else _updated(known, person)
            elif name in self.people and person.kinds:
                person = person.set_apart()
            names[name] = person.id
            self._add(person)
        return names

    def _claims(self, distinct: dict[str, Person]) -> dict[str, Person]:
        """Of several who could be the same known person, only one with a better claim than the rest is."""
        claims: dict[str, list[tuple[int, str]]] = {}
        for name, person in distinct.items():
            known, is_sure = self._candidate(person)
            if known:
                strength = (
                    3 if known.id == name else 2 if {*known.aliases()} & {*person.aliases()} else is_sure
                )
                claims.setdefault(known.id, []).append((strength, name))
        found = {}
        for wanted, rivals in claims.items():
            best = max(rivals)[0]
            names = [name for strength, name in rivals if strength == best]
            if best and len(names) == 1:
                found[names[0]] = self.people[wanted]
            else:
                self.contested.setdefault(wanted, {}).update(dict.fromkeys(names))
        return found

    def _add(self, person: Person) -> None:
        self.people[person.id] = person
        aliases = list(person.aliases())
        aliases += [f"unpadded\0{each.lstrip('0')}" for each in aliases if each[0] == "0" and each.isdigit()]
        for alias in (*aliases, *([f"mailbox\0{_mailbox(person)}"] if person.address else [])):
            if self._by_alias.setdefault(alias, person.id) != person.id:
                self._by_alias[alias] = None


def _updated(known: Person, newer: Person) -> Person:
    """An id that has only lost its leading zeros is no news."""
    details = newer.details().items()
    return replace(known, **{name: new for name, new in details if new != getattr(known, name).lstrip("0")})


def _mailbox(person: Person) -> str:
    return person.address.partition("@")[0].casefold()


def _differ(one: Person, other: Person) -> bool:
    return _unequal(one.school_id, other.school_id) or _unequal(one.canvas_id, other.canvas_id)


def _unequal(one: str, other: str) -> bool:
    return one != other and bool(one and other) and one.lstrip("0").casefold() != other.lstrip("0").casefold()


def _names_differ(one: Person, other: Person) -> bool:
    """Systems put the words of a name in their own order, and may leave some out."""
    ours, theirs = ({*re.findall(r"\w+", each.full_name.casefold())} for each in (one, other))
    return not (ours <= theirs or theirs <= ours)


def _are_namesakes(one: Person, other: Person) -> bool:
    """Their ids are spelt the same, but are of different kinds."""
    ours, theirs = {*one.kinds}, {*other.kinds}
    if not ours or not theirs or ours & theirs:
        return False
    return _differ(one, other) or ("canvas_id" in ours | theirs and one.canvas_id != other.canvas_id)


def _conflict(one: Person, other: Person) -> bool:
    """Across sheets, a name or an address alone may have changed, or be a nickname typed into a form."""
    is_issued = bool(one.school_id and other.school_id)
    is_another = _unequal(one.email, other.email) and _names_differ(one, other)
    return _unequal(one.canvas_id, other.canvas_id) or (is_issued and is_another)


def are_two_people(one: Person, other: Person, is_typed: bool) -> bool:
    """Of two rows of one sheet with the same id. An LMS spells a student's details alike in every row."""
    if _differ(one, other) or _unequal(one.login, other.login):
        return True
    signs = (_unequal(one.email, other.email), _names_differ(one, other))
    return all(signs) if is_typed else any(signs)
