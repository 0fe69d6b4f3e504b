"""What a correlation may be called."""

# Textbooks start "moderate" anywhere from 0.3 to 0.5, and "strong" from 0.6 to 0.8.
_BANDS = (
    (0.3, ("weak",)),
    (0.4, ("weak", "moderate")),
    (0.5, ("moderate", "weak")),
    (0.6, ("moderate",)),
    (0.7, ("moderate", "strong")),
    (0.8, ("strong", "moderate")),
)


def strengths(r: float) -> tuple[str, ...]:
    """The usual word first, and its neighbour too where textbooks differ."""
    return next((words for limit, words in _BANDS if abs(r) < limit), ("strong",))
