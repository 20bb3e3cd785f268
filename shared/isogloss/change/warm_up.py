"""Compiles this area's kernel."""

from isogloss.change.triples import align_three


def warm_up() -> None:
    align_three("ab", "ap", "ab")
