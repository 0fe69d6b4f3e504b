"""The words and symbols by which students say what a number is."""

import re

from grader.answers.words import X_NAME, Y_NAME, word_set

Label = frozenset[str]

# A symbol names a number only where it is given a value: "r = 0.9", but not "in R we get 0.9".
_GIVEN_A_VALUE = r"(?= ?(?:\([^()]{0,12}\) ?)?(?:[=<>]|$)| (?:value|of|for|here|came|comes)\b)"
_X, _Y = f"(?:x|{X_NAME})", f"(?:y|{Y_NAME})"
_ERROR = r"(?:standard|std\.?) err(?:or)?"
_DEVIATION = r"(?:(?:standard|std\.?) dev(?:iation)?|sd)"
_CHANGE = r"(?:increas|decreas|ris|drop|fall|chang|grow|gain|declin)[a-z]*|go(?:es)? (?:up|down)"

# Each pattern with the questions that it can answer. Where two start at one word, the earlier counts.
# A name that no question has, such as "size", marks a number that is never the answer.
_NAMES = {
    r"adj(?:usted)?[._ ]{0,2}r2|r2[_ (]{0,2}adj[a-z]*|r_?adj[a-z]*": "adj_r_squared",
    r"unexplained": "unexplained",
    r"r2|r[._]?squared|coefficient of determination|correlation(?: coefficient)? squared"
    r"|squared correlation|(?:proportion|percentage|fraction|share|%) of (?:[a-z]+ ){0,2}vari[a-z]+"
    r"|explains?|accounts? for": "r_squared",
    rf"correlation|corr?|pearson(?:'?s)?|r{_GIVEN_A_VALUE}": "r",
    rf"residual (?:{_ERROR}|{_DEVIATION})|(?:{_ERROR}|{_DEVIATION}) of (?:the )?(?:residuals|regression)"
    rf"|rmse|rse|(?:s|s_e|sigma|σ){_GIVEN_A_VALUE}": "s",
    rf"{_ERROR}|se(?:_?b_?[01])?": "s se_slope se_intercept",
    rf"s_?x|{_DEVIATION} (?:of |for )?(?:the )?{_X}": "sd_x",
    rf"s_?y|{_DEVIATION} (?:of |for )?(?:the )?{_Y}": "sd_y",
    _DEVIATION: "s sd_x sd_y",
    r"sse|rss|(?:residual|error) sum of squares|sum of (?:the )?squared (?:residuals|errors)": "sse",
    r"ssr|ssreg|regression sum of squares": "ssr",
    r"sst|tss|ssto|total sum of squares": "sst syy",
    r"ss?_?xx": "sxx",
    r"ss?_?yy": "syy sst",
    r"ss?_?xy": "sxy",
    r"mse|mean squared? error": "mse",
    r"msr": "msr",
    r"xbar": "mean_x",
    r"ybar": "mean_y",
    r"absolute(?: value| residual| error)?|magnitude": "size",
    r"margin(?: of error)?": "margin",
    rf"slope|gradient|(?:b|beta|β)_? ?(?:hat_?)?1(?:_?hat)?"
    rf"|(?:coefficient|estimate) (?:of|for|on) (?:the )?{_X}(?= ?=)|{_X} coefficient": "slope",
    r"intercept|constant|(?:b|beta|β)_? ?(?:hat_?)?0(?:_?hat)?": "intercept",
    r"residual": "residual",
    rf"leverage|h{_GIVEN_A_VALUE}": "leverage",
    r"critical(?: t| value)?|[tz][_ ]?crit[a-z]*": "t_critical",
    rf"t{_GIVEN_A_VALUE}": "t_slope t_intercept t_r t_critical",
    r"test statistic": "t_slope t_intercept t_r f",
    rf"f{_GIVEN_A_VALUE}": "f",
    rf"p{_GIVEN_A_VALUE}": "p_slope p_intercept p_r p_f",
    r"df": "df df_total df_regression",
    rf"(?:n|alpha|α){_GIVEN_A_VALUE}|sample size|level(?= ?=| of\b)": "setting",
    r"prediction interval|pi": "prediction_interval",
    r"confidence interval|ci": "slope_ci intercept_ci mean_ci",
    r"interval": "slope_ci intercept_ci mean_ci prediction_interval",
    r"lower (?:bound|limit|end[a-z]*)|low(?= of| end)|lwr": "lower_end",
    r"upper (?:bound|limit|end[a-z]*)|high(?= of| end)|upr": "upper_end",
}
# Everyday words, which count only where none of those above does.
_HINTS = {
    rf"(?:{_CHANGE})(?: [a-z]+){{0,3}} (?:by|of) ?$": "slope",
    r"actual|observed": "observed",
    r"min(?:imum)?|max(?:imum)?|largest|smallest": "extreme",
    rf"(?:mean|average) (?:of |for )?(?:the )?{_X}": "mean_x",
    rf"(?:mean|average) (?:of |for )?(?:the )?{_Y}": "mean_y predict",
    rf"{_X}(?= ?(?:=|of)? ?$)": "inverse_predict",
    rf"predict[a-z]*|fitted value|fit(?= ?=)|y_?hat|{_Y}": "predict",
}
_OF_A_COEFFICIENT = word_set(
    "se_slope t_slope p_slope slope_ci se_intercept t_intercept p_intercept intercept_ci"
)
_LEADS_TO_DETAIL = re.compile(r"\b(?:of|for|on|in|from|about|with|using|to|by) (?:[a-z]+ ){0,2}$")
_SHARE = re.compile(r" ?of (?:[a-z]+ ){0,3}vari(?:ation|ability|ance)\b")
_NAMED_AFTER = re.compile(r"(?: ?[a-z/]+){0,3}? ?(?:(?:=|as|for) (?:the|our|my)|\() ?([a-z\d ]{1,40})\)? ?")


class _Names:
    def __init__(self, table: dict[str, str]) -> None:
        self._table = table
        self._labels = [word_set(names) for names in table.values()]
        self._pattern: re.Pattern[str] | None = None

    def found_in(self, text: str) -> list[tuple[int, Label]]:
        """Where each label starts, leaving out the symbols of a formula."""
        if self._pattern is None:  # compiled on first use, to start quickly
            names = "|".join(f"({pattern})" for pattern in self._table)
            self._pattern = re.compile(rf"(?<![\w*/^+])(?<![*/+-] )(?:{names})(?!\w| ?[*/^+])")
        return [
            (each.start(), self._labels[(each.lastindex or 0) - 1]) for each in self._pattern.finditer(text)
        ]


_names, _hints = _Names(_NAMES), _Names(_HINTS)
INTERVALS = word_set(_NAMES["interval"])
ENDS = word_set("lower_end upper_end")
NAMED = word_set(" ".join([*_NAMES.values(), *_HINTS.values()]))


def label_of(before: str, after: str, is_percent: bool) -> Label:
    """The questions that a number could answer, going by the words on each side of it."""
    if is_percent and re.search(r"\b(?:rest|remaining|remainder|the other|unexplained)\b", before + after):
        return frozenset(["unexplained"])
    if is_percent and _SHARE.match(after):
        return frozenset(["r_squared"])
    if re.match(r" ?df\b(?! ?=)", after):
        return word_set(_NAMES["df"])
    if label := _head(before):
        return label
    named_after = _NAMED_AFTER.fullmatch(after)
    return _head(named_after[1].strip()) if named_after else frozenset()


def hint_in(before: str) -> Label:
    """What everyday words suggest: "the mileage will be" leads up to a prediction."""
    found = [label for _, label in _hints.found_in(before)]
    if found and "observed" in found[max(-2, -len(found))] and "predict" in found[-1]:
        return frozenset(["observed"])
    return found[-1] if found else frozenset()


def _head(text: str) -> Label:
    """The last label that is no detail of an earlier one: "the standard error of the slope" is no slope."""
    found = _names.found_in(text)
    heads = [each for each in found[1:] if each[1] & ENDS or not _LEADS_TO_DETAIL.search(text[: each[0]])]
    if not found:
        return frozenset()
    head = (heads or found[:1])[-1][1]
    named = {name for _, label in found for name in label}
    for this, other in (("slope", "intercept"), ("intercept", "slope")):
        if this in named and other not in named:
            head -= {name for name in _OF_A_COEFFICIENT if other in name}
    return head
