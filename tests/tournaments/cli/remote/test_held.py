"""Commands say that results are held back, and neither wait for them nor fail obscurely."""

import json
from pathlib import Path

import pytest

from tests.support.arena import FIRST_LEGAL, PASSWORD
from tests.support.ladders import SMALL

pytestmark = pytest.mark.slow


def test_a_player_is_told_and_an_organizer_reveals(ada, arena, spit, live_server):
    field = [arena.version("own", owner=ada), arena.version("rival")]
    arena.started(field, owner=arena.organizer("host"), results_held=True, **SMALL)
    arena.work()
    Path("own.py").write_bytes(FIRST_LEGAL + b"# Better.\n")
    submitted = spit("submit own.py --tournament cup --json")
    assert (submitted.exit_code, json.loads(submitted.stdout)["entry"]["rank"]) == (0, None)
    assert "Its place is held back" in submitted.stderr
    for choice in "", "--tournament cup":
        fetched = spit(f"download {choice}")
        assert (fetched.exit_code, "Cup has its results held back" in fetched.stderr) == (0, True)
    assert not Path("spit-games/cup").exists()
    assert (
        "results are held back"
        in spit(f"verify {live_server}/api/v1/tournaments/cup/archive/").output
    )

    spit(f"login {live_server} --username host --password-stdin", PASSWORD)
    assert "spit tournament reveal" in spit("tournament hold cup").stdout
    assert not json.loads(spit("tournament reveal cup --json").stdout)["results_held"]
    assert spit(f"verify {live_server}/api/v1/tournaments/cup/archive/").exit_code == 0
