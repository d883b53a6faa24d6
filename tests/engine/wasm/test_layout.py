"""Reads the bytes by the offsets in docs/wasm.md, and compares them with a Python bot's view."""

from engine import view as python
from engine.events import CentersRecycled, RoundEnded
from engine.sandbox import sight
from engine.wasm.layout import pack_view
from tests.engine.sandbox.bots import questions

RANDOMNESS = bytes(range(32))


def card(code):
    return "A23456789TJQK"[code // 4 - 1] + "CDHS"[code % 4] if code else None


def row(data):
    return tuple((card(data[at]), data[at + 1]) for at in range(0, 8, 2))


def event(data):
    at = int.from_bytes(data[:8], "little")
    reach = data[9], data[10], data[11], card(data[12])
    return {
        1: python.RoundDealt(at, data[14], (row(data[20:]), row(data[28:])), tuple(data[18:20])),
        2: python.SpitCalled(at, data[9], (card(data[16]), card(data[17]))),
        3: python.CardPlayed(at, *reach, card(data[13])),
        4: python.CardMissed(at, *reach),
        5: python.CentersRecycled(at),
        6: python.RoundEnded(at, data[14], {255: None}.get(data[15], data[15]), tuple(data[18:20])),
    }[data[8]]


def test_a_module_sees_what_a_python_bot_sees_and_no_more():
    rare = [CentersRecycled(9, 2**40), RoundEnded(10, 2**40, 100, None, "blocked", (25, 27))]
    kinds = set()
    for table, seat, legal, news in questions(1) + questions(2):
        data = pack_view(table, seat, legal, news + rare, RANDOMNESS)
        view = python.View(sight.describe(table, seat, legal, news + rare))
        assert tuple(data[:4]) == (view.seat, view.round, view.reserve, view.opponent_reserve)
        assert (card(data[4]), card(data[5])) == view.centers
        assert (row(data[8:]), row(data[16:])) == (view.row, view.opponent_row)
        plays = [(data[at], data[at + 1], card(data[at + 2])) for at in range(24, 48, 3)]
        assert plays == view.legal + [(0, 0, None)] * (8 - data[6])
        assert data[48:80] == RANDOMNESS
        assert int.from_bytes(data[80:88], "little") == len(view.events)
        assert [event(data[at : at + 40]) for at in range(88, len(data), 40)] == view.events
        kinds.update(data[96::40])
    assert kinds == {1, 2, 3, 4, 5, 6}
