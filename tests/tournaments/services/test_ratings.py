from tests.support.arena import BROKEN
from tournaments.formats.ratings import Meeting, fit
from tournaments.models import Rating
from tournaments.services import lifecycle, sweeper


def leaderboard():
    sweeper.sweep()
    return [rating.version for rating in Rating.objects.leaderboard()]


def test_a_finished_tournament_rates_its_entries_and_the_site(arena):
    loser, winner = arena.version(source=BROKEN), arena.version()
    tournament = arena.finished([loser, winner], games=6)
    assert leaderboard() == [winner, loser]
    expected = fit([Meeting(1, 2, 0, 6, 0)])
    rows = tournament.entries.values_list("seed", "rating", "rating_margin")
    assert {seed: (value, margin, 6) for seed, value, margin in rows} == expected
    assert Rating.objects.get(version=winner).value == expected[2].value


def test_only_public_tournaments_feed_the_leaderboard(arena):
    tournament = arena.finished(2, is_public=False)
    assert leaderboard() == []
    lifecycle.update(tournament, is_public=True)
    assert len(leaderboard()) == 2
    lifecycle.update(tournament, is_public=False)
    assert leaderboard() == []


def test_a_bot_is_listed_once_by_its_newest_rated_version(arena):
    old, rival = arena.version(), arena.version()
    new = arena.version(source=BROKEN, owner=old.bot.owner)
    arena.finished([old, new, rival], format="round-robin")
    assert (leaderboard(), Rating.objects.count()) == ([rival, new], 3)
