import pytest

from isogloss.store.objects import Store


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "store")
