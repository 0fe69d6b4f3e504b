"""A p-value against α, for every question and check that compares them."""

# Rounding can carry a p-value that is within this share of α to either side of it.
_ROUNDING = 0.02


def is_borderline(p: float, alpha: float, share: float = _ROUNDING) -> bool:
    return alpha / (1 + share) <= p <= alpha * (1 + share)


def rejections(p: float, alpha: float) -> tuple[bool, ...]:
    """Whether to reject the null hypothesis: each answer that can be defended, the best first."""
    rejects = p <= alpha
    return (rejects, not rejects) if is_borderline(p, alpha) else (rejects,)


def standing_for(low: float, high: float, alpha: float) -> float | None:
    """A p-value that decides as this bracket does. None if it reaches both sides of α."""
    return None if low < alpha < high else (low + high) / 2
