from pathlib import Path

from support import MPG, write_problem, write_sheet


def test_another_title_with_other_numbers_is_not_taken_for_an_edit(run):
    problem = {"title": "Week 1", "data": MPG, "questions": ["slope"]}
    run("grade", write_problem(".", problem), write_sheet(".", [["student", "slope"], ["a", "-0.414"]]))
    grades = Path("results/grades.csv").read_bytes()
    write_problem(".", problem | {"title": "Week 2", "data": {**MPG, "y": [30, 33, 30, 24, 20, 18]}})
    done = run("grade", "results")
    assert (done.code, "--new-homework" in done.err) == (2, True)
    assert Path("results/grades.csv").read_bytes() == grades
