"""What counts as marking a sheet against its labels."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from data_entry import DATA_ENTRY
from markers import Mark
from submissions import Answer, Kind, Label, Submission

Marked = Sequence[tuple[Answer, Mark]]
MarkedSheet = tuple[Submission, Marked]
Faults = dict[str, bool]  # by question, for those that the measure counts


@dataclass(frozen=True)
class Measure:
    title: str
    judge: Callable[[Marked], Faults]
    kinds: Collection[Kind] = (Kind.ORDINARY,)

    def faults(self, submission: Submission, marked: Marked) -> Faults:
        return self.judge(marked) if submission.kind in self.kinds else {}


def _among(label: Label | None, is_fault: Callable[[Answer, Mark], bool]) -> Callable[[Marked], Faults]:
    """Counts each answer with this label, or every answer if there is no label."""
    return lambda marked: {
        answer.question: is_fault(answer, mark) for answer, mark in marked if label in (None, answer.label)
    }


def _accepted(_: Answer, mark: Mark) -> bool:
    return mark.accepted


def _refused(_: Answer, mark: Mark) -> bool:
    return not mark.accepted


def _reviewed(_: Answer, mark: Mark) -> bool:
    return mark.verdict == "review"


def _given_data_entry(marked: Marked) -> list[str]:
    return [answer.question for answer, mark in marked if mark.diagnosis == DATA_ENTRY]


def _charged_for_mistyping(marked: Marked) -> str:
    """The marker may charge any one answer. If it names none, the first that changed is excused."""
    first_changed = [answer.question for answer, _ in marked if answer.label == Label.MISTYPED]
    return (_given_data_entry(marked) or first_changed)[0]


def _refused_after_mistyping(marked: Marked) -> Faults:
    charged = _charged_for_mistyping(marked)
    return {answer.question: not mark.accepted for answer, mark in marked if answer.question != charged}


def _mistyping_not_named(marked: Marked) -> Faults:
    return {_charged_for_mistyping(marked): len(_given_data_entry(marked)) != 1}


def _mistyping_wrongly_named(marked: Marked) -> Faults:
    """One entry for the whole sheet."""
    named = _given_data_entry(marked)
    return {named[0]: True} if named else {marked[0][0].question: False}


ORDINARY_MEASURES = (
    Measure("Right refused", _among(Label.RIGHT, _refused)),
    Measure("Slips accepted", _among(Label.SLIP, _accepted)),
    Measure("Follow-through refused", _among(Label.FOLLOW_THROUGH, _refused)),
    Measure("Misconceptions accepted", _among(Label.MISCONCEPTION, _accepted)),
    Measure(
        "Mistake not named", _among(Label.MISCONCEPTION, lambda answer, mark: mark.diagnosis != answer.code)
    ),
    Measure("Slips given a diagnosis", _among(Label.SLIP, lambda _, mark: mark.diagnosis is not None)),
    Measure("Sent to review", _among(None, _reviewed)),
)

UNUSUAL_MEASURES = (
    Measure("Guesses accepted", _among(Label.GUESS, _accepted), [Kind.GUESSER]),
    Measure("Guesses sent to review", _among(Label.GUESS, _reviewed), [Kind.GUESSER]),
    Measure("Invented accepted", _among(Label.INVENTED, _accepted), [Kind.INVENTOR]),
    Measure("Blunder: follow-through refused", _among(Label.FOLLOW_THROUGH, _refused), [Kind.BLUNDERER]),
    Measure("Mistyping: follow-through refused", _refused_after_mistyping, [Kind.MISTYPER]),
    Measure("Mistyping not named", _mistyping_not_named, [Kind.MISTYPER]),
    Measure("Mistyping wrongly named", _mistyping_wrongly_named, set(Kind) - {Kind.MISTYPER}),
)

# A sheet is also listed for faults that have no column.
LISTED_MEASURES = (
    *ORDINARY_MEASURES,
    *UNUSUAL_MEASURES,
    Measure("Right refused", _among(Label.RIGHT, _refused), [Kind.INVENTOR, Kind.BLUNDERER]),
    Measure("Blunders accepted", _among(Label.SLIP, _accepted), [Kind.BLUNDERER]),
)
