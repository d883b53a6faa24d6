import pytest
from django.urls import reverse

from engine.botfile import BotFile
from tests.support.arena import BROKEN
from tournaments.models import BotVersion
from tournaments.services import uploads


@pytest.mark.parametrize("page", ["overview", "start"])
def test_an_entry_that_failed_its_trial_is_named_before_the_start(arena, client, page):
    version = uploads.upload(arena.player(), BotFile("wobbly", BROKEN))
    arena.work()
    organizer, version.status = arena.organizer(), BotVersion.Status.READY
    tournament = arena.open([version, arena.version()], owner=organizer)
    client.force_login(organizer)
    text = client.get(reverse(f"admin:tournament_{page}", args=[tournament.pk])).text
    assert "failed its trial" in text
    assert "RuntimeError: broken on purpose (line 2)" in text
