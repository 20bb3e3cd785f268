"""The pages for look-up agree with the code."""

import re
from pathlib import Path

import pytest

from isogloss import limits
from isogloss_services.kit.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_every_limit_is_stated_with_its_value():
    rows = re.findall(r"\| ([\d,]+) ?(\w*) \| `(\w+)` \|", page("limits.md"))
    units = {"": 1, "MiB": 1 << 20, "GiB": 1 << 30}
    stated = {name: int(figure.replace(",", "")) * units[unit] for figure, unit, name in rows}
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}


def test_every_setting_is_stated_with_its_default():
    rows = re.findall(r"^\| `ISOGLOSS_(\w+)` \|(.*?)\|", page("configuration.md"), re.MULTILINE)
    stated = {name.lower(): default.strip(" `") for name, default in rows}
    defaults = {name: str(field.default or "") for name, field in Settings.model_fields.items()}
    assert stated == defaults | {"url": "", "api_key": "", "workspace": ""}


def test_the_error_codes_in_the_manual_are_spelled_as_in_the_source():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("s*/isogloss*/**/*.py"))
    rows = re.findall(r"^\| \d{3} \| `\w+` \|(.*)", page("http.md"), re.MULTILINE)
    codes = re.findall(r"`(\w+)`", "".join(rows))
    assert len(codes) > 20
    assert [code for code in codes if f'"{code}"' not in source] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)", path.read_text("utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []
