"""Tells one state of the code from another, which a version number does not between releases."""

import hashlib
from functools import cache
from pathlib import Path

import isogloss
import isogloss_services


@cache
def fingerprint() -> str:
    digest = hashlib.sha256()
    for package in (isogloss, isogloss_services):
        for path in sorted(Path(str(package.__file__)).parent.rglob("*")):
            if path.suffix in (".py", ".html", ".css", ".js"):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
