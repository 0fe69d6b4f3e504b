"""What an author can get wrong in a table, a choice or a plot."""

import pytest
from support import MPG, load

from grader import InputError


@pytest.mark.parametrize(
    ("problem", "said"),
    [
        ({"questions": ["form"]}, "'form' needs an 'answer'"),
        ({"questions": [{"ask": "form", "answer": "wiggly"}]}, "'wiggly' is not one of the options"),
        ({"questions": [{"ask": "direction", "answer": "positive"}]}, "the numbers say 'negative'"),
        ({"questions": [{"ask": "essay"}]}, "needs a 'prompt'"),
        ({"questions": [{"ask": "choice", "prompt": "?", "options": ["a"], "answer": "a"}]}, "from 2 to 26"),
        ({"questions": [{"ask": "number", "prompt": "?", "answer": "many"}]}, "not plainly one number"),
        ({"questions": [{"ask": "interpret_slope", "waive": "hedg"}]}, "Did you mean 'hedge'?"),
        ({"questions": [{"ask": "slope", "options": ["a", "b"]}]}, "takes no 'options'"),
        ({"questions": [{"ask": "fitted_table", "rows": 7}]}, "can have 6 rows here"),
        ({"questions": [{"id": f"t{n}", "ask": "anova_table"} for n in range(51)]}, "limit of 500 answers"),
        ({"questions": [{"ask": "p_slope", "show": "t_curve"}]}, "would give away the answer to 'p_slope'"),
        ({"show": "influence", "questions": ["line"]}, "would give away the answer to 'line'"),
        ({"data": None, "given": {"r": 0.5}, "questions": ["outlier"]}, "Use 'data', or state its 'answer'"),
        ({"data": None, "given": {"r": 0.5}, "questions": ["residual_table"]}, "needs the points"),
        ({"data": None, "questions": ["direction"]}, "has no numbers"),
    ],
)
def test_a_fault_is_named(problem, said):
    with pytest.raises(InputError) as refused:
        load({name: value for name, value in ({"data": MPG} | problem).items() if value})
    assert said in str(refused.value)
