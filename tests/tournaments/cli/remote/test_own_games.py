import json
from pathlib import Path
from uuid import UUID

import pytest

from engine.verifier import verify_log
from tests.support.arena import BROKEN
from tests.support.ladders import SMALL
from tournaments.cli.remote import own_games
from tournaments.models import Game

LOG = (Path(__file__).parents[3] / "engine/vectors/won-in-one-round.jsonl").read_bytes()


def logs(folder="spit-games"):
    return sorted(path.read_bytes() for path in Path(folder).rglob("*") if path.is_file())


def stored(*versions):
    games = Game.objects.filter(reports__version__in=versions)
    return sorted(game.load_log().dumps() for game in games)


@pytest.mark.slow
def test_only_ones_own_games_come_from_private_tournaments_and_ladders(
    ada, arena, spit, monkeypatch
):
    monkeypatch.setattr(own_games, "PAGE_SIZE", 1)
    fine, broken = arena.version("fine", owner=ada), arena.version("broken", BROKEN, ada)
    others = [arena.version(name) for name in "ab"]
    arena.finished([fine, *others], is_public=False, format="round-robin")
    arena.started([broken, others[0]], name="Climb", **SMALL)
    arena.work(jobs=2)
    assert stored(broken)
    assert len(stored(fine, broken)) < Game.objects.count()

    first = json.loads(spit("download --limit 1 --json").stdout)
    assert (first["games"], first["new"]) == (1, 1)
    rest = json.loads(spit("download --json").stdout)
    assert logs() == stored(fine, broken)
    assert logs("spit-games/climb") == stored(broken)
    assert (rest["games"], rest["new"]) == (len(logs()), len(logs()) - 1)
    assert spit(f"verify {rest['files'][-1]}").exit_code == 0
    assert f"{len(logs())} games in spit-games, 0 of them new." in spit("download").stdout

    spit("download --tournament cup --out cup")
    spit("download --bot broken --out broken")
    spit("download --lost --out lost")
    assert (logs("cup"), logs("broken")) == (stored(fine), stored(broken))
    winners = {log: (it := verify_log(log)).start.bots[it.ending.winner].name for log in logs()}
    assert logs("lost") == [log for log in logs() if winners[log] in "ab"] != logs()


@pytest.fixture
def site(other_site, monkeypatch):
    """It has two games of a match between bots with awkward names."""
    monkeypatch.setenv("SPIT_URL", other_site.url)
    monkeypatch.setenv("SPIT_TOKEN", "spit_ci")
    sides = [{"name": "../../up", "player": "ada"}, {"name": "\x1b/", "player": None}]
    match = {"id": str(UUID(int=1)), "kind": "..", "tournament": None, "games_played": 2}
    seal = {"head": verify_log(LOG).head}
    games = [{"id": n, "number": n, "winner": 0, "seal": seal} for n in (1, 2)]
    page = "page=1&page_size=500"
    other_site.answers |= {
        "account/": (200, {"username": "ada"}),
        f"matches/?mine=true&{page}": (200, {"next": None, "results": [match | {"sides": sides}]}),
        f"matches/{match['id']}/games/?{page}": (200, {"next": None, "results": games}),
        "games/1/log/": (200, LOG),
        f"tournaments/?mine=true&results_held=true&{page}": (200, {"next": None, "results": []}),
    }
    return other_site


@pytest.mark.parametrize("answer", [(200, LOG[:-200]), (502, b"")], ids=["cut", "down"])
def test_a_download_that_fails_keeps_whole_logs_and_goes_on_from_there(site, spit, answer):
    site.answers["games/2/log/"] = answer
    result = spit("download")
    assert (result.exit_code, logs()) == (1, [LOG])
    assert "It stopped after 1 game. Run the command again" in result.stderr
    site.answers["games/2/log/"], site.seen = (200, LOG), []
    files = json.loads(spit("download --json").stdout)["files"]
    assert files == [f"spit-games/_/up-vs-_-000000000001/game-000{n}.jsonl" for n in (1, 2)]
    assert [path for path, _ in site.seen if "log" in path] == ["/api/v1/games/2/log/"]


def test_a_folder_that_cannot_be_written_is_named(site, spit):
    Path("taken").touch()
    assert "Can't write the logs to taken" in spit("download --out taken --limit 1").stderr
