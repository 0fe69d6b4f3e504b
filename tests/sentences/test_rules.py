"""One behaviour to a row: a sentence, and "full", "unsure", the parts that it lacks or its fault."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest
from sentence_marking import assess
from support import MPG

from grader.sentences.context import Context, Term
from grader.sentences.rubrics import RUBRICS
from grader.sentences.strength import strengths
from grader.stats.data import Column, Data
from grader.stats.graph import USUAL_SETTING, Alternative
from grader.stats.solver import Solution


def context(x=("speed", "mph"), y=("gas mileage", "mpg"), given=None, alpha=0.05, **parameters):
    """The mileage data: slope -0.414, intercept 58.57, r -0.952, s 2.79, p 0.0034, CI (-0.599, -0.229)."""
    setting = USUAL_SETTING._replace(**{"at": Fraction(60), "observed": Fraction(38), **parameters})
    data = Data(*(Column(tuple(map(Decimal, MPG[side]))) for side in "xy"))
    source = {name: Fraction(str(value)) for name, value in given.items()} if given else data
    solution = Solution(source, setting._replace(at=None, observed=None), [setting])
    return Context(Term(*x, ()), Term(*y, ()), "", solution, setting, alpha)


def outcome(ask, text, **problem):
    assessment = assess(ask, text, context(**problem))
    if not assessment.is_sure:
        return "unsure"
    if assessment.faults:
        return assessment.faults[0][0]
    return "lacks " + " ".join(assessment.missing) if assessment.missing else "full"


ROWS = {
    "interpret_slope": {
        "Mileage is expected to fall by 0.41 mpg for each extra mph.": "full",
        "Predicted milage decreses by 0.41 mpg for evrey additonal mph of sped.": "full",
        "A car that goes 20 mph faster gets about 8.3 fewer miles per gallon.": "full",
        "Slowing down by 1 mph is associated with a gain of 0.41 mpg.": "full",
        "For each extra km/h, mileage drops by 0.257 mpg on average.": "full",
        "Mileage drops about 0.41 mpg per mph, though speed need not be the cause.": "full",
        "Each extra mph of speed lowers the predicted mileage by 0.41 mpg.": "full",
        "Predicted mileage falls from 58.57 to 0.41 mpg with each mph.": "unsure",
        "Next to a car at 60 mph, one at 61 mph is predicted to get 0.41 mpg less.": "unsure",
        "Predicted mileage falls 0.41 mpg per mph, cause the slope is negative.": "unsure",
        "10 mph faster, 4.1 fewer mpg predicted": "full",
        "Mileage falls by 0.41 mpg for each extra mph, which is nothing to worry about.": "lacks hedge",
        "Each extra mph is expected to improve mileage by 0.41 mpg.": "unsure",
        "predicted mileage decrease, 0.41 average slope, speed per unit": "unsure",
        "Mileage falls by 0.41 mpg for each extra mph.": "lacks hedge",
        "Predicted mileage falls for each extra mph.": "lacks change",
        "Predicted y falls by 0.41 when x rises by 1.": "lacks context",
        "Mileage is expected to rise by 0.41 mpg for each extra mph.": "sign",
        "Mileage is expected to fall by 0.41 mpg for each 10 mph.": "number",
        "Speed is expected to fall by 0.41 mph for each extra mpg.": "swapped_variables",
        "Each extra mph causes mileage to fall by about 0.41 mpg.": "causation",
        "slope predicted decrease average 0.41 mileage speed per unit": "keywords",
        "slope, predicted, decrease, average, 0.41, mileage, speed, per unit": "keywords",
        "Mileage is not expected to fall by 0.41 mpg for each extra mph.": "unsure",
        "Predicted mileage falls by -0.41 mpg for each extra mph.": "unsure",
        "Predicted mileage ~~falls~~ by 0.41 mpg for each extra mph.": "unsure",
        "Mileage falls about 0.41 mpg every time speed rises by 1 mph.": "full",
        "Mileage falls about 0.41 mpg per mph, so a 60 mph car is predicted to get 33.7 mpg.": "full",
        "Mileage falls about 0.41 mpg per mph, so a 60 mph car is predicted to get 45 mpg.": "unsure",
        "Mileage is expected to fall by more than 0.41 mpg for each extra mph.": "unsure",
        "Mileage is expected to fall by 0.41 mpg for each 1% increase in speed.": "unsure",
        "Mileage is expected to fall 0.41 standard deviations for each extra mph.": "unsure",
        "Por cada milla adicional el rendimiento baja 0,41 en promedio.": "unsure",
    },
    "interpret_intercept": {
        "At 0 mph the line predicts 58.25 mpg.": "full",
        "A parked car is expected to get about 59 mpg.": "full",
        "The predicted mileage when speed is 0 is 58.6.": "full",
        "58.6 mpg is the average mileage of all the cars.": "read_as_mean",
        "With 0 mph of mileage the predicted speed is 58.6 mpg.": "unsure",
        "At 0 mph the mileage is predicted to be 58.6 mpg above the line.": "unsure",
        "At 0 mph the mileage is 58.6 mpg.": "lacks hedge",
        "Predicted mileage rises by 58.6 mpg for each mph.": "read_as_slope",
        "At 0 mph the predicted mileage is 58.6 mpg per mph.": "read_as_slope",
        "At 0 mph the predicted mileage is not 58.6 mpg.": "unsure",
        "At 0 mph the predicted mileage is 58.6 mpg, and 0 is inside the data.": "unsure",
        "At 0 mph the predicted mileage is 58.6 mpg, but 0 is outside the data.": "full",
        "At 50 mph the predicted mileage is 58.6 mpg.": "wrong_x",
    },
    "interpret_r": {
        "Speed and mileage have a strong straight-line link: faster cars get fewer mpg.": "full",
        "There is a strong negative association between speed and mileage.": "lacks form",
        "There is a weak negative linear association between speed and mileage.": "strength",
        "Speed and mileage show a strong, negative, curved pattern.": "form",
        "v. strong neg. linear assoc. b/w speed and mileage": "full",
        "Strong, negative and linear: as speed falls, so does mileage.": "sign",
        "It is strong, negative and linear, so speed is why mileage drops.": "unsure",
        "The higher the speed the lower the mileage, and the points are close to a straight line.": "full",
        "Speed and mileage have a strong negative linear link: mileage is 0.95 of speed.": "unsure",
        "Speed and gas mileage have a strong negative linear link, so speed ruins mileage.": "unsure",
        "95% of the mileage comes from speed.": "read_as_percentage",
    },
    "interpret_r_squared": {
        "Speed accounts for 90.6% of the variation in mileage.": "full",
        "92.16% of the variation in mileage is explained by the line.": "full",
        "Speed accounts for much of the variation in mileage.": "lacks percentage",
        "Mileage accounts for 90.6% of the variation in speed.": "swapped_variables",
        "Mileage differs from car to car, and 90.6% of that variation is explained by speed.": "full",
        "90.6% of the variation in the response variable is explained by the line.": "lacks variation",
        "For 90.6% of the drivers, mileage is explained by speed.": "share_of_points",
        "All but 9.4% of the variation in mileage is explained by speed.": "full",
        "Speed explains over 90% of the variation in mileage.": "full",
        "Speed explains less than 90% of the variation in mileage.": "unsure",
        "Speed fails to explain 90.6% of the variation in mileage.": "unexplained",
        "90.6% of the points lie on the line.": "share_of_points",
        "The line predicts mileage with 90.6% accuracy.": "accuracy",
        "90.6% of the variation in mileage is not explained by speed.": "unexplained",
    },
    "interpret_slope_ci": {
        "We are 95% confident that mean mileage drops by 0.23 to 0.60 mpg per extra mph.": "full",
        "We are 95% confident that the true slope is between -0.60 and -0.23.": "lacks context",
        "We are 95% confident that mean mileage rises by 0.23 to 0.60 mpg per extra mph.": "sign",
        "We are 95% confident that the true slope is in [-0,60; -0,23] mpg per mph.": "full",
        "We are 95% confident that the true slope of speed on mileage is -0.60 to -0.23.": "unsure",
        "We are 95% confident that the true slope is -0.414 plus or minus 0.185 mpg per mph.": "full",
        "We are 95% confident that the true slope is -0.60 to -0.23 mpg per mph, which includes 0.": "unsure",
        "P(the true slope is between -0.60 and -0.23) = 0.95": "probability",
        "With probability 0.95 the true slope is between -0.60 and -0.23 mpg per mph.": "probability",
        "We are 95% confident that the true slope is between -0.8 and -0.1 mpg per mph.": "number",
    },
    "interpret_residual": {
        "At 60 mph the car got 4.3 mpg more than the line predicts.": "full",
        "The line underestimates the mileage at 60 mph by 4.29 mpg.": "full",
        "At 60 mph the predicted mileage is 4.3 mpg below the actual mileage.": "full",
        "At 60 mph the mileage is 4.3 mpg off the prediction.": "lacks side",
        "At 60 mph the car was 4.3 mpg more wasteful than predicted.": "unsure",
        "The line overestimates the mileage at 60 mph by 4.29 mpg.": "over_under",
        "At 60 mph the mileage is 4.3 mpg above the average.": "from_mean",
    },
    "interpret_s": {
        "The line's predictions of mileage are typically off by 2.8 mpg.": "full",
        "Mileage is typically some way from the line.": "lacks value",
        "The standard deviation of mileage around the line is 2.8 mpg.": "full",
        "s = 2.8 mpg": "lacks typical distance",
        "No prediction of mileage is off by more than 2.8 mpg.": "maximum",
        "Mileage is typically 2.8 mpg from the mean mileage.": "from_mean",
    },
    "conclusion": {
        "As p < 0.05 we reject H0: there is evidence that mileage is related to speed.": "full",
        "If there were no association, p would not be this small. We reject H0: the data suggest that"
        " mileage is related to speed.": "full",
        "As p < 0.08 we reject H0: there is evidence that mileage is related to speed.": "unsure",
        "We reject H0. There is evidence that mileage is related to speed.": "lacks link",
        "As p > 0.05 we reject H0: there is evidence that mileage is related to speed.": "comparison",
        "As t < 0.05 we reject H0: there is evidence that mileage is related to speed.": "unsure",
        "As 0.05 < p we reject H0: there is evidence that mileage is related to speed.": "unsure",
        "As p < 0.05 we do not reject H0.": "decision",
        "As p < 0.05 we reject H0, which proves that mileage is related to speed.": "proof",
    },
}


@pytest.mark.parametrize(
    ("ask", "text", "expected"), [(ask, *row) for ask, rows in ROWS.items() for row in rows.items()]
)
def test_a_sentence_about_the_mileage_data(ask, text, expected):
    assert outcome(ask, text) == expected


@pytest.mark.parametrize(
    ("at", "text", "expected"),
    [
        (200, "No, 200 mph is far beyond the speeds in the data.", "full"),
        (200, "Of course not, 200 is past the end of the data.", "full"),
        (200, "The line is reliable within the data, but no, 200 is far outside them.", "full"),
        (200, "In theory yes, but really no, as it gives a negative mileage.", "unsure"),
        (200, "It is unwise, because the data cover only 50 through 100.", "full"),
        (200, "No, it comes out at -24.3 mpg.", "full"),
        (200, "No, 200 is outside the data, which go from 10 to 60 mph.", "unsure"),
        (120, "No, because 8.9 mpg is impossible.", "unsure"),
        (200, "It is not a good idea.", "lacks reason"),
        (200, "Yes, since R² is high.", "verdict"),
        (75, "Yes, 75 is between 50 and 100, so it is not extrapolation.", "full"),
        (75, "No, that would be extrapolation.", "verdict"),
        (102, "Yes, it is reasonable.", "unsure"),
    ],
)
def test_extrapolation_depends_on_the_range_of_the_data(at, text, expected):
    assert outcome("extrapolation", text, at=Fraction(at)) == expected


@pytest.mark.parametrize(
    ("ask", "text"),
    [
        ("interpret_slope", "Ease off by 10 mph and expect about 4.1 mpg more."),
        ("interpret_slope", "For every mph you give up, you gain about 0.41 mpg."),
        ("interpret_slope", "It takes about 2.4 extra mph to lower predicted mileage by 1 mpg."),
        ("interpret_slope", "Predicted mileage falls by about 5 mpg for each dozen mph."),
        ("interpret_slope", "A 70 mph car is predicted to get 4.1 mpg less than a 60 mph car."),
        ("interpret_r", "Speed and mileage have a strong negative linear link with only slight scatter."),
        ("interpret_r", "Speed and mileage: strong, negative, linear. A positive r would mean the opposite."),
        ("interpret_r_squared", "Differences in speed are behind 90.6% of the spread in fuel use."),
        ("interpret_slope_ci", "We are 95% confident that mean mileage suffers by 0.23 to 0.60 mpg per mph."),
        ("conclusion", "As p < 0.05 we reject H0. There's no shortage of evidence, I'd wager, of a link."),
        ("extrapolation", "The fit is good, 200 is just too far outside the data."),
        ("extrapolation", "Forget it, our cars never went that fast."),
    ],
)
def test_a_right_answer_that_is_hard_to_read_loses_nothing(ask, text):
    assert outcome(ask, text, at=Fraction(200)) in ("full", "unsure")


def test_dollars_are_not_thousands_of_dollars():
    problem = {"x": ("age", "years"), "y": ("pay", "$1000s"), "given": {"slope": 2.5}}
    assert outcome("interpret_slope", "Predicted pay goes up by $2.50 a year.", **problem) == "number"


def test_without_data_a_person_judges_extrapolation():
    assert (
        outcome("extrapolation", "No, it is outside the data.", given={"intercept": 1, "slope": 2})
        == "unsure"
    )


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("we fail to reject H0. There is not enough evidence that speed and mileage are related", "full"),
        ("we fail to reject H0. There is no relationship between speed and mileage", "accepts_null"),
        ("p is too big to reject H0. There is no evidence that speed and mileage are related", "full"),
        ("we accept the null hypothesis", "accepts_null"),
    ],
)
def test_a_test_that_does_not_reject(claim, expected):
    assert outcome("conclusion", f"Since p = 0.0034 > 0.001, {claim}.", alpha=0.001) == expected


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("is at most -0.272", "full"),
        ("is a drop of at least 0.272", "full"),
        ("is above -0.272", "bound_side"),
    ],
)
def test_a_bound_has_a_side(claim, expected):
    text = f"We are 95% confident that the true change in mileage per mph {claim} mpg."
    assert outcome("interpret_slope_ci", text, alternative=Alternative.LESS) == expected


@pytest.mark.parametrize(
    ("x", "y", "slope", "text"),
    [
        (("age", "years"), ("weight", "lb"), 5.3766, "Weight increases by about 5.4 pounds per year."),
        (
            ("age", "years"),
            ("price", "dollars"),
            1200,
            "Each year of age is associated with a $1,200 increase.",
        ),
        (
            ("height", "cm"),
            ("weight", "kg"),
            1.02,
            "Adults who are 10 cm taller weigh 10.2 kg more on average.",
        ),
        (("age", "years"), ("pay", "$1000s"), 2.5, "Predicted pay goes up by $2,500 a year."),
        (
            ("age", "years"),
            ("pay", "$1000s"),
            2.5,
            "Predicted pay goes up by 2.5 thousand dollars each year.",
        ),
        (("rain", "in"), ("cover", "%"), 3, "Cover is expected to grow by 3 percentage points per inch."),
        (
            ("daily practice", "hours"),
            ("score", ""),
            2,
            "Each extra half hour a day adds about 1 to the score.",
        ),
        (
            ("seed", "kg/ha"),
            ("crop", "t/ha"),
            0.05,
            "10 kg more seed per hectare gives about 0.5 tonnes more crop.",
        ),
        (
            ("class size", "pupils"),
            ("score", ""),
            -2,
            "The score drops by about 2 for each extra child in a class.",
        ),
        (("age", "years"), ("girth", "cm"), 1.5, "Over a decade, predicted girth grows by 15 cm."),
        (("stops", ""), ("time", "minutes"), 1.85, "Each extra stop adds about 1 min 51 sec."),
        (("stops", ""), ("fare", "$"), 2.59, "The fare rises by about 2 dollars and 59 cents per stop."),
        (
            ("training", "hours"),
            ("pulse", "bpm"),
            -1.7,
            "For each extra hour, pulse is about 1.7 bpm slower.",
        ),
        (("x", ""), ("y", ""), 2, "When x goes up by 1, y is predicted to go up by 2."),
    ],
)
def test_a_slope_in_other_settings(x, y, slope, text):
    assert outcome("interpret_slope", text, x=x, y=y, given={"slope": slope}) == "full"


def test_a_sentence_may_use_the_students_own_number():
    text = "Mileage is expected to rise by 2.19 mpg for each extra mph."
    assessment = assess("interpret_slope", text, context(), own={"slope": 2.187})
    assert (assessment.faults, assessment.missing, assessment.uses_own) == ((), (), True)
    assert outcome("interpret_slope", text) == "number"


def test_the_right_number_is_not_put_down_to_a_wrong_one():
    text = "Mileage is expected to fall by 0.41 mpg for each extra mph."
    assessment = assess("interpret_slope", text, context(), own={"slope": 2.187})
    assert (assessment.faults, assessment.missing, assessment.uses_own) == ((), (), False)


def test_a_decision_may_follow_the_students_own_p():
    text = "As p = 0.34 > 0.05 we cannot reject H0. There is no evidence that speed and mileage are related."
    assessment = assess("conclusion", text, context(), own={"p_slope": 0.34})
    assert (assessment.faults, assessment.missing, assessment.uses_own) == ((), (), True)


def test_a_waived_part_is_neither_found_nor_missing():
    text = "Mileage falls by 0.41 mpg for each extra mph."
    assessment = assess("interpret_slope", text, context(), frozenset({"hedge"}))
    assert (assessment.found, assessment.missing) == (("step", "change", "context"), ())


@pytest.mark.parametrize("ask", RUBRICS)
@pytest.mark.parametrize(
    "text",
    ["", "?", "I don't know", "9" * 400, "1e99 " * 900, "not " * 1200, "(" * 4000, "²٣ \x00 😀", "a" * 6000],
)
def test_nonsense_earns_nothing(ask, text):
    assessment = assess(ask, text, context(at=Fraction(200)))
    assert not assessment.found or not assessment.is_sure or assessment.faults


def test_both_neighbours_pass_where_textbooks_differ():
    assert [strengths(r) for r in (0.1, -0.55, 0.717, -0.95)] == [
        ("weak",),
        ("moderate",),
        ("strong", "moderate"),
        ("strong",),
    ]


def test_an_acronym_is_told_from_the_word_by_its_capitals():
    problem = replace(context(), y=Term("distance on a tank", "", ("DO",)))
    text = "Speed and {} have a strong negative linear association."
    assert assess("interpret_r", text.format("DO"), problem).missing == ()
    assert assess("interpret_r", text.format("what cars do"), problem).missing == ("context",)


@pytest.mark.parametrize(
    ("ask", "text", "expected"),
    [
        ("interpret_slope", "Predicted mileage stays the same for each extra mph.", "full"),
        ("interpret_slope", "On average, mileage does not change as speed increases.", "full"),
        ("interpret_slope", "Predicted mileage rises by 2 mpg for each extra mph.", "unsure"),
        ("interpret_slope", "Predicted speed stays the same for each extra mpg.", "unsure"),
        ("interpret_r", "There is no linear association between speed and mileage.", "full"),
        ("interpret_r", "There is a strong linear association between speed and mileage.", "unsure"),
        ("interpret_r_squared", "Speed explains 0% of the variation in mileage.", "full"),
    ],
)
def test_a_flat_line_earns_full_marks_or_goes_to_a_person(ask, text, expected):
    assert outcome(ask, text, given={"slope": 0, "r": 0}) == expected
