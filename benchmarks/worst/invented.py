"""Text and forms that make the most work for their size."""

import random

_SOUNDS = "aeiouptkbdgmnslr"


def prose(characters: int, seed: int = 0) -> str:
    """Invented words that seldom repeat, which makes the most features."""
    letters = (_SOUNDS + "   ").encode()
    table = bytes(letters[byte % len(letters)] for byte in range(256))
    return random.Random(seed).randbytes(characters).translate(table).decode()


def forms(count: int, length: int) -> list[str]:
    return [prose(2 * length, seed).replace(" ", "")[:length] for seed in range(count)]
