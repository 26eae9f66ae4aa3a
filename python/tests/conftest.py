import sysconfig
from pathlib import Path

import psutil
import pytest


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    """A working folder with its own store, after which no engine may be left."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KIBITZER_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("KIBITZER_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("KIBITZER_ENGINE", raising=False)
    yield tmp_path
    assert psutil.Process().children(recursive=True) == []


@pytest.fixture
def opera():
    return Path(__file__).parents[2] / "fixtures" / "opera.pgn"


@pytest.fixture
def command():
    return Path(sysconfig.get_path("scripts")) / "kibitzer"
