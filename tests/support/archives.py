"""Exports and backups that someone has unpacked, changed and packed again."""

import zipfile


def halved(content):
    return content[: len(content) // 2]


def rezipped(source, target, changes=None, extra=None):
    """`changes` has a function of the content for each file name, and `extra` new files."""
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            change = (changes or {}).get(name.rpartition("/")[2], bytes)
            new.writestr(name, change(old.read(name)))
        for name, content in (extra or {}).items():
            new.writestr(name, content)
    return target
