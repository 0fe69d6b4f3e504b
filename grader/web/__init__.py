"""The self-check in a browser."""
