"""Compile this package's kernel ahead of its first use."""

from isogloss.mapping.lines import split_lines


def warm_up() -> None:
    """Call the kernel once."""
    split_lines([b"One short line.\n"])
