"""What R and Python print -> the numbers in it, with their labels."""

import re

from grader.answers.rewrites import Rewrites

_DECIMAL = r"-?\d++(?:\.\d*+)?(?:e[-+]\d++)?"
_P_VALUE = rf"(?:< ?)?{_DECIMAL}"
_WRAPPERS = r"(?:(?:np|numpy|torch)\.)?(?:float(?:16|32|64|128)|int(?:32|64)|array|tensor)"
_STAT_NAMES = {"rvalue": "r", "pvalue": "p", "stderr": "slope se", "intercept_stderr": "intercept se"}


def _coefficient_row(row: re.Match[str]) -> str:
    name = "intercept" if row[1].strip("()") in ("intercept", "const") else "slope"
    return f"{name} = {row[2]}, {name} se = {row[3]}, {name} t = {row[4]}, {name} p = {row[5]}"


without_printing = Rewrites(
    # Prompts, comment marks, the commands themselves and positions in a vector.
    (r"^(?:#+>?|```\w*|out ?\[\d+\]:) ?", ""),
    (r"^(?:>|>>>) ?[a-z(].*\n", ""),
    (r"^(?:summary|coef|confint|predict|cor|cor\.test|resid|residuals|anova|print)\([a-z].*\n(?=[^=])", ""),
    (r"^\[,1\]\n", ""),
    (r"^\[1,?\] ?(?=\S)", ""),
    (rf"\A1\n(?={_DECIMAL}\Z)(?=.*\.)", ""),
    # Python's types.
    (r"\A(?:0 )?(.*)\n(?:name: .*, )?dtype: \w+\Z", r"\1"),
    (r", dtype=[\w.]+(?=\))", ""),
    (rf"\b{_WRAPPERS}\(\[{{0,2}} ?({_DECIMAL}) ?\]{{0,2}}\)", r"\1"),
    (rf"\b(?:{_WRAPPERS}|c)\(\[{{0,2}} ?({_DECIMAL}) ?, ?({_DECIMAL}) ?\]{{0,2}}\)", r"(\1, \2)"),
    (rf"\A\[{{1,2}} ?({_DECIMAL}) ?\]{{1,2}}\Z", r"\1"),
    (r"\A[a-z]+result\((.*)\)\Z", r"\1"),
    (rf"\b({'|'.join(_STAT_NAMES)})(?==)", lambda name: _STAT_NAMES[name[1]]),
    # Tables: confint, predict, coef and summary.
    (
        rf"^[\d.]+ ?% [\d.]+ ?%\n\(intercept\) ({_DECIMAL}) ({_DECIMAL})\n\S+ ({_DECIMAL}) ({_DECIMAL})$",
        r"intercept ci = (\1, \2), slope ci = (\3, \4)",
    ),
    (r"^[\d.]+ ?% [\d.]+ ?%\n(?:[a-z(]\S* )?", ""),
    (rf"^fit lwr upr\n(?:\S+ )?({_DECIMAL}) ({_DECIMAL}) ({_DECIMAL})$", r"fit = \1, interval = (\2, \3)"),
    (rf"^\(intercept\) \S+\n({_DECIMAL}) ({_DECIMAL})$", r"intercept = \1, slope = \2"),
    (r"^estimate std\. error t value pr\(>\|t\|\)\n", ""),
    (rf"^([a-z(]\S*) ({_DECIMAL}) ({_DECIMAL}) ({_DECIMAL}) ({_P_VALUE})(?: [*.]+)?$", _coefficient_row),
    (rf"^([a-z][\w.]*|\(intercept\))\n(?={_DECIMAL}\Z)", r"\1 = "),
)
