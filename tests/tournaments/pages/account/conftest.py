import pytest

from tests.tournaments.pages.everything import sign_in


@pytest.fixture
def ada(arena, client):
    """A player who is signed in."""
    player = arena.player("ada")
    sign_in(client, player.user)
    return player
