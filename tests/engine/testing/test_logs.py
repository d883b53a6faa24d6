import pytest

from engine.log import GameLog
from engine.rebuild import NotThisGame
from engine.referee import play_game
from engine.sandbox import sight
from engine.testing import BadLog, decisions, load_bot, view_from_log
from engine.testing import play_game as play_bots
from engine.verifier import verify_log
from engine.view import View
from tests.engine.games import VECTORS, forged, live_game, start, vector
from tests.engine.sandbox.bots import Spy


def spied(number):
    """A game's events, and (event, seat, view) for each question that its bots were asked."""
    spies = Spy(), Spy()
    events = play_game(start(number), spies)
    asked = [each for spy in spies for each in spy.asked]
    return events, sorted((q[0].seq - 1, q[1], repr(View(sight.describe(*q)))) for q in asked)


@pytest.mark.parametrize("number", range(3))
def test_a_log_gives_the_views_that_its_bots_got(number):
    events, asked = spied(number)
    assert [(each.event, each.seat, repr(each.view)) for each in decisions(events)] == asked
    for event, seat, view in asked:
        assert repr(view_from_log(events, event, seat)) == view


@pytest.mark.parametrize(("text", "delay"), [(745, 400), (1, 0)])
def test_a_persons_game_gives_the_views_that_its_bot_got(text, delay):
    events = live_game(text, delay, spy := Spy()).events
    asked = [(q[0].seq - 1, 1, repr(View(sight.describe(*q)))) for q in spy.asked]
    found = decisions(GameLog.of(events))
    assert [(each.event, each.seat, repr(each.view)) for each in found] == asked
    assert all(each.play in each.view.legal for each in found[:-1])
    assert repr(view_from_log(events, asked[-1][0])) == asked[-1][2]
    with pytest.raises(NotThisGame):
        decisions(events[:3] + events[4:])


@pytest.mark.parametrize("name", ["race-pace", "forfeit-with-a-card-in-the-air"])
def test_every_event_has_a_view_for_each_seat(name):
    events = verify_log(vector(name)).events
    for event in range(len(events)):
        first, second = (view_from_log(events, event, seat, history=True) for seat in (0, 1))
        assert (first.row, first.reserve) == (second.opponent_row, second.opponent_reserve)
        assert len(first.events) == min(event, len(events) - 2)


def test_a_forfeit_is_a_decision_without_a_play():
    *made, last = decisions(vector("forfeit-with-a-card-in-the-air"))
    assert last.play is None
    assert all(each.play in each.view.legal for each in made)


def test_with_history_a_fresh_bot_that_counts_cards_chooses_as_it_did():
    counter = load_bot("card-counter")
    events = play_bots(counter, counter).events
    for event, seat, _, play in decisions(events):
        counter.reset()
        assert counter(view_from_log(events, event, seat, history=True)) == play


def test_the_seat_can_be_left_out_where_one_bot_was_asked():
    events, asked = spied(1)
    for event in range(len(events)):
        seats = [seat for at, seat, _ in asked if at == event]
        if len(seats) == 1:
            assert view_from_log(events, event).seat == seats[0]
        else:
            with pytest.raises(ValueError, match="Both bots" if seats else "No bot.* nearest"):
                view_from_log(events, event)


def test_a_log_is_taken_in_any_form():
    path = VECTORS / "sealed.jsonl"
    events = verify_log(path.read_bytes()).events
    forms = path, str(path), path.read_bytes(), GameLog.of(events), events
    assert len({repr(view_from_log(form, 9, 0)) for form in forms}) == 1


def test_what_a_log_lacks_is_named():
    with pytest.raises(BadLog, match=r"not a valid game log\. line 3"):
        decisions(forged("sealed", 2, at=1))
    with pytest.raises(IndexError, match="events are 0 to 61, so there is no 62"):
        view_from_log(vector("sealed"), 62, 0)
    with pytest.raises(ValueError, match="A seat is 0 or 1, not 2"):
        view_from_log(vector("sealed"), 5, 2)
