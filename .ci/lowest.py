"""Print pip constraints that hold each dependency at the lowest version that pyproject.toml allows."""

import re
import sys
import tomllib
from pathlib import Path

# Users never install these.
TOOLS = {"test", "lint", "bench"}

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
extras = [
    each for name, group in project["optional-dependencies"].items() if name not in TOOLS for each in group
]
for requirement in project["dependencies"] + extras:
    if not (found := re.match(r"([\w.-]+)[^;]*?>=\s*([\w.]+)", requirement)):
        sys.exit(f"pyproject.toml gives no minimum for {requirement}")
    print(f"{found[1]}=={found[2]}")
