"""Why a draw is thrown back."""

from typing import NamedTuple


class Flaw(NamedTuple):
    reason: str
    # The keys of `vary` that can cause it, the likeliest first.
    settings: tuple[str, ...]
    # Worth avoiding, but no reason to refuse a problem.
    is_minor: bool = False
    # The draw only missed a range that it aimed for.
    is_a_miss: bool = False
