import pytest

from tests.notebooks import Notebook


@pytest.fixture
def book(table):
    return Notebook(table)
