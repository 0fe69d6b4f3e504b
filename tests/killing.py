"""Stopping a run dead among its renames, with none of its clearing up."""

import shutil
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch


class _Killed(BaseException):
    pass


def killed(action, folder, renames):
    """Leaves the folder as it was after so many renames. False if the action needed no more than that."""
    real, left, snapshot = Path.replace, iter(range(renames)), Path(f"{folder}.killed")

    def replace(source, target):
        if next(left, None) is None and not snapshot.exists():
            shutil.copytree(folder, snapshot)
            raise _Killed
        return real(source, target)

    with patch.object(Path, "replace", replace), suppress(_Killed):
        action()
    if not snapshot.exists():
        return False
    shutil.rmtree(folder)
    snapshot.rename(folder)
    return True
