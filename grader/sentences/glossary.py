"""Everyday and statistical English, sorted by the role that a word plays. Rules see only the roles.

An underscore joins a phrase. Endings such as -s, -ed, -ing and -ly are understood without being listed.
"""

from grader.answers.words import word_set

GRAMMAR = {
    "A": "a an",
    "AND": "and & plus",
    "OR": "or",
    "OF": "of",
    "IN": "in into",
    "BY": "by",
    "TO": "to up_to through thru until",
    "FROM": "from",
    "FOR": "for",
    "WITH": "with vs versus against",
    "AT": "at",
    "ON": "on upon onto",
    "THAN": "than compared_to compared_with relative_to",
    "BETWEEN": "between btwn among amongst across",
    "IS": "is am are was were be been being = equal equal_to equals_to isequal",
    "HAS": "has have had having get got gets getting give gave given take took show shown",
    "WILL": "will would ll gonna going_to shall",
    "CAN": "can could able",
    "MAY": "may might maybe perhaps possibly",
    "SHOULD": "should ought",
    "THAT": "that which who whom whose what how where whether",
    "THIS": "this particular specific",
    "IT": "it they them those these he she one_another each_other there",
    "WE": "we i you us me im",
    "WHEN": "each_time every_time when if as whenever while once assuming suppose",
    "PER": "per each every for_any",
    "BUT": "except but however although though yet whereas even_though despite instead in_fact still anyway",
    "SO": "so therefore thus hence -> => which_means there_for that_is_why which_is_why this_is_why",
    "BECAUSE": "because since cuz bc becuase given_that as_long_as",
    "NOT": "false_that far_from little_reason anything_but not no never none neither nor without nothing"
    " fail fail_to unable lack lack_of insufficient nobody nowhere hardly rather_than instead_of non cannot"
    " doubt",
    "STOP": ". ! ? ;",
    "COMMA": ", : - #",
    "OPEN": "(",
    "CLOSE": ")",
}

CHANGES = {
    "UP": "increase rise rose risen grow grew grown growth gain climb up go_up went_up goes_up higher more"
    " greater larger bigger jump improve improvement raise boost add upward increment better bump put_on",
    "DOWN": "decrease drop fall fell fallen decline reduce reduction down go_down went_down goes_down lower"
    " less fewer smaller lose lost loss shrink dip downward cut worse subtract diminish depreciate"
    " depreciation lessen slow_down save penalty shave knock take_off come_off remove get_rid_of",
    "EXTRA": "additional extra added another addition further next successive passing",
    "CHANGE": "change differ different step move shift rate",
    "STEADY": "unchanged stay_the_same remain_the_same stay_constant remain_constant",
    "ABOVE": "above over superior exceed > in_excess_of surpass beat outperform",
    "BELOW": "below under underneath inferior < beneath short_of shy_of fall_short fell_short underperform"
    " fall_below fell_below",
    "POSITIVE": "positive pos direct same_direction uphill rise_together increase_together go_up_together"
    " grow_together go_down_together fall_together decrease_together",
    "NEGATIVE": "negative inverse opposite_direction opposite downhill minus neg",
    "ATLEAST": "at_least no_less_than not_less_than or_more or_higher or_greater or_above lower_bound"
    " lower_limit lower_end minimum lower_confidence_bound no_lower_than no_smaller_than",
    "ATMOST": "at_most no_more_than not_more_than or_less or_lower or_below upper_bound upper_limit"
    " upper_end upper_confidence_bound no_greater_than no_higher_than no_larger_than",
    "PLUSMINUS": "± plus_or_minus give_or_take",
}

CLAIMS = {
    "PREDICT": "predict pred prediction expect expectation estimate estimation forecast fitted projected"
    " yhat y_hat anticipate guess est",
    "MEAN": "average mean avg on_average",
    "TYPICAL": "typical standard usual tend tendency generally in_general normally commonly often normal"
    " ordinary as_a_rule",
    "ABOUT": "about approximately approx roughly around ~ ≈ nearly almost close_to near ish or_so basically"
    " essentially practically virtually more_or_less",
    "LIKELY": "likely probably seem appear",
    "RELATED": "associate association relate relation relationship correlate correlation link connect"
    " connection correspond go_with goes_with go_along_with come_with tied accompany match depend dependence"
    " assoc corr trend pattern predictor go_together move_together",
    "UNRELATED": "unrelated uncorrelated unassociated independent",
    "CAUSE": "cause causal causation causality",
    "EFFECT": "responsible_for thanks_to affect effect impact influence lead_to led_to result_in produce"
    " push force encourage trigger prompt bring_about induce spur hurt harm contribute stimulate ensure"
    " determine drive_up drive_down is_the_reason is_why",
    "MAKE": "make",
    "MOSTLY": "most majority",
    "PROVE": "prove proven proof guarantee without_a_doubt beyond_doubt conclusively",
    "SURELY": "no_doubt definitely for_sure for_certain certainly undeniably",
    "EXACTLY": "exactly exact always precisely must every_single_case every_single_time no_matter_what",
    "ALL": "all everyone everybody any",
    "CHANCE": "chance probability likelihood odds",
    "EVIDENCE": "evidence suggest support back_up point_to favor favour indicate indication"
    " reason_to_believe grounds",
    "KNOW": "know known idk clue",
    "CONCLUDE": "conclude conclusion infer claim establish demonstrate",
    "ENOUGH": "enough sufficient convincing",
    "SIGNIFICANT": "significant sig",
    "CONFIDENT": "confident confidence conf sure certain certainty ci",
    "TRUE": "true population pop real underlying",
    "ACTUAL": "actual observe observation actually measured recorded really reality",
    "INDIVIDUAL": "individual",
    "SAMPLE": "sample",
    "DATA": "data dataset data_set data_point datapoint dot collected sampled tested studied",
    "VARIATION": "ups_and_downs sum_of_squares squared_error variation var variability variance vary varied"
    " spread scatter fluctuation dispersion",
    "DIFFERENCE": "difference",
    "EXPLAIN": "explain explanation account_for accounted account attribute attributable capture put_down_to"
    " describe come_from pick_up handle trace_back traceable stem_from boil_down_to come_down_to chalk_up"
    " chalked_up_to take_care_of soak_up take_up taken_up",
    "OWING": "because_of due_to as_a_result_of",
    "UNEXPLAINED": "besides all_but is_left escape unexplained remaining rest other leftover left_over"
    " remainder else",
    "OFF": "out_by either_way either_direction one_side_or_the_other above_or_below below_or_above"
    " over_or_under higher_or_lower more_or_less_than off away miss disagree discrepancy deviate deviation"
    " distance error far gap stray wrong apart distant mistaken",
    "OVERPREDICT": "overestimate overpredict overprediction overestimation over_estimate over_predict"
    " too_high overshoot overshot overstate too_big too_large too_much too_many overvalue highball"
    " optimistic",
    "UNDERPREDICT": "underestimate underpredict underprediction underestimation under_estimate under_predict"
    " too_low undershoot undershot understate too_small too_little too_few undervalue lowball pessimistic",
    "MOST": "maximum max largest biggest highest greatest top longest heaviest tallest fastest oldest"
    " furthest farthest worst",
    "LEAST": "smallest lowest shortest lightest slowest youngest",
}

JUDGEMENTS = {
    "STRONG": "strongest strong stronger highly tight closely",
    "MODERATE": "moderate medium middling modest",
    "WEAK": "weak weaker slight loose faint barely negligible little_to_no",
    "PERFECT": "perfect",
    "HIGH": "high large big huge",
    "LOW": "low small tiny little",
    "VERY": "very v extremely super",
    "FAIRLY": "fairly somewhat pretty quite relatively rather reasonably kind_of sort_of",
    "LINEAR": "linear lineal linearity straight straight_line",
    "CURVED": "nonlinear non_linear curve curvilinear quadratic exponential parabola",
    "YES": "yes yeah yep yup of_course no_reason_not_to",
    "NO": "nope nah no_way",
    "GOOD": "go_ahead go_for_it take_seriously taken_seriously fair helpful comfortable sensible reasonable"
    " appropriate reliable valid safe fine ok okay good trust trustworthy suitable make_sense wise"
    " meaningful realistic plausible acceptable legitimate useful advisable recommend rely dependable"
    " justified believable credible prudent faith count_on",
    "BAD": "problem issue concern worry wary hesitant skeptical sceptical uncertain unsure problematic"
    " doubtful unjustified hesitate shaky unreliable inappropriate unreasonable invalid unsafe risky"
    " dangerous bad unwise meaningless untrustworthy unsuitable questionable misleading inaccurate poor"
    " useless dubious caution cautious careful suspect avoid iffy sketchy stretch garbage junk rubbish"
    " worthless bogus no_help no_use no_business steer_clear stay_away far_fetched",
    "ACCURATE": "accurate accuracy correct right precise",
    "IMPOSSIBLE": "impossible absurd nonsense nonsensical ridiculous unrealistic silly implausible crazy",
    "POSSIBLE": "possible",
    "OUTSIDE": "outside beyond past out_of outside_of",
    "INSIDE": "inside within in_between middle cover both_sides either_side",
    "EXTRAPOLATE": "extrapolate extrapolation",
    "INTERPOLATE": "interpolate interpolation",
    "RANGE": "range scope domain span window",
    "ONLY": "only",
    "USE": "used using use apply plug",
    "CONTINUE": "continue hold carry_on extend",
    "REJECT": "reject rejection refuse rule_out throw_out toss discard",
    "KEEP": "keep retain stick_with survive",
    "ACCEPT": "accept",
}

STATISTICS = {
    "SLOPE": "slope steep steepness gradient b1 b_1 coefficient",
    "BETA": "β β1 β_1 beta beta1 beta_1 ρ rho",
    "INTERCEPT": "intercept y_intercept b0 b_0 baseline base_line constant y_axis",
    "START": "start starting_point initial begin base",
    "LINE": "line model regression equation lsrl fit best_fit least_squares formula",
    "R": "r correlation_coefficient",
    "RSQUARED": "r2 r_squared r_square rsquared r_sq coefficient_of_determination",
    "RESIDUAL": "residual resid",
    "SD": "s standard_deviation standard_error sd se rmse std_dev",
    "INTERVAL": "interval bound",
    "P": "p p_value pvalue p_val pval",
    "ALPHA": "α alpha significance_level level_of_significance significance level threshold cutoff",
    "T": "t t_statistic t_stat t_value test_statistic critical_value f df",
    "NULL": "null null_hypothesis h0 ho h_0 h_o h_naught",
    "ALTERNATIVE": "alternative alternative_hypothesis alternate ha h1 h_a h_1",
    "UNIT": "unit",
    "INFINITY": "inf infinity",
    "TIMES": "dozen times double triple twice multiply factor_of",
    "XLETTER": "the_predictor x explanatory explanatory_variable independent_variable",
    "YLETTER": "y response response_variable dependent_variable",
}

# Words that the rules pass over. The first kind hold a sentence together, and a heap of keywords lacks them.
SILENT = {
    "GLUE": "ur the its their his her our my your do does did then means says say said tells tell told",
    # These can also be part of a student's own name for a variable.
    "VAGUE": "work work_out table output study people person run test size measure amount total case result",
    "FILLER": "all_the_way all_over everything at_all opinion personally prior previous cross hit land stuff"
    " necessarily happen reason please entirely completely totally value number just also too again here now"
    " well much many lot way bit some such same own both two_variables variable overall simply technically"
    " obviously clearly statistically statistical think thought believe see saw seen look find found go goes"
    " went gone going come came lie lies lay sit put let try want need turn out based according going_by"
    " example eg ie etc like meaning interpret interpretation context represent imply answer hypothesis plot"
    " scatterplot graph whole entire really_is somewhere anywhere something someone anyone thing fact even"
    " ever already either along together after before first last during provide exist contain include reach"
    " idea sense strength direction form shape sign not_only decision situation feel notice consider"
    " honestly anything easily calculate compute term respectively hat end_up quantity very_well important"
    " note keep_in_mind why",
}

ROLES = GRAMMAR | CHANGES | CLAIMS | JUDGEMENTS | STATISTICS | SILENT

_SMALL_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
    " seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {
    **dict(zip(_SMALL_NUMBERS.split(), range(20), strict=True)),
    **dict(zip(_TENS.split(), range(20, 100, 10), strict=True)),
    "single": 1,
    "nil": 0,
}
# Real words that are one letter from a word above, and no slip for it.
LOOK_ALIKES = word_set("""
    weather multiple reaction reactions product products producer charged charges internal integral sight
    protected lesson lessons casual addiction invested relaxed deceased experts passion stranger printed
    painted curtain rally petty tough thorough stars movies forest closer granted appeals bonds modes
    quiet remains remained defending defended charging infinite widow fairy hardy reminder strings observer
""")
_IRREGULAR = word_set("""
    slept:sleep sell:sale sells:sale selling:sale sold:sale
    spent:spend paid:pay made:make ran:run drove:drive driven:drive ate:eat eaten:eat
    drank:drink bought:buy built:build caught:catch taught:teach threw:throw thrown:throw flew:fly flown:fly
    people:person children:child
    swam:swim won:win rode:ride wrote:write written:write burnt:burn fed:feed held:hold kept:keep
""")
IRREGULAR_FORMS = dict(pair.split(":") for pair in _IRREGULAR)
# Whether these mean more or less depends on the subject: a better lap time is a smaller one.
APPRAISALS = ("better", "worse", "improv", "beat", "outperform", "underperform")
FRACTION_WORDS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "eighth": 8, "tenth": 10}
