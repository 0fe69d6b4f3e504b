import io

import pytest


@pytest.fixture
def check(run, monkeypatch):
    def check(*lines, spec="mpg"):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return run("check", spec)

    return check


def test_a_pipe_has_one_line_for_each_question(check):
    done = check("-0.52", "66.5", "", "27.5")
    verdicts = [line.split(".")[0] for line in done.out.splitlines() if "Read as" in line]
    assert (done.code, verdicts) == (0, ["Not right", "Follows through", "Correct"])
    assert done.out.endswith("Score: 2 of 14\n")
    assert "0.414" not in done.out


def test_help_comes_in_stages_and_allows_another_try(check):
    stages = check("0.41", "?", "?", "?", "?", "-0.41").out.split("> ?\n")[1:]
    assert [stage.split(":")[0] for stage in stages] == [
        "Hint",
        "Formula",
        "With this problem's numbers",
        "Answer",
    ]
    assert ["0.4143" in stage for stage in stages] == [False, False, False, True]
    assert stages[-1].endswith("Score: 1 of 14\n")


def test_new_numbers(check):
    first, second = (
        line for line in check("new", spec="car-price").out.splitlines() if line.startswith("Given")
    )
    assert first == "Given: b0 = 15000, b1 = 1200" != second


def test_a_person_tries_again_and_ctrl_c_leaves_cleanly(run, monkeypatch):
    lines = ["0.41", "-0.41"]

    def keyboard(prompt):
        if not lines:
            raise KeyboardInterrupt
        return lines.pop(0)

    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", keyboard)
    done = run("check", "mpg")
    assert (done.code, done.err) == (0, "")
    assert "Try again" in done.out
    assert done.out.endswith("Score: 1 of 14\n")


def test_a_generated_set_is_not_for_practice(run):
    run("generate", "mpg", "--count", 1, "--out", "set")
    assert run("check", "set").code == 2
