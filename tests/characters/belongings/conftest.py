import pytest

from tests.trading import Market


@pytest.fixture
def market(table):
    return Market(table)


@pytest.fixture(params=["table", "ddr_table"])
def either(request):
    """A market in each game."""
    return Market(request.getfixturevalue(request.param))
