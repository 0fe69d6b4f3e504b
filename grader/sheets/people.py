"""Who a row belongs to, when each system knows a student by another id."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace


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
        return "" if self.id in claimed or "@" in self.id else self.id

    def details(self) -> dict[str, str]:
        return {name: value for name in DETAILS if (value := getattr(self, name))}

    def aliases(self) -> Iterator[str]:
        if self.canvas_id:  # These numbers are no school's ids, so they only match each other.
            yield f"canvas\0{self.canvas_id}"
        for each in (self.school_id, self.login, self.email, self.id):
            if each and each != self.canvas_id:
                yield each.casefold() if "@" in each else each


DETAILS = tuple(each.name for each in fields(Person)[1:])


class Directory:
    """The people met so far. Two ids in one sheet are two people; across sheets, any shared id joins them."""

    def __init__(self) -> None:
        self.people: dict[str, Person] = {}
        self._by_alias: dict[str, str | None] = {}  # None where several people share it

    def find(self, person: Person) -> Person | None:
        if not self.people or person.id in self.people:
            return self.people.get(person.id)
        guesses = [f"mailbox\0{each.casefold()}" for each in (person.id, person.login) if each]
        guesses += [f"unpadded\0{each}" for each in person.aliases()]  # Excel makes 001234 into 1234.
        for alias in (*person.aliases(), *guesses):
            known = self.people.get(self._by_alias.get(alias) or "")
            if known and not _differ(known, person):
                return known
        # s001@example.edu is s001, unless s001 is known to have another address.
        known = self.people.get(self._by_alias.get(_mailbox(person)) or "")
        return known if known and not known.address and not _differ(known, person) else None

    def meet(self, people: Iterable[Person]) -> dict[str, str]:
        """Take in one sheet's people. Returns the id that each of their ids goes by."""
        distinct = {person.id: person for person in people}
        found = {name: self.find(person) for name, person in distinct.items()}
        taken, names = set(distinct), {}
        for name, person in distinct.items():
            known = found[name]
            if known and (known.id == name or known.id not in taken):
                person = known if known == person else _updated(known, person)
            taken.add(person.id)
            names[name] = person.id
            self._add(person)
        return names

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
    pairs = ((one.school_id, other.school_id), (one.canvas_id, other.canvas_id))
    return any(a and b and a.lstrip("0") != b.lstrip("0") for a, b in pairs)
