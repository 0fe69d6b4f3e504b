from pathlib import Path

import pytest
from exports import homework, save


@pytest.fixture
def grade(run):
    """Grade rows, saved as a sheet, into the default folder."""
    spec = homework()

    def grade(rows, *options, name="export.csv"):
        return run("grade", spec, rows if isinstance(rows, Path) else save(rows, name), *options)

    return grade
