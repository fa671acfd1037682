import io
import json
from typing import NamedTuple

import pytest
from hypothesis import settings

from inarow.cli.main import main
from inarow.engine import memo

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """No test sees the user's tables, or another test's."""
    monkeypatch.setenv("INAROW_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def inarow(capsys, monkeypatch):
    """Runs the command in this process."""

    def run(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(stdin))
        return Ran(main([str(argument) for argument in arguments]), *capsys.readouterr())

    return run


@pytest.fixture
def sweeps(monkeypatch):
    """Starts from nothing, and lists the open squares of each solve."""
    from inarow.engine.sweep import Sweep

    memo.forget()
    sizes, original = [], Sweep.tiers

    def tiers(self, task):
        sizes.append(self.layout.size)
        return original(self, task)

    monkeypatch.setattr(Sweep, "tiers", tiers)
    return sizes
