"""What a problem or assignment file may say. The JSON Schema for editors comes from here too."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    WithJsonSchema,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticCustomError

from grader.choices.testing import PARAMETERS
from grader.errors import quoted, suggestion
from grader.spec.asks import ASKS, NUMBER_ASKS
from grader.spec.exhibits import EXHIBITS, HIDEABLE
from grader.spec.tables import MOST_ROWS
from grader.stats.graph import QUANTITIES, Alternative, Kind
from grader.stats.patterns import PATTERNS

MOST_POINTS = 100_000
MOST_QUESTIONS = 200
MOST_ANSWERS = 500  # with each cell of a table

GIVEN_NAMES = ["n", *NUMBER_ASKS]

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,4})?")
_MOST_DIGITS = 24


def refusal(problem: str, remedy: str) -> PydanticCustomError:
    return PydanticCustomError("refusal", "{problem}", {"problem": problem, "remedy": remedy})


def to_number(value: object) -> Decimal:
    text = str(value).strip().replace("−", "-")
    if len(text) > 100 or not _NUMBER.fullmatch(text):
        problem = f"{quoted(text)} is not a number" if text else "a number is missing"
        raise refusal(problem, "Write it like -1234.5, with no commas or units.")
    number = Decimal(text)
    if abs(number.adjusted()) > _MOST_DIGITS or len(number.as_tuple().digits) > _MOST_DIGITS:
        raise refusal(
            f"{quoted(text)} is past the limit of {_MOST_DIGITS} digits", "Round it, or change its units."
        )
    return number


def _to_proportion(value: object) -> Decimal:
    text = str(value).strip()
    return to_number(text[:-1]) / 100 if text.endswith("%") else to_number(text)


def _one_of(what: str, choices: Iterable[str]) -> Any:
    choices = list(choices)

    def check(value: object) -> str:
        word = re.sub(r"[\s_-]+", "_", str(value).strip().casefold())
        for choice in choices:
            if word == choice.replace("-", "_"):
                return choice
        raise refusal(f"{quoted(str(value))} is not {what}", suggestion(word, choices))

    return Annotated[str, BeforeValidator(check), WithJsonSchema({"enum": choices})]


def _one_or_more(item: Any) -> Any:
    def as_list(value: object) -> object:
        return [value] if isinstance(value, str) else value

    return Annotated[list[item], BeforeValidator(as_list, json_schema_input_type=list[item] | item)]


def _within(allows: Callable[[Decimal], bool], remedy: str) -> AfterValidator:
    def check(value: Decimal) -> Decimal:
        if not allows(value):
            raise refusal(f"{value} is out of range", remedy)
        return value

    return AfterValidator(check)


def _check_id(value: str) -> str:
    if not re.fullmatch(r"\w[\w .()-]{0,99}", value):
        raise refusal(f"{quoted(value)} cannot be an id", "Use letters, digits, - and _.")
    return value


_NUMERIC = WithJsonSchema({"type": ["number", "string"]})
Number = Annotated[Decimal, BeforeValidator(to_number), _NUMERIC]
_Proportion = Annotated[Decimal, BeforeValidator(_to_proportion), _NUMERIC]
Credit = Annotated[
    _Proportion, _within(lambda value: 0 <= value <= 1, "Give a share from 0 to 1, such as 0.5.")
]
Level = Annotated[_Proportion, _within(lambda value: 0.5 <= value < 1, "Give a level such as 0.95 or 95%.")]
Alpha = Annotated[_Proportion, _within(lambda value: 0 < value <= 0.5, "Give a value such as 0.05 or 5%.")]
Tolerance = Annotated[_Proportion, _within(lambda value: 0 <= value < 1, "Give a share such as 0.01 or 1%.")]
Points = Annotated[Number, _within(lambda value: 0 <= value <= 10**9, "Give from 0 to 1,000,000,000 points.")]
Text = Annotated[str, _NUMERIC]
Id = Annotated[Text, AfterValidator(_check_id)]
Texts = _one_or_more(Text)
ExhibitNames = _one_or_more(_one_of("something that can be shown", EXHIBITS))
HiddenNames = _one_or_more(_one_of("something that can be hidden", HIDEABLE))
SentenceRule = _one_of("a way to mark sentences", ["review", "auto"])
GuessRule = _one_of("a way to mark what follows from a guess", ["review", "never", "always"])
ParameterName = _one_of("something that can be tested", PARAMETERS)
Ask = _one_of("a question that can be asked", ASKS)
GivenName = _one_of("a statistic that can be given", GIVEN_NAMES)
AlternativeName = _one_of("an alternative", [alternative.value for alternative in Alternative])


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_empty_keys(cls, content: Any) -> Any:
        if not isinstance(content, dict):
            return content
        return {key: value for key, value in content.items() if value != "" or key not in cls.model_fields}


class MarkingSection(Section):
    """The share of a question's points that each verdict earns, and plain rules for those who want one."""

    correct: Credit | None = None
    rounding: Credit | None = None
    """For a right answer that was reached through rounded steps."""
    follow_through: Credit | None = None
    partial: Credit | None = None
    incorrect: Credit | None = None
    blank: Credit | None = None
    tolerance: Tolerance | None = None
    """Accept what is within this share of the exact value, in place of honest rounding."""
    decimals: Annotated[int, Field(ge=0, le=12)] | None = None
    """Accept what is right to this many decimals, in place of honest rounding."""
    sentences: SentenceRule | None = None  # type: ignore[valid-type]
    """auto takes points off a sentence without waiting for a person to confirm it."""
    follow_guesses: GuessRule | None = None  # type: ignore[valid-type]
    """Whether answers worked from numbers that seem made up earn follow-through. With review, you decide."""

    @model_validator(mode="after")
    def _one_plain_rule(self) -> "MarkingSection":
        if self.tolerance is not None and self.decimals is not None:
            raise refusal("both tolerance and decimals are set", "Keep only one.")
        return self


class VariableSection(Section):
    name: Text | None = None
    unit: Text = ""
    also: Texts = []  # type: ignore[valid-type]
    """Other names that students use."""


class DataSection(Section):
    x: list[Number]
    y: list[Number]


class Parameters(Section):
    level: Level | None = None
    alternative: AlternativeName | None = None  # type: ignore[valid-type]
    null_value: Number | None = None
    alpha: Alpha | None = None
    marking: MarkingSection | None = None


def _check_answer(value: object) -> object:
    if not all(isinstance(each, str) for each in (value if isinstance(value, list) else [value])):
        raise refusal("this is not an answer", "Put quotation marks round text that holds a colon.")
    return value


_ANSWER = WithJsonSchema({"type": ["number", "string", "boolean", "array"]})


class QuestionSection(Parameters):
    ask: Ask  # type: ignore[valid-type]
    id: Id | None = None
    """The heading of its column in the answer sheet. Defaults to the ask."""
    at: Number | None = None
    """An x; for inverse_predict, a y."""
    observed: Number | None = None
    """The y of a residual, if it is not in the data."""
    points: Points = Decimal(1)
    prompt: Text | None = None
    accept: Texts = []  # type: ignore[valid-type]
    """Further answers that earn full marks."""
    options: list[Text] = []
    """For a choice of your own."""
    answer: Annotated[Any, AfterValidator(_check_answer), _ANSWER] = None
    """For a choice of your own, a list means all that apply. For ours, it means any of these."""
    about: ParameterName | None = None  # type: ignore[valid-type]
    """Whose test the hypotheses or the decision belong to. Defaults to the slope."""
    waive: Texts = []  # type: ignore[valid-type]
    """Parts of a sentence's rubric that are not required."""
    rows: Annotated[int, Field(ge=1, le=MOST_ROWS)] | None = None
    """Ask for only the first rows of a table of fitted values or residuals."""
    show: ExhibitNames | None = None  # type: ignore[valid-type]
    """Plots to show with the question."""
    reveal: ExhibitNames | None = None  # type: ignore[valid-type]
    """Plots to show with its solution."""
    optional: bool = False
    """Leave it out of the homework if the answer sheet has no column for it."""


def _short_for(key: str, section: type[Section], short_form: Any) -> Any:
    def expand(value: object) -> object:
        return {key: value} if isinstance(value, str) else value

    return Annotated[section, BeforeValidator(expand, json_schema_input_type=section | short_form)]


Variable = _short_for("name", VariableSection, str)
Question = _short_for("ask", QuestionSection, Ask)


def _to_span(value: object) -> object:
    span = [value, value] if isinstance(value, str) else value
    if not isinstance(span, list) or len(span) != 2:
        raise refusal("this is not a range", "Give its two ends, as in [10, 20].")
    return span


Span = Annotated[
    list[Number],
    BeforeValidator(_to_span, json_schema_input_type=list[Number] | Number),
    AfterValidator(sorted),
]
PatternName = _one_of("a pattern", PATTERNS)


class VarySection(Section):
    """How `generate` draws each student's numbers. A range is [low, high]."""

    n: Annotated[int, Field(ge=2, le=MOST_POINTS)] | None = None
    x: Span | None = None
    y: Span | None = None
    """Limits that no y may pass."""
    slope: Span | None = None
    r: Span | None = None
    pattern: PatternName | None = None  # type: ignore[valid-type]

    @field_validator("r")
    @classmethod
    def _is_a_correlation(cls, span: list[Decimal] | None) -> list[Decimal] | None:
        if span and max(map(abs, span)) > 1:
            raise refusal("r cannot be beyond ±1", "Give a range such as [0.7, 0.9].")
        return span


def _to_vary(value: object) -> object:
    """None keeps the numbers as they are."""
    if not isinstance(value, str):
        return value
    if value.casefold() not in ("true", "yes", "false", "no"):
        raise refusal(f"'vary' cannot be {quoted(value)}", "Write false, or settings such as {n: 12}.")
    return {} if value.casefold() in ("true", "yes") else None


class Heading(Section):
    id: Id | None = None
    """Defaults to the file's name."""
    title: Text | None = None


class ProblemFile(Heading, Parameters):
    story: Text = ""
    """Markdown. It may quote the problem's numbers, as in {n}."""
    x: Variable = VariableSection.model_construct()  # type: ignore[valid-type]
    y: Variable = VariableSection.model_construct()  # type: ignore[valid-type]
    data: Annotated[
        DataSection | None, BeforeValidator(lambda value: value, json_schema_input_type=DataSection | str)
    ] = None
    """The points, or the name of a CSV, TSV or xlsx file beside this one."""
    given: dict[GivenName, Number] | None = None  # type: ignore[valid-type]
    """Printed statistics, in place of data."""
    show: ExhibitNames = []  # type: ignore[valid-type]
    """Plots, or software's table of coefficients, to show under the story."""
    hide: HiddenNames = []  # type: ignore[valid-type]
    """The data, the scatter plot, or numbers of the table of coefficients."""
    vary: Annotated[
        VarySection | None, BeforeValidator(_to_vary, json_schema_input_type=VarySection | bool)
    ] = Field(default_factory=VarySection)
    """false gives every student the same numbers."""
    questions: Annotated[list[Question], Field(json_schema_extra={"minItems": 1, "maxItems": MOST_QUESTIONS})]  # type: ignore[valid-type]

    @field_validator("given", mode="before")
    @classmethod
    def _shares_from_percentages(cls, given: Any) -> Any:
        """Only a share is scaled: a mean of 45% is 45, in the data's own unit."""
        if not isinstance(given, dict):
            return given
        shares = [name for name, quantity in QUANTITIES.items() if quantity.kind is Kind.SHARE]
        return {
            name: _to_proportion(value) if name in shares and str(value).endswith("%") else value
            for name, value in given.items()
        }


class AssignmentFile(Heading):
    problems: Annotated[list[Text], Field(min_length=1)]
    """Bundled problems' ids, or problem files beside this one."""
    marking: MarkingSection | None = None


def json_schema() -> dict[str, Any]:
    VariableSection.model_rebuild()  # older pydantic cannot write out a default whose build was deferred
    schema = TypeAdapter(ProblemFile | AssignmentFile).json_schema()
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "grader problem or assignment",
        **schema,
    }
