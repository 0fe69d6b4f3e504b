"""A translated export is read rightly, or refused."""

import pytest
from exports import CLASS, PROMPTS, RIGHT, SCORES, WRONG, canvas, google, save, scores, table

EARLY, LATE = "12 de enero de 2026  08:15", "12 de enero de 2026  09:17"


@pytest.mark.parametrize(
    ("lead", "cells"),
    [
        ("Name ID sis_id Abschnitt section_id section_sis_id eingesandt Versuch", "A 11 s1 S 1 - {time} {n}"),
        ("nom n° id_sis compte groupe n°_groupe sis_groupe envoyé essai", "A 11 s1 x S 1 - {time} {n}"),
        ("nombre identificación sección n.º entregado", "A 11 S 1 {time}"),
    ],
)
def test_canvas_is_read_by_the_order_of_its_columns(grade, lead, cells):
    header, *rows = (row[6:] for row in canvas(CLASS[2:]))
    who = [[each.format(time=f"2026-09-14 1{n}:00:00 UTC", n=n) for each in cells.split()] for n in (2, 1)]
    done = grade([lead.split() + header, who[0] + rows[0], who[1] + rows[1]], "--due", "2026-09-15 09:00 UTC")
    assert scores() == {"s1" if "s1" in cells else "11": 3}
    assert table("results/gradebook-canvas.csv")[2][:2] == ["A", "11"]
    assert "no time" not in done.err


def test_attempts_whose_order_is_not_known_are_refused(grade):
    rows = list(canvas())
    rows[0][4:6] = ["eingesandt", "Versuch"]
    done = grade(rows)
    assert done.code == 2
    assert "row 3: it is not clear whether this attempt or the one in row 2 came later" in done.err


def spanish(who, *rows, completed="Finalizado"):
    answers = [f"Respuesta {kind}{n}" for n in (1, 2, 3) for kind in ("", "correcta ")]
    yield ["Apellido(s)", "Nombre", who, "Estado", "Comenzado el", completed, "Calificación/10,00", *answers]
    for student, time, typed in rows:
        cells = [cell for pair in zip(typed, RIGHT, strict=True) for cell in pair]
        yield ["A", "B", student, "Finalizado", EARLY, time, "0,00", *cells]


@pytest.mark.parametrize("heading", ["Dirección de correo", "Correo institucional"])
def test_namesakes_in_moodle_are_told_apart_by_their_addresses(grade, heading):
    grade(spanish(heading, ("a@x.edu", EARLY, RIGHT), ("b@x.edu", LATE, WRONG)))
    assert [row[:2] for row in table("results/gradebook-moodle.csv")[1:]] == [
        ["a@x.edu", "3"],
        ["b@x.edu", "0"],
    ]


def test_namesakes_with_ids_under_an_unknown_heading_stop_the_run(grade):
    sheet = save(spanish("Expediente", ("1", EARLY, RIGHT), ("2", LATE, WRONG)))
    assert "row 3: row 2 has the same name" in grade(sheet).err
    grade(sheet, "--column", "student=Expediente")
    assert scores() == {"1": 3, "2": 0}


def test_moodles_time_of_completion_is_found_under_any_heading(grade):
    attempts = [("a@x.edu", LATE, RIGHT), ("a@x.edu", EARLY, WRONG), ("a@x.edu", "-", WRONG)]
    grade(spanish("Dirección de correo", *attempts, completed="Completado"))
    assert scores() == {"a": 3}


def test_a_moodle_gradebook_in_spanish_is_a_roster(grade):
    roster = save(
        [["Nombre", "Apellido(s)", "Dirección de correo"], ["A", "B", "s004@example.edu"]], "class.csv"
    )
    assert "'s004@example.edu'" in grade(canvas(), "--roster", roster).out


@pytest.mark.parametrize("options", [[], ["--column", "student=Indirizzo email"]])
def test_moodle_in_an_unknown_language_is_refused(grade, options):
    header = ["Cognome", "Indirizzo email", "Valutazione/10,00", "Risposta 1", "Risposta 2", "Risposta 3"]
    done = grade([header, ["A", "a@x.edu", "0,00", *RIGHT]], *options)
    assert done.code == 2
    assert "Set Moodle to English" in done.err


def test_a_google_quizs_marks_are_not_answers_in_any_language(grade):
    rows = list(google())
    rows[0][:3] = ["Zeitstempel", "Nutzername", "Total score"]
    rows[0][3:] = [text + end for text in PROMPTS for end in ("", " [Punktzahl]", " [Rückmeldung]")]
    grade(rows)
    assert scores() == SCORES
