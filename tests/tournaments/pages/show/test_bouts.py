from random import Random

import pytest

from tests.support.arena import BROKEN
from tests.tournaments.pages.show.watching import chapter
from tournaments.models import Match
from tournaments.pages.show.bouts import steps_of
from tournaments.services.organizing import baselines


@pytest.mark.parametrize(("planned", "lead"), [(6, None), (10_000, None), (10_000, 30)])
def test_the_pace_of_a_score_does_not_tell_how_long_it_goes_on(planned, lead):
    match, luck = Match(games_planned=planned, lead=lead), Random(1)
    games = [(number, luck.choice([0, 1, None])) for number in range(1, planned + 5)]
    steps = steps_of(match, games)
    for length in 2, planned // 2, planned:
        early = steps_of(match, games[:length])[:-1]
        assert early == steps[: len(early)]
    wins = [sum(side == each for _, side in games) for each in (0, 1)]
    assert steps[-1][:3] == (planned // 2 + 2, *wins)
    assert sum(step.wait for step in steps) < 25_000


def test_forfeits_are_named_and_no_such_game_is_shown(client, arena):
    tournament = arena.finished([arena.version("sound"), arena.version("crashy", BROKEN)])
    told = chapter(client, tournament, 1)
    assert "sound wins crashy forfeited 2 games" in told.told("race")
    assert "game" not in told.kinds


def test_a_gauntlet_goes_by_the_pass_mark_and_not_by_who_won(client, arena):
    gauntlet = arena.finished(1, format="gauntlet", baselines=["tallest-pile"])
    for mark, verdict in (50, "passes"), (51, "doesn't pass"):
        baselines.set_pass_mark(gauntlet.entries.get(is_baseline=True), mark)
        assert chapter(client, gauntlet, 1).told("race").endswith(f"tallest-pile 1 {verdict}")
