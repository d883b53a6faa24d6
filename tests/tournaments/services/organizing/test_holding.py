"""Holding results back and revealing them, by each way in. `tests/api/` seeks the leaks."""

import pytest

from tests.api.world import Caller, refusal
from tests.support.ladders import SMALL
from tests.tournaments.admin.desk import Desk
from tournaments.errors import Refused
from tournaments.models import Rating
from tournaments.services.auditing import projections
from tournaments.services.organizing import cloning, holding, ladders, lifecycle
from tournaments.services.store import ratings

CUP = "tournaments/cup/"


@pytest.fixture
def desk(arena):
    return Desk(arena.organizer())


@pytest.fixture
def cup(arena, desk):
    return arena.finished(2, owner=desk.user, results_held=True)


def is_public():
    return bool(Caller().read(f"{CUP}standings/")["count"])


def test_the_admin_reveals_and_holds_and_a_second_click_changes_nothing(cup, desk):
    assert "The results are held back" in desk.read("overview", cup)
    assert 'name="seen" value="0"' in desk.get("reveal", cup).text
    for _ in range(2):
        assert "no longer held back" in desk.post("reveal", cup, seen=0)
        assert (is_public(), cup.releases) == (True, 1)
    assert "people may have seen" in desk.read("hold", cup)
    for _ in range(2):
        assert "The results are held back" in desk.post("hold", cup, seen=1)
        assert not is_public()


def test_an_old_form_undoes_no_later_step(cup, desk):
    holding.release(cup)
    assert "revealed since you last looked" in desk.post("hold", cup, seen=0)
    assert is_public()
    holding.hold(cup)
    assert "held back again since" in desk.post("reveal", cup, seen=0)
    late = Caller(desk.user).call("POST", f"{CUP}reveal/", {"seen": 0})
    assert refusal(late) == (409, "hold_changed")
    assert not is_public()


def test_it_is_a_setting_until_the_start_and_then_no_old_copy_of_them_reveals(arena, desk):
    cup, host = arena.open(2, owner=desk.user), Caller(desk.user)
    assert host.call("PATCH", CUP, {"results_held": True}).json()["results_held"]
    assert "will be held back" in Caller().get("/tournaments/cup/").text
    lifecycle.start(cup)
    assert refusal(host.call("PATCH", CUP, {"results_held": False})) == (409, "already_started")
    assert host.call("PATCH", CUP, host.read(CUP)).json()["results_held"]


def test_co_organizers_see_and_reveal_and_nobody_else_does(cup, arena):
    helper, other = arena.organizer(), arena.organizer()
    cup.organizers.add(helper)
    assert [Caller(each).read(f"{CUP}matches/")["count"] for each in (helper, other)] == [1, 0]
    assert "only this tournament's organizers" in Desk(helper).client.get(f"/{CUP}").text
    for step in holding.hold, holding.release:
        with pytest.raises(Refused, match="don't organize"):
            step(cup, actor=other)
    assert not Caller(helper).call("POST", f"{CUP}reveal/").json()["results_held"]


def test_visitors_are_told_why_there_is_nothing_to_see(cup, client):
    match = cup.matches.get()
    game = match.games.first()
    for path in f"/{CUP}", f"/{CUP}entries/1/", "/", f"/matches/{match.pk}/", f"/games/{game.pk}/":
        assert "held back" in client.get(path).text, path
    assert refusal(Caller().call("GET", f"{CUP}archive/")) == (403, "results_held")
    assert "held back" in Caller().call("GET", f"games/{game.pk}/log/").json()["detail"]
    assert client.get(f"/games/{game.pk}/").text == client.get("/games/999999/").text


def test_the_json_keeps_its_shape_and_no_etag_outlasts_a_step(cup, client):
    paths = CUP, f"{CUP}entries/1/", f"{CUP}confidence/", f"{CUP}head/", f"{CUP}bracket/"
    held, tag = [Caller().read(path) for path in paths], client.get(f"/{CUP}")["ETag"]
    assert [held[0][key] for key in ("status", "round", "secret")] == ["finished", 0, None]
    holding.release(cup)
    assert [Caller().read(path).keys() for path in paths] == [each.keys() for each in held]
    page = client.get(f"/{CUP}", headers={"If-None-Match": tag})
    assert "Champion" in page.text
    holding.hold(cup)
    assert "held back" in client.get(f"/{CUP}", headers={"If-None-Match": page["ETag"]}).text


def test_the_sites_ratings_wait_and_lose_it_at_once(cup):
    ratings.refresh(cup)
    projections.rebuild(cup)
    assert (Rating.objects.count(), is_public()) == (0, False)
    ratings.refresh(cup)
    holding.release(cup)
    assert cup.ratings_stale
    ratings.refresh(cup)
    assert Rating.objects.count() == 2
    holding.hold(cup)
    assert Rating.objects.count() == 0


def test_a_copy_is_held_back_if_the_original_ever_was(cup, arena):
    assert cloning.copy(cup).tournament.results_held
    holding.release(cup)
    assert cloning.copy(cup).tournament.results_held
    assert not cloning.copy(arena.draft()).tournament.results_held


@pytest.mark.slow
def test_nothing_follows_a_ladder_until_its_places_are_revealed(arena):
    ladder = arena.started(2, results_held=True, **SMALL)
    ladders.end_season(ladder)
    arena.work(ladder)
    for step in ladders.next_season, lambda ladder: ladders.make_final(ladder, 2):
        with pytest.raises(Refused, match="Reveal them first"):
            step(ladder)
    holding.release(ladder)
    assert ladders.make_final(ladder, 2).results_held
