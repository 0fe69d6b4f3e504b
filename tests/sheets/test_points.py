"""Data as people paste and save them give the right points, or a question, and never other points."""

from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import InputError
from grader.sheets.data import Ambiguous, Names, read_file, read_text

X, Y = [2, 3, 5, 7], [65, 70, 74, 85]
HOURS, SCORE = "Hours studied", "Exam score"


def read(text, x=(), y=()):
    return read_text(Path("data"), text, Names(*x), Names(*y), 500)


def numbers(points):
    return [float(each) for each in points.x.numbers], [float(each) for each in points.y.numbers]


def down(pattern, head="", foot=""):
    """A line for each point. {i} counts from 1, and {s} is a label."""
    states = ["New York", "Ohio", "District of Columbia", "Utah"]
    lines = [
        pattern.format(x=x, y=y, i=i, s=s) for i, (x, y, s) in enumerate(zip(X, Y, states, strict=True), 1)
    ]
    return "\n".join(filter(None, [head, *lines, foot]))


def along(pattern, joint):
    return down(pattern).replace("\n", joint)


UNNAMED = [
    down("{x} {y}"),
    down("{x},{y}"),
    down("{x}, {y}", "x, y"),
    down("{y};{x};", "Y;X;"),
    down("{x}\t{y}\r\n"),
    down("\t{x}\t\t{y}", "\tx\t\ty"),
    down("{x}\u00a0{y}", "𝑥 𝑦"),
    down("{y} {x}", "yᵢ xᵢ"),
    down("{x} {y}", "Table 3.2 Results for 4 students in 2019", "Source: a survey, 2020."),
    down("{x} {y}", "Data:", "a) Find the slope, and predict y at x = 4."),
    down("{s} {x} {y}"),
    down("{s}, {x}, {y}", "State, x, y", "Total, 17, 294"),
    down("{s}\t{x}\t{y}", "\tx\ty", "Mean\t4.25\t73.5\nSD\t2.2\t8.5"),
    down("Student {i} {x} {y}"),
    down("{i}. {x} {y}"),
    down("{i}) ({x}, {y})"),
    down("{i} {y} {x}", "   y  x"),
    down("{x} {y} 9 8 7", "x y xy x² y²"),
    down("x = {x}, y = {y}"),
    down("y={y} x={x}"),
    down("| {x} | {y} |", "| **x** | **y** |\n|--:|--:|"),
    down("{x} & {y} \\\\", "\\begin{tabular}{cc}\nx & y \\\\ \\hline", "\\end{tabular}"),
    down("{x} {y}", "(x, y)"),
    down("({x}, {y})", "(x, y)"),
    down("({y}, {x})", "(y, x)"),
    "Data: " + along("({x},{y})", " "),
    "[" + along("[{x}, {y}]", ", ") + "]",
    "{" + along("({x}; {y})", ", ") + "}",
    "The 4 points are (2, 65), (3, 70), (5, 74) and (7, 85). Predict y at 4.",
    along("P{i}({x}, {y})", ", "),
    "x = 2,3,5,7\ny = 65,70,74,85",
    "x = 2, 3, 5, 7 and y = 65, 70, 74, 85",
    "y: 65 70 74 85; x: 2 3 5 7",
    "x 2,3,5,7\ny 65,70,74,85",
    "x 2 3 5 7 y 65 70 74 85",
    "> y <- c(65, 70,\n  74, 85)\n> x <- c(2,3,5,7)",
    "d = data.frame(x = c(2, 3, 5, 7), y = c(65, 70, 74, 85))",
    "x = np.array([2, 3, 5, 7])\ny = np.array([65, 70, 74, 85])",
    '{"y": [65, 70, 74, 85], "x": [2, 3, 5, 7]}',
    "> x\n[1] 2 3 5\n[4] 7\n> y\n[1] 65 70 74 85",
    "x = 2\t3\t5\t7\ny = 65\t70\t74\t85",
    down("{x}: {y}"),
    down("{y} {x}", "f(x) x"),
    down("{x}\t{y}[1]", "x\ty[a]\n-\t-"),
    down('"{i}",{x},{y}', '"","x","y"'),
    down("  {i}. | {x}  {y} |", "     +-------+\n     | x   y |\n     |-------|"),
    "Dependent: 65 70 74 85\nIndependent: 2 3 5 7",
    down("n = {i},{x},{y}", "note,x,y"),
    down("{i} May 2020,{x},{y},a; b"),
    down("Table {s},{x},{y}"),
    "The y values are 65, 70, 74 and 85.\nThe x values are 2, 3, 5 and 7.",
    "The x values are 2 3 5 7 and the y values are 65 70 74 85.",
    down("{y} °C {x}", "y x"),
    "2 3 5 7\n65 70 74 85",
    "Student 1 2 3 4\nx 2 3 5 7\ny 65 70 74 85",
    "Student A B C D\ny 65 70 74 85\nx 2 3 5 7",
    "Student\tA\tB\tC\tD\tTotal\nx\t2\t3\t5\t7\t17\ny\t65\t70\t74\t85\t294",
    "x 2 3 5\ny 65 70 74\n\nx 7\ny 85",
    "x 2 3\n5 7\ny 65 70\n74 85",
    "x y x y\n2 65 5 74\n3 70 7 85",
    "x\ty\t\tx\ty\n2\t65\t\t7\t85\n3\t70\n5\t74",
    "x y\n2 65\n3 70\n\nx y\n5 74\n7 85",
    "x\n2\n3\n5\n7\ny\n65\n70\n74\n85",
    down("{s}\n{x}\n{y}", "State\nx\ny"),
]
NAMED = [
    down("{x}\t{y}", f"{HOURS}\t{SCORE}"),
    down("{x} {y}", f"{HOURS} {SCORE}"),
    down("{x} {y}", f"Results of the test\n{HOURS}, {SCORE}"),
    down("{x},{y}", f'"{HOURS}","{SCORE}"'),
    down("{y} {x}", f"{SCORE} (y) {HOURS} (x)"),
    down("{y}, {x}", f"{SCORE} (y), {HOURS} (x)"),
    down("{y},{x}", f"{SCORE} (y),{HOURS} (x)"),
    down("{y} {x}", f"{SCORE}, y {HOURS}, x"),
    down("{y} {x}", f"y = {SCORE} x = {HOURS}"),
    down("{y} {x}", f"y = {SCORE}, x = {HOURS}"),
    down("{y}\t{x}", f"y = {SCORE}\tx = {HOURS}"),
    down("{y}\t{x}", f"y ({SCORE})\tx ({HOURS})"),
    down("{y}\t{x}", f"{SCORE}\t{HOURS}\ny\tx"),
    down("{y}\t{x}", f"{SCORE} (response)\t{HOURS} (explanatory)"),
    down("{y}\t{x}", f"Let x = {HOURS} and y = {SCORE}.\n{SCORE}\t{HOURS}"),
    down("{x} {y}", f"x = {HOURS}\ny = {SCORE}\nx y"),
    down("{i} {x} {y}", f"Student {HOURS} {SCORE}"),
    down("{s} {x} {y}", f"State {HOURS} {SCORE}"),
    down("{i},{x},{y}", f",{HOURS},{SCORE}"),
    down("{i} {x} {y}", f"# A tibble: 4 × 2\n  {HOURS}  {SCORE}\n  <dbl> <dbl>"),
    f"({HOURS}, {SCORE}): " + along("({x}, {y})", ", "),
    f"{HOURS} 2 3 5 7\n{SCORE} 65 70 74 85",
    f"{SCORE}, y 65 70 74 85\n{HOURS}, x 2 3 5 7",
    f"Student 1 2 3 4\n{HOURS} 2 3 5 7\n{SCORE} 65 70 74 85",
    f"{HOURS}\n2 3 5 7\n{SCORE}\n65 70 74 85",
]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        *((text, ("", "")) for text in UNNAMED),
        *((text, (HOURS, SCORE)) for text in NAMED),
        ("Exam 1 2 3 5 7\nExam 2 65 70 74 85", ("Exam 1", "Exam 2")),
        ("Exam 1: 2, 3, 5, 7\nFinal: 65, 70, 74, 85", ("Exam 1", "Final")),
        ("2019 2 3 5 7\n2020 65 70 74 85", ("2019", "2020")),
        (down("{x} {y}", "Exam 1 Exam 2"), ("Exam 1", "Exam 2")),
        (down("{x} {y}", "2019 2020"), ("2019", "2020")),
        (down("{s},{x},{y}", "State,2019,2020"), ("2019", "2020")),
        (down("{x} {y}", "dose ln(y)"), ("dose", "ln(y)")),
        ("Name Age Mark Name Age Mark\nA 2 65 C 5 74\nB 3 70 D 7 85", ("Age", "Mark")),
        (down("{y},{x}", "y1,x1"), ("x1", "y1")),
        (down("{y} {x}", "Page views (y) Ads (x)"), ("Ads", "Page views")),
        (down("{x} hours {y} points"), ("hours", "points")),
    ],
)
def test_a_paste_and_a_file_give_the_same_points_and_names(tmp_path, text, names):
    points = read(text)
    assert (numbers(points), (points.x.name, points.y.name)) == ((X, Y), names)
    (tmp_path / "d.csv").write_bytes(text.encode("utf-16"))
    assert read_file(tmp_path / "d.csv", Names(), Names(), 500) == points


@pytest.mark.parametrize(
    "text",
    [
        down("{x} {y}", "Speed (mph) Gas mileage (in mpg)"),
        down("{x}\t{y}", "Speed\tGas mileage\n(mph)\t[mpg]"),
        down("{x} mph\t{y}mpg", "Speed\tGas mileage"),
        down("{y}\t{x}", "Gas mileage, y (mpg)\tSpeed (mph), x"),
    ],
)
def test_units_are_found(text):
    points = read(text)
    assert numbers(points) == (X, Y)
    assert (points.x[:2], points.y[:2]) == (("Speed", "mph"), ("Gas mileage", "mpg"))


@pytest.mark.parametrize(
    "text",
    [
        "-1.5 $18,500\n2 $9,000\n3 $950",
        "−1.5, $ 18,500\n2, $ 9,000\n3, $ 950",
        "(–1.5, $18,500), (2, $9,000), (3, $950)",
        '-1.5,"18,500"\n2,"9,000"\n3,950',
        "-1,5;18.500\n2;9.000\n3;950",
        "-1,5 18\u202f500 €\n2 9\u202f000 €\n3 950 €",
        "-1.5 18 500\n2 9 000\n3  950",
        "-1.5%\t18'500\n2%\t9'000\n3%\t950",
        "(-1,5; 18500) (2; 9000) (3; 950)",
        "Age -1.5 2 3\nPrice ($) 18,500 9,000 950",
        "x: -1.5, 2, 3\ny: 18,500, 9,000, 950",
        "\u200e-1.5\t1.85E+04\n+2\t9e3\n3.\t950.00",
    ],
)
def test_numbers_as_people_write_them(text):
    assert numbers(read(text)) == ([-1.5, 2, 3], [18500, 9000, 950])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (down("{x}\t1,0{y}"), "decimals or thousands"),
        (down("{i} {x} {y}"), "which columns"),
        (down("{i}\t{x}\t{y}", "Week\tAds\tSales"), "which columns"),
        (down("{x} {y}", "Hours Studied Exam Score"), "where one heading ends"),
        (down("{y} {x}", "y = score\nx = hours"), "y is named before x"),
        (down("{y} {x}", "The first column is y and the second is x:"), "y is named before x"),
        (along("{x},{y}", "; "), "one list"),
        (down("{x} {y}", foot="17 294"), "total"),
        (down("{x}\n{y}", "x\ny"), "one list"),
        (along("{x} {y}", " "), "one list"),
        (along("{x},{y}", ","), "one list"),
        ("x 2 3 5\ny 65 70 74\n7\n85", "carries on"),
        ("Hours 2,3,5,7\nScore 65,70,74,85", "part of the name"),
        ("Quiz 1 2 3 5 7\nExam 2 65 70 74 85", "part of the name"),
        ("Civic 2 65\nFiat 128 3 70\nGolf 5 74\nPolo 7 85", "all a label"),
        ("2019 2020\n1800 1900\n2200 2350\n1500 1550", "headings or a point"),
    ],
)
def test_a_doubt_is_a_question_and_each_answer_settles_it(text, cause):
    with pytest.raises(Ambiguous, match=cause) as caught:
        read(text)
    readings = caught.value.readings
    if cause not in ("decimals or thousands", "headings or a point"):
        assert (X, Y) in map(numbers, readings)
    assert [numbers(read(each.as_text())) for each in readings] == list(map(numbers, readings))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("oops 1\n2 3\n4 5", "row 1: 'oops' is not a number"),
        ("x y\nNA 1\n2 3\n4 5", "row 2: 'NA' is not a number"),
        ("A 1 2\nB 3 4\nC 5 oops", "row 3: 'oops' is not a number"),
        ("x y\n1 2\n3 4\n5", "row 4: a value is missing"),
        ("x\ty\n1,5\t2\n2,5\t3\n3,5", "row 4: a value is missing"),
        ("id x y\n1 2 3\n2 4\n3 5 6", "row 3: '2 4' does not have 3 columns"),
        ("x y\n1 2\n3 4 5\n6 7", "row 3: the row has more cells"),
        ("x\ty\n5'10\t160\n6'1\t180\n5'4\t130", 'row 2: "5\'10" is not a number'),
        ("1 1.2 million\n2 900 thousand\n3 2 million", "row 1: '1.2million' is not a number"),
        ("Student\tTime\tScore\n1\t1:30\t5\n2\t2:10\t7", "row 2: '1:30' is not a number"),
        ("1,5\t2.5\n2\t3\n4\t5", "mark their decimals in different ways"),
        ("(1, 2), (3, 4, (5, 6), (7, 8)", "is not a pair"),
        ("(1, 2), (3, 4), (5, 6), (7, 8", "is not a pair"),
        ("(1, 2), (3, ?), (5, 6), (7, 8)", "'\\?' is not a number"),
        ("Exam 1 2 3 5\nFinal 65 70 74", "put a colon after the name"),
        ("x 1 2 3\ny 4 oops 6", "row 2: 'oops' is not a number"),
        ("1 50%\n2 0.6\n3 75%", "row 2: .* is a percentage"),
        ("x\ty\n2\t3\t9\n5\t4\t9", "row 2: the row has more cells"),
        ("wt mpg\n1 2.6 21\n2 2.9 22\n# ℹ 30 more rows", "row 4: some rows were left out"),
        ("1\n2\n3", "only one list"),
        ("x,y\n", "no rows with two numbers"),
    ],
)
def test_a_fault_is_named_where_it_is(text, expected):
    with pytest.raises(InputError, match=expected):
        read(text)


@pytest.mark.parametrize("header", ["f\tg", "x\tln(y)", "2019\t2020", "Age (years)\tPrice ($)", "x\ty"])
def test_swapped_points_are_read_back_as_they_were_written(header):
    swapped = read(down("{x}\t{y}", header)).swapped()
    again = read(swapped.as_text())
    assert (again.x[:3], again.y[:3], numbers(again)) == (swapped.x[:3], swapped.y[:3], (Y, X))


def test_a_range_in_r():
    assert numbers(read("x <- 1:4\ny <- c(65, 70, 74, 85)")) == ([1, 2, 3, 4], Y)


def test_what_was_left_out_is_told():
    points = read(down("{s}\t{x}\t{y}", "Survey\nState\tx\ty", "Total\t17\t294\nSource: us"))
    assert (points.unused, set(points.left_out)) == (("State",), {"Survey", "Total 17 294", "Source: us"})


COPIERS = (("copiers serviced",), "copiers"), (("service time",), "minutes")


@pytest.mark.parametrize(
    "header",
    [
        "minutes,copiers",
        "Minutes,Number of copiers",
        "time_min,nCopiers",
        "SERVICE_TIME,count",
        "y,x",
        "total,x",
    ],
)
def test_headings_beat_order(header):
    assert numbers(read(down("{y},{x}", header), *COPIERS)) == (X, Y)


@pytest.mark.parametrize("header", ["a,b", "copiers,duration", "count,minutes", "Mileage against speed"])
def test_headings_that_say_nothing_against_it_leave_the_order(header):
    assert numbers(read(down("{x},{y}", header), *COPIERS)) == (X, Y)


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("minutes,count", "'minutes' seems to be y"),
        ("duration,copiers", "'copiers' seems to be x"),
        ("service time,minutes", "both stand for y"),
        ("x,copiers serviced", "both stand for x"),
        ("service time (x),copiers serviced (y)", "is the name of x"),
        ("x,X", "repeated"),
    ],
)
def test_headings_that_contradict_the_problem_stop_it(header, cause):
    with pytest.raises(InputError, match=f"row 1: .*{cause}"):
        read(down("{y},{x}", header), *COPIERS)


def test_a_workbook_with_notes_first_and_its_data_along_rows(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in (["Copiers, spring"], [], [None, "minutes", *Y], [None, "copiers", *X]):
        sheet.append(row)
    book.save(tmp_path / "d.xlsx")
    assert numbers(read_file(tmp_path / "d.xlsx", *(Names(*each) for each in COPIERS), 500)) == (X, Y)


VALUES = st.decimals(-999, 999, places=2).map(str)


@given(
    st.lists(st.tuples(VALUES, VALUES), min_size=3, max_size=12),
    st.sampled_from(["\t", " ", ";", ", ", " | "]),
    st.booleans(),
    st.booleans(),
    st.sampled_from(".,"),
)
def test_any_table_is_read_rightly_or_asked_about(points, separator, is_across, is_y_first, point):
    rows = [("Age (x)", "Price (y)"), *(tuple(each.replace(".", point) for each in pair) for pair in points)]
    rows = [row[::-1] if is_y_first else row for row in rows]
    text = "\n".join(map(separator.join, zip(*rows, strict=True) if is_across else rows))
    try:
        readings = [read(text)]
    except Ambiguous as error:
        readings = error.readings
    assert tuple(zip(*points, strict=True)) in [(each.x.numbers, each.y.numbers) for each in readings]


@given(
    st.lists(
        st.sampled_from([*'xy12,,;:=()[]"|\t\n\n  -.$', "35", "2019", "Exam", "NA", "Total"]), max_size=40
    )
)
def test_any_text_gives_points_or_a_fault(pieces):
    try:
        points = read("".join(pieces))
    except InputError as error:
        assert all(fault.problem and fault.remedy for fault in error.faults)
    else:
        assert len(numbers(points)[0]) == len(numbers(points)[1]) > 0
