"""Joining the people of a roster and of several sheets, on evidence."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from grader.errors import Fault, InputError, quoted
from grader.sheets.people import Person, are_namesakes, conflict, ids_differ, names_conflict

# Anyone can have an address there, so it says nothing of a school's login.
_PUBLIC_MAIL = re.compile(
    r"(?:gmail|googlemail|yahoo|ymail|outlook|hotmail|live|msn|icloud|me|mac|aol|proton|protonmail|pm|gmx|web"
    r"|mail|yandex|qq|163|126|naver|zoho|fastmail|orange|free|t-online)\.(?!edu|ac\.)(?:com?\.)?[a-z]{2,3}"
)
_MOST_NAMED = 20


class Directory:
    """The people met so far. Two ids in one sheet are two people; across sheets, any shared id joins them."""

    def __init__(self, coming: Iterable[Person] = ()) -> None:
        """`coming` are those who will be met, so that no guess goes to whoever happens to be first."""
        self.people: dict[str, Person] = {}
        self.contested: dict[str, dict[str, None]] = {}  # for a person, those who could each be them
        self.doubted: dict[str, str] = {}  # those who were kept apart from someone with a like id, and why
        self._bridged: dict[str, str] = {}  # ids that were taken for another spelling
        self._listed: dict[str, Person] = {}  # as the roster has them
        self._by_alias: dict[str, str | None] = {}  # None where several people share it
        self._addresses: set[str] = set()
        self._domains: Counter[str] = Counter()
        self._commonest: tuple[int, str] = (0, "")  # how many have the class's own domain, and that domain
        for person in coming:
            self._count_address(person)

    def find(self, person: Person) -> Person | None:
        """Who is meant by a row that was met before, or by an id that the instructor typed."""
        person = self._apart_from_roster(person)[0]
        if known := self._exactly(person):
            return known
        known = self._loosely(person)
        return known if known and not (person.address and self._objection(known, person)) else None

    def meet(self, people: Iterable[Person], file: str = "") -> dict[str, str]:
        """Take in one sheet's people. Returns the id that each of their ids goes by. Raises InputError."""
        distinct = {}
        for name, each in {person.id: person for person in people}.items():
            distinct[name], why = self._apart_from_roster(each)
            if why and file:
                self.doubted[distinct[name].id] = why
        return self._join(distinct, file)

    def meet_roster(self, people: Iterable[Person]) -> dict[str, str]:
        """As `meet`, for those whose names are not in doubt."""
        distinct = {person.id: person for person in people}
        names = self._join(distinct, "")
        self._listed |= {names[name]: person for name, person in distinct.items()}
        return names

    def notes(self) -> Iterator[str]:
        if self._bridged:
            pairs = [f"{quoted(name)} for {quoted(known)}" for name, known in self._bridged.items()]
            more = f" and {len(pairs) - _MOST_NAMED:,} more" if pairs[_MOST_NAMED:] else ""
            yield f"only one student fits each of these, so we took {', '.join(pairs[:_MOST_NAMED])}{more}."
        for name, why in self.doubted.items():
            yield f"{quoted(name)} was not taken for {why}. If they are one, correct the sheet or the roster."

    def _join(self, distinct: dict[str, Person], file: str) -> dict[str, str]:
        found, names = self._claims(distinct, file), {}
        for name, person in distinct.items():
            if known := found.get(name):
                if known != person and conflict(known, person):
                    problem = (
                        f"the id {quoted(name)} is given to both {known.in_words()} and {person.in_words()}"
                    )
                    remedy = (
                        "Correct it; if the roster or an earlier sheet is wrong, start again with --fresh."
                    )
                    raise InputError(Fault(file or "--roster", "", problem, remedy))
                if (
                    file
                    and not any(self._by_alias.get(each) == known.id for each in person.aliases())
                    and name != known.id
                ):
                    self._bridged[name] = known.id
                person = known if known == person else _updated(known, person)
            elif person.id in self.people and person.kinds:
                person = person.set_apart()
            names[name] = person.id
            self._add(person)
        return names

    def _exactly(self, person: Person) -> Person | None:
        known = self.people.get(person.id)
        if known and not are_namesakes(known, person):
            return known
        return self._first(person.aliases(), person)

    def _loosely(self, person: Person) -> Person | None:
        """But for letter case and the zeros that Excel drops, or as s001@example.edu is s001."""
        names = [each for each in (person.id, person.login) if each and each != person.canvas_id]
        guesses = [*map(_loose, person.aliases()), *(f"mailbox\0{each.casefold()}" for each in names)]
        if person.address:
            guesses.append(_loose(_mailbox(person)))
        return self._first(guesses, person)

    def _first(self, aliases: Iterable[str], person: Person) -> Person | None:
        found = (self.people.get(self._by_alias.get(alias) or "") for alias in aliases)
        return next((known for known in found if known and not ids_differ(known, person)), None)

    def _objection(self, known: Person, person: Person) -> str:
        """What speaks against two whose ids are only alike."""
        if names_conflict(known, person):
            return "the names differ"
        if not {*map(_loose, known.aliases())}.isdisjoint(map(_loose, person.aliases())):
            return ""
        if known.address and person.address:
            return "the addresses differ"
        domain = _domain(known) or _domain(person)
        return "" if domain == self._commonest[1] else f"{domain} is not known to be the school's mail domain"

    def _apart_from_roster(self, person: Person) -> tuple[Person, str]:
        """Someone who typed a classmate's id must not be given that classmate's place."""
        known = self._exactly(person) if self._listed else None
        listed = self._listed.get(known.id) if known else None
        if known is None or listed is None or person.canvas_id or person.login:  # an LMS vouches for those
            return person, ""
        owner = self._by_alias.get(person.address.casefold())
        if owner != known.id and owner in self._listed:
            why = f"the address is that of {quoted(owner)}"
        elif names_conflict(listed, person) and person.address.casefold() != (
            listed.address.casefold() or None
        ):
            why = "the names differ"
        else:
            return person, ""
        apart = Person(
            f"{person.id} ({person.full_name or person.address})", person.full_name, email=person.email
        )
        return apart, f"{quoted(known.id)}, since {why}"

    def _claims(self, distinct: dict[str, Person], file: str) -> dict[str, Person]:
        """Of several who could be the same known person, only one with a better claim than the rest is."""
        claims: dict[str, list[tuple[int, str]]] = {}
        for name, person in distinct.items() if self.people else ():
            if known := self._exactly(person):
                claims.setdefault(known.id, []).append((3 if known.id == person.id else 2, name))
            elif known := self._loosely(person):
                if why := self._objection(known, person):
                    self.doubted |= {person.id: f"{quoted(known.id)}, since {why}"} if file else {}
                else:
                    claims.setdefault(known.id, []).append((1, name))
        found = {}
        for wanted, rivals in claims.items():
            best = max(rivals)[0]
            names = [name for strength, name in rivals if strength == best]
            if len(names) == 1:
                found[names[0]] = self.people[wanted]
            else:
                self.contested.setdefault(wanted, {}).update(dict.fromkeys(names))
            why = f"{quoted(wanted)}, since another row of the sheet fits better"
            self.doubted |= {name: why for strength, name in rivals if file and strength == 1 < best}
        return found

    def _add(self, person: Person) -> None:
        self.people[person.id] = person
        self._count_address(person)
        aliases = list(person.aliases())
        aliases += [*map(_loose, aliases), *([f"mailbox\0{_mailbox(person)}"] if person.address else [])]
        for alias in aliases:
            if self._by_alias.setdefault(alias, person.id) != person.id:
                self._by_alias[alias] = None

    def _count_address(self, person: Person) -> None:
        """The school's domain is the one that more of the class have than any other."""
        address, domain = person.address.casefold(), _domain(person)
        if address and address not in self._addresses and not _PUBLIC_MAIL.fullmatch(domain):
            self._addresses.add(address)
            self._domains[domain] += 1
            if (count := self._domains[domain]) >= (most := self._commonest[0]):
                self._commonest = count, domain if count > most else ""


def _updated(known: Person, newer: Person) -> Person:
    """An id that has only lost its leading zeros, or changed its case, is no news."""
    news = {
        name: new
        for name, new in newer.details().items()
        if new != (old := getattr(known, name)).lstrip("0")
        and not (name in ("school_id", "login") and new.casefold() == old.casefold())
    }
    return replace(known, **news)


def _loose(alias: str) -> str:
    return "loose\0" + (alias.lstrip("0") if alias.isdigit() else alias.casefold())


def _mailbox(person: Person) -> str:
    return person.address.partition("@")[0].casefold()


def _domain(person: Person) -> str:
    return person.address.partition("@")[2].casefold()
