"""The running order, and that no chapter depends on what came after it."""

from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support import results
from tests.tournaments.pages.show.watching import FORMATS, chapter, play_out, play_round, whole
from tournaments.formats import Options
from tournaments.formats.groups import Groups
from tournaments.formats.round_robin import RoundRobin
from tournaments.pages.show import programme
from tournaments.services.organizing import control


class Favoring:
    """Luck by which one side wins every game."""

    def __init__(self, side):
        self.choice = min if side else max


@pytest.mark.slow
@pytest.mark.parametrize("format", FORMATS)
def test_a_round_is_told_the_same_before_the_later_ones_are_played(client, arena, format):
    tournament = arena.started(format=format, auto_advance=False, **FORMATS[format])
    luck, at_the_time = Random(format), [chapter(client, tournament, 0)]
    while not tournament.ended_at:
        number = at_the_time[-1].facts["next"]
        waiting = chapter(client, tournament, number)
        assert "live" in waiting.facts
        if at_the_time[1:] or not tournament.round:
            control.next_round(tournament, tournament.round)
            assert chapter(client, tournament, number) == waiting
        play_round(tournament, luck)
        at_the_time.append(chapter(client, tournament, number))
    *afterwards, ending = whole(client, tournament)
    assert afterwards == at_the_time
    assert ending.kinds == ["podium"]
    back = [each.facts["previous"] for each in (*afterwards[1:], ending)]
    assert back == [each.facts["number"] for each in afterwards]
    winner = tournament.entries.filter(place=1).first()
    assert [winner.name in beat for beat in ending.scenes[0].beats[-2:]] == [False, True]


@pytest.mark.parametrize("format", ["single-elimination", "swiss"])
def test_how_a_round_opens_and_what_it_features_ignore_its_results(client, arena, format):
    def first_round(side):
        tournament = arena.started(format=format, **FORMATS[format])
        play_round(tournament, Favoring(side))
        scenes = chapter(client, tournament, 1).scenes
        untold = [scene.beats[0] for scene in scenes if scene.kind not in ("table", "bracket")]
        return untold, [scene.beats[-1] for scene in scenes]

    (untold, told), (other_untold, other_told) = first_round(0), first_round(1)
    assert untold == other_untold
    assert told != other_told


def test_third_place_is_settled_before_the_final(client, arena):
    tournament = arena.started(4, format="single-elimination", third_place=True)
    last = chapter(client, play_out(tournament, Favoring(0)), 2)
    titles = [scene.beats[0].partition(" Seed")[0] for scene in last.scenes[1:4:2]]
    assert titles == ["Third place", "Final"]


def test_the_winner_is_told_from_a_bot_of_the_same_name(client, arena):
    field = [arena.version("bot", owner=arena.player(name)) for name in ("ada", "bob")]
    race = chapter(client, play_out(arena.started(field), Favoring(1)), 1).told("race")
    assert race.replace("\xa0", " ").endswith("bot (ada) ahead bot (bob) ahead bot (bob) wins")


def test_a_reset_is_never_mentioned_before_its_own_chapter(client, arena):
    tournament = arena.started(2, format="double-elimination")
    play_round(tournament, Favoring(0))
    play_out(tournament, Favoring(1))
    *earlier, reset, _ = whole(client, tournament)
    assert len(earlier) == 3
    assert not [each for each in earlier if "reset" in each.html.lower()]
    assert "Grand final reset" in reset.told("versus")
    assert "Both have lost once" in reset.told("versus")


def test_a_late_ruling_in_a_league_is_told_when_it_was_made(client, arena):
    tournament = arena.started(4, format="round-robin")
    play_round(tournament, Favoring(0))
    first, organizer = chapter(client, tournament, 1), arena.organizer()
    match = tournament.matches.filter(round=1).earliest("position")
    control.overrule(match, match.entry_b, organizer, "It tells of the final")
    play_round(tournament, Favoring(0))
    control.disqualify(match.entry_a, organizer, "Copied")
    _, again, second, third, podium = whole(client, play_out(tournament, Favoring(0)))
    assert again == first
    assert second.told("rulings").endswith(f"{match.entry_b.name} is awarded a match")
    assert "final" not in second.html
    assert third.told("rulings").endswith(f"{match.entry_a.name} is disqualified")
    assert third.told("table").count("Disqualified") == 1
    assert "Disqualified" in third.told("table").partition(match.entry_a.name)[2]
    assert "Disqualified" not in second.html
    assert "by a walkover" in " ".join(scene.beats[-1] for scene in third.scenes)
    assert match.entry_a.name not in podium.html


def test_a_ruling_in_a_bracket_counts_from_the_start(client, arena):
    tournament = arena.started(4, format="single-elimination")
    play_round(tournament, Favoring(0))
    match = tournament.matches.get(key="W1-2")
    control.overrule(match, match.entry_b, arena.organizer(), "Wrong bot")
    _, first, final, _ = whole(client, play_out(tournament, Favoring(0)))
    assert f"{match.entry_b.name} wins by the organizers' ruling" in first.told("race")
    assert final.kinds == ["versus", "race", "bracket"]
    assert match.entry_b.name in final.told("versus")


def test_a_cancelled_show_ends_after_the_last_whole_round(client, arena):
    tournament = arena.started(4, format="round-robin")
    play_round(tournament, Favoring(0))
    control.cancel(tournament, arena.organizer(), "Fire alarm")
    _, first, ending = whole(client, tournament)
    assert "After round 1" in first.told("table")
    assert "cancelled" in ending.told("notice")
    assert chapter(client, tournament, 9999) == ending


@pytest.mark.slow
def test_a_knockout_that_is_partly_played_again_stays_out_of_the_groups_chapter(client, arena):
    tournament, organizer = arena.started(6, format="groups", groups=2), arena.organizer()
    for _ in range(4):
        for match in results.ready(tournament):
            results.record(match, Favoring(match.entry_a.seed > match.entry_b.seed))
    kept = tournament.matches.get(key="W1-1")
    control.overrule(kept, kept.entry_b, organizer, "Wrong bot")
    runner_up = tournament.matches.get(key="W1-2").entry_b
    third = tournament.entries.get(standing_data__group="A", standing_data__group_place=3)
    between = tournament.matches.get(entry_a__in=[runner_up, third], entry_b__in=[runner_up, third])
    control.overrule(between, third, organizer, "Wrong bot")
    assert tournament.matches.filter(key="W1-2-r2", entry_b=third).exists()
    earlier, groups = (chapter(client, tournament, number) for number in (2, 3))
    assert [each.told("table").count("Through") for each in (earlier, groups)] == [0, 4]
    assert groups.told("rulings") == f"From the organizers {third.name} is awarded a match"


@pytest.mark.parametrize("format", [RoundRobin(1024, Options()), Groups(1024, Options(groups=2))])
def test_the_longest_league_has_few_chapters_and_misses_no_round(format):
    rounds = range(1, format.planned_rounds + 1)
    spans = list(dict.fromkeys(programme.span_of(format, round) for round in rounds))
    assert [round for span in spans for round in span] == list(rounds)
    assert len(spans) <= programme.MOST_CHAPTERS + 2


def test_a_chapter_of_several_rounds_waits_for_them_all(client, arena, monkeypatch):
    monkeypatch.setattr(programme, "MOST_CHAPTERS", 2)
    tournament = arena.started(4, format="round-robin")
    play_round(tournament, Favoring(0))
    assert "live" in chapter(client, tournament, 1).facts
    _, both, last, _ = whole(client, play_out(tournament, Favoring(0)))
    assert both.told("table").startswith("After rounds 1 to 2")
    assert chapter(client, tournament, last.facts["previous"]) == both


@pytest.mark.slow
def test_a_chapter_does_not_grow_with_the_field(client, arena):
    costs = []
    for entrants in 26, 32:
        tournament = arena.started(entrants, format="swiss")
        play_round(tournament, Favoring(0))
        with CaptureQueriesContext(connection) as made:
            told = chapter(client, tournament, 1)
        costs.append((len(made), told.kinds, told.html.count('class="bot"')))
    assert costs[0] == costs[1]
