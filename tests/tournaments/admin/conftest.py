import pytest

from tests.tournaments.admin.desk import Desk


@pytest.fixture
def desk(arena):
    return Desk(arena.organizer("teacher"))
