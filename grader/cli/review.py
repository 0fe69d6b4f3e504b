"""`grader review`."""

from grader.cli.arguments import Commands


def add_to(commands: Commands) -> None:
    pass
