import pytest

from tests.boards import boards
from tests.features.family import Family


@pytest.fixture
def new_family():
    with boards(Family, "up") as sit_down:
        yield sit_down


@pytest.fixture
def family(new_family):
    return new_family()
