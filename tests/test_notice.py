"""Every model and table that is installed with isogloss is credited, with its licence."""

import re
from fnmatch import fnmatch

from scripts.credit_starters import ROOT, notice

CODE = {".py", ".pyi", ".pyc", ".nbi", ".nbc", ".typed", ".js", ".css", ".html"}
OUR_OWN = {"web/static/icon.svg"}


def test_each_bundled_file_has_a_credit_and_each_credit_a_file():
    files = {
        path.relative_to(package).as_posix()
        for package in (ROOT / "shared/isogloss", ROOT / "services/isogloss_services")
        for path in package.rglob("[!.]*")
        if path.is_file() and path.suffix not in CODE and "__pycache__" not in path.parts
    }
    text = (ROOT / "NOTICE").read_text("utf-8").replace("\n  ", " ")
    entries = re.findall(r"(?m)^Files: (.+)\nSource: .+\nLicence: .+", text)
    patterns = " ".join(entries).split()
    assert [f for f in files - OUR_OWN if not any(fnmatch(f, each) for each in patterns)] == []
    assert [each for each in patterns if not any(fnmatch(f, each) for f in files)] == []


def test_the_starters_credits_are_those_on_their_cards():
    written = (ROOT / "NOTICE").read_text("utf-8")
    assert written == notice(), "Run `python scripts/credit_starters.py`."
