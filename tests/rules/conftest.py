import pytest

from tests.boards import boards
from tests.rules.table import Table


@pytest.fixture
def new_table():
    with boards(Table, "points") as sit_down:
        yield sit_down


@pytest.fixture
def table(new_table):
    return new_table("points")


@pytest.fixture
def race(new_table):
    return new_table("up")
