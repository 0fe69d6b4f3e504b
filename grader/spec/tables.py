"""Tables to fill in. Each cell is a question of its own, so that follow-through works between them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from grader.stats.data import Data
from grader.stats.graph import Setting

MOST_ROWS = 60


@dataclass(frozen=True)
class Layout:
    prompt: str
    # The headings of the columns to fill in.
    columns: tuple[str, ...]
    # Each row's label, and the ask in each column. Without them, there is a row for each point.
    rows: Mapping[str, tuple[str | None, ...]] | None = None
    ask: str = ""


TABLES = {
    "fitted_table": Layout(
        "Find the fitted value of {y}{in_y_unit} for each point.", ("Fitted value",), ask="predict"
    ),
    "residual_table": Layout("Find the residual{in_y_unit} of each point.", ("Residual",), ask="residual"),
    "anova_table": Layout(
        "Complete the analysis of variance table.",
        ("df", "Sum of squares", "Mean square", "F", "p"),
        {
            "Regression": ("df_regression", "ssr", "msr", "f", "p_f"),
            "Residual": ("df", "sse", "mse", None, None),
            "Total": ("df_total", "sst", None, None, None),
        },
    ),
}


@dataclass(frozen=True)
class Table:
    id: str
    ask: str
    prompt: str | None

    @property
    def layout(self) -> Layout:
        return TABLES[self.ask]


class Cell(NamedTuple):
    table: Table
    row: int
    column: int

    @property
    def id(self) -> str:
        return f"{self.table.id}_{self.ask if self.table.layout.rows else self.row + 1}"

    @property
    def ask(self) -> str:
        layout = self.table.layout
        return (list(layout.rows.values())[self.row][self.column] or "") if layout.rows else layout.ask

    @property
    def label(self) -> str:
        layout = self.table.layout
        row = list(layout.rows)[self.row] if layout.rows else f"row {self.row + 1}"
        return f"{layout.columns[self.column]}, {row.lower()}"

    @property
    def is_for_a_point(self) -> bool:
        return self.table.layout.rows is None

    def setting(self, setting: Setting, data: Data | None) -> Setting:
        if data is None or not self.is_for_a_point:
            return setting
        observed = Fraction(data.y.values[self.row]) if self.ask == "residual" else None
        return setting._replace(at=Fraction(data.x.values[self.row]), observed=observed)


def cells_of(table: Table, points: int) -> Iterator[Cell]:
    layout = table.layout
    for row in range(len(layout.rows) if layout.rows else points):
        cells = (Cell(table, row, column) for column in range(len(layout.columns)))
        yield from (cell for cell in cells if cell.ask)
