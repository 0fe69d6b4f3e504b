"""Questions that are answered by picking an option."""
