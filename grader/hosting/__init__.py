"""A generated set, hosted as homework."""
