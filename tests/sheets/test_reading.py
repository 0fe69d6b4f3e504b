import datetime

import openpyxl
import pytest
from support import MPG, write_problem

import grader
from grader.sheets import answer_sheet

CLEAN = 'student,slope,slope_ci\n001234,-0.41,"(-0.60, -0.23)"\nZoë,0.41,\n'


def grade(tmp_path, *contents):
    paths = [tmp_path / f"{number}.csv" for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return grader.grade(
        grader.load(write_problem(tmp_path, {"data": MPG, "questions": ["slope", "slope_ci"]})), paths
    )


def scores(results):
    return [(student.id, student.score) for student in results.students]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("ë,0.41", "ë,\0"),
        CLEAN + "Total,0,\n",
        f"```csv\n{CLEAN}```\n",
        CLEAN.replace("\n001", "\n,mpg/mph,-\n001"),
        "| student | slope | slope_ci |\n|---|---|---|\n|001234|-0.41|(-0.60, -0.23)|\n|Zoë|0.41||\n",
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "Homework 1, spring\n\n" + CLEAN.replace("\nZ", "\n,,\n\nZ"),
        CLEAN + 'student,slope,slope_ci\n001234,-0.41,"(-0.60, -0.23)"\n',
        "sep=;\nStudent;Slope;Slope CI\n001234;-0,41;-0,60 to -0,23\nZoë;0,41;\n",
        "slope_ci\tname\t STUDENT \tslope\n(−0.60, −0.23)\tA\t001234\t−0.41\n\tB\tZoë\t0.41\n",
        'student, slope, slope_ci\n001234, -0.41, "(-0.60, -0.23)"\nZoë, 0.41\n',
    ],
)
def test_a_sheet_as_people_save_it(tmp_path, content):
    assert scores(grade(tmp_path, content)) == [("001234", 2), ("Zoë", 0)]


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in [
        ["student", "slope", "slope_ci"],
        [1234, -0.41, "#NAME?"],
        [7, datetime.date(2027, 4, 1), "=A9"],
    ]:
        sheet.append(row)
    sheet["A2"].number_format = "000000"
    book.save(tmp_path / "a.xlsx")
    students = grade(tmp_path, (tmp_path / "a.xlsx").read_bytes()).to_dict()["students"]
    verdicts = {each["student"]: [answer["verdict"] for answer in each["answers"]] for each in students}
    assert verdicts == {"001234": ["correct", "review"], "7": ["review", "review"]}


def test_several_sheets_are_one_class(tmp_path):
    assert scores(grade(tmp_path, CLEAN, "slope_ci,slope,student\n,-0.41,late\n"))[-1] == ("late", 1)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("student,slop,slope_ci\na,1,2\n", "row 1: there is no column 'slope'. Rename 'slop'"),
        ("name,slope,slope_ci\na,1,2\n", "row 1: there is no column 'student'"),
        ("student,slope,Slope,slope_ci\na,1,2,3\n", "row 1: 'slope' is repeated, in columns 2 and 3"),
        (CLEAN + "\n001234,-0.5,\n", "row 5: student '001234' has different answers here and in row 2"),
        (CLEAN.replace("\n001", "\n,2,\n001"), "row 2: these answers have no student"),
        (CLEAN + ",-0.5,\n", "row 4: these answers have no student"),
        (CLEAN + "a,-0.41,(-0.60, -0.23)\n", "row 4: the row has more cells than the header"),
        (CLEAN + 'a,"-0.41,\nb,1,\n', "row 4: a quotation mark is out of place"),
        ("student,slope,slope_ci\n", "there are no students"),
        ("", "the sheet is empty"),
        (b"PK\x03\x04broken", "not a readable xlsx workbook"),
        (b"\xd0\xcf\x11\xe0", "old xls format"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00", "not a text file"),
    ],
)
def test_a_faulty_sheet(tmp_path, content, expected):
    with pytest.raises(grader.InputError, match=expected):
        grade(tmp_path, content)


def test_the_limit_on_students(tmp_path, monkeypatch):
    monkeypatch.setattr(answer_sheet, "MOST_STUDENTS", 1)
    with pytest.raises(grader.InputError, match="row 3: the class is over the limit"):
        grade(tmp_path, CLEAN)


def test_the_limit_on_size(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(500_000_001)
    with pytest.raises(grader.InputError, match="limit of 500 MB"):
        grader.grade(grader.load("mpg"), tmp_path / "big.csv")


def sums(tmp_path, content):
    (tmp_path / "d.csv").write_text(content, encoding="utf-8")
    problem = {"data": "d.csv", "x": "speed", "y": "mileage", "questions": ["sum_x", "sum_y"]}
    return list(
        grader.solve(grader.load(write_problem(tmp_path, problem)))["problems"][0]["answers"].values()
    )


@pytest.mark.parametrize(
    "content",
    [
        "x,y\n1.5,1000\n2,-30\n",
        "1.5,1000\n2,-30\n",
        "```csv\nx,y\n１．５,1000\n2,-30\n```\n",
        "car,x,y\nA,1.5,1000\nB,2,-30\nTotal,3.5,970\n",
        "Cars\n\ny;x\n1000;1,5\n−30;2\n",
        'car,Mileage (mpg),weight,Speed\nA,"1,000",9,1.5\nB,-30,8,2\n',
        "car\tfirst\tsecond\nA\t1,5\t1.000\nB\t2\t-30\n",
    ],
)
def test_a_data_file_as_people_save_it(tmp_path, content):
    assert sums(tmp_path, content) == [3.5, 970]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("x,y\n1,\n2,3\n4,5\n", "row 2: a value is missing"),
        ("x,y\n1,2\n2,n/a\n", "row 3: 'n/a' is not a number"),
        ("a,b,c\n1,2,3\n4,5,6\n", "row 1: it is not clear which columns hold x and y"),
        ("x;y\n1;2,500\n2;3,250\n", "row 2: it is not clear whether a comma"),
        ("x,y\n1,2\n2,4\n3,5\n6,11\n", "row 5: this row is the total of the others"),
        ("x,y\n1,2,5\n2,3,5\n", "row 2: the row has more cells"),
    ],
)
def test_a_faulty_data_file(tmp_path, content, expected):
    with pytest.raises(grader.InputError, match=expected):
        sums(tmp_path, content)


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        ("-0.414_x000D_\nmpg per mph", "-0.414\nmpg per mph"),
        ("-0.414 _xD83D__xDE00_", "-0.414 😀"),
        ("-0.414 _xD83D_", "-0.414 \ufffd"),
    ],
)
def test_excels_escapes_are_undone(tmp_path, stored, typed):
    book = openpyxl.Workbook()
    book.active.append(["student", "slope", "slope_ci"])
    book.active.append(["ann", stored, ""])
    book.save(tmp_path / "book.xlsx")
    results = grade(tmp_path, (tmp_path / "book.xlsx").read_bytes())
    assert results.to_dict()["students"][0]["answers"][0]["typed"] == typed
