import pytest

from isogloss.change import study_change
from isogloss.schemas.changes.studies import ChangeOptions
from tests.support.invented_change import write_study


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    """An invented word list of 12 sites and 20 words, and its table of sites."""
    return write_study(tmp_path_factory.mktemp("study"))


@pytest.fixture
def study(tmp_path):
    """Run a study on files, or on tables given as text."""

    def file(given, name):
        if not isinstance(given, str):
            return given
        (tmp_path / name).write_text(given, "utf-8")
        return tmp_path / name

    def run(*lists, sites=None, decisions=None, **options):
        return study_change(
            *(file(given, f"list{number}.csv") for number, given in enumerate(lists)),
            options=ChangeOptions(**options),
            sites=file(sites, "sites.csv"),
            decisions=file(decisions, "decisions.csv"),
        )

    return run
