import os

import pytest
from django.core.cache import cache
from hypothesis import settings as hypothesis

from dedrel_site.host import environment
from dedrel_site.jobs.lane import lane
from rules.dice import RandomDice, ScriptedDice
from tests.factories import Table
from tests.server import Server

hypothesis.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.load_profile("seeded")


def pytest_collection_modifyitems(config, items):
    """The quick suite is what runs when no test is asked for by path, name or mark."""
    is_asked = config.args_source is pytest.Config.ArgsSource.ARGS
    if not (is_asked or config.option.markexpr or config.option.keyword):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI must run every test: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Each process of a parallel run already has a database name of its own."""


@pytest.fixture(autouse=True)
def _no_attempts_yet():
    cache.clear()


@pytest.fixture(autouse=True)
def _no_jobs_yet():
    """A download that an earlier test did not read is still its user's job."""
    lane._jobs.clear()


@pytest.fixture(autouse=True)
def _no_route(monkeypatch):
    """Tests must not depend on this computer's networks."""
    monkeypatch.setattr(environment, "default_address", lambda: "")


@pytest.fixture
def table(db):
    """An extended Dedrel campaign with a GM and the players Ann and Bo."""
    return Table(system="dedrel", extended=True)


@pytest.fixture
def ddr_table(db):
    return Table(system="ddr")


@pytest.fixture
def throw(monkeypatch):
    """Sets the faces that the views' dice will show."""

    def script(*faces):
        monkeypatch.setattr(RandomDice, "roll", ScriptedDice(faces).roll)

    return script


@pytest.fixture
def own_server(transactional_db):
    """A real server for a test that stops it."""
    with Server() as server:
        yield server
