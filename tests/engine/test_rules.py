import pytest

from engine import rules, seed
from engine.cards import DECK, fits
from engine.events import GameEnded
from engine.rules import IllegalPlay, Play
from engine.table import Table, replay
from tests.engine.games import position, start


def dealt(first, second):
    table = Table(reserves=[first.split(), second.split()])
    table.apply(rules.deal_round(table, 0))
    return table


def test_g1_each_seat_gets_half_the_deck():
    first, second = replay([start()]).reserves
    assert (len(first), len(second)) == (26, 26)
    assert sorted(first + second) == sorted(DECK)
    assert (first, second) == seed.deal(start().seed)


def test_g2_ten_cards_go_across_the_row_and_the_rest_are_the_reserve():
    table = dealt("AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC", "AD 2D 3D 4D 5D 6D 7D 8D 9D TD JD")
    assert table == position(
        """
        AC 5C 8C TC | 2C 6C 9C | 3C 7C | 4C / JC QC
        - | -
        AD 5D 8D TD | 2D 6D 9D | 3D 7D | 4D / JD
        """,
        round=1,
        seq=1,
    )


def test_g3_each_player_spits_onto_their_own_center():
    table = position("""
        9C | - | - | - / 2C 3C
        KC | KD
        9D | - | - | - / 4D 5D
    """)
    table.apply(rules.call_spit(table, 0))
    assert table.centers == [["KC", "2C"], ["KD", "4D"]]
    assert table.reserves == [["3C"], ["5D"]]


@pytest.mark.parametrize(
    ("top", "ranks"), [("7H", "68"), ("AS", "2K"), ("KD", "AQ"), ("2C", "A3"), ("TC", "9J")]
)
def test_g4_a_card_fits_one_rank_up_or_down_in_any_suit(top, ranks):
    assert {card for card in DECK if fits(card, top)} == {r + s for r in ranks for s in "CDHS"}


def test_g4_legal_plays_are_face_up_cards_by_pile_then_center():
    table = position("""
        4C 8C | 6C | - | 6H QC / 4H
        5S | 7S
        4D | 5D | - | - /
    """)
    assert rules.legal_plays(table, 0) == [(0, 1, "8C"), (1, 0, "6C"), (1, 1, "6C")]
    assert rules.legal_plays(table, 1) == [(0, 0, "4D")]


def test_g4_a_play_turns_up_the_card_beneath():
    table = position("""
        4C 8C | 9C | - | - /
        5S | 7S
        KD | - | - | - /
    """)
    event = rules.play_card(table, 0, 0, Play(0, 1, "8C"))
    table.apply(event)
    assert event.revealed == "4C"
    assert table.rows[0] == [["4C"], ["9C"], [], []]
    assert table.centers == [["5S"], ["7S", "8C"]]
    assert rules.play_card(table, 0, 0, Play(1, 1, "9C")).revealed is None


def test_g5_recycling_turns_each_center_over_once_both_reserves_are_empty():
    table = position("""
        9C | - | - | - /
        2C 3C 4C | TD 5D
        9D | - | - | - /
    """)
    assert rules.must_recycle(table)
    table.apply(rules.recycle(table, 0))
    assert (table.reserves, table.centers) == ([["2C", "3C", "4C"], ["TD", "5D"]], [[], []])
    assert rules.call_spit(table, 0).cards == ("2C", "TD")


def test_g6_r3_the_loser_picks_up_reserve_own_center_other_center_then_row():
    table = position("""
        -     | - | -  | -  / AC 2C
        3C 4C | 5C 6C
        7C 8C | - | 9C | TC / JC QC
    """)
    assert (rules.is_out(table, 0), rules.is_out(table, 1)) == (True, False)
    event = rules.end_round(table, 0, winner=0)
    table.apply(event)
    assert (event.reason, event.cards) == ("out", (2, 10))
    assert [" ".join(deck) for deck in table.reserves] == ["AC 2C", "JC QC 5C 6C 3C 4C 7C 8C 9C TC"]


def test_g7_r1_without_a_reserve_both_play_on_the_one_center():
    table = dealt("AC 2C 3C 4C 5C 6C 7C 8C 9C TC", "AD 2D 3D 4D 5D 6D 7D 8D 9D TD JD")
    assert not rules.must_recycle(table)
    spit = rules.call_spit(table, 0)
    table.apply(spit)
    assert spit.cards == (None, "JD")
    assert rules.legal_plays(table, 0) == [(0, 1, "TC")]
    assert rules.legal_plays(table, 1) == [(0, 1, "TD")]
    assert not rules.is_legal(table, 0, Play(0, 0, "TC"))


@pytest.mark.parametrize(
    ("first", "round_number", "ending"),
    [
        (0, 1, (0, "no_cards")),
        (52, 100, (1, "no_cards")),
        (1, 99, None),
        (25, 100, (0, "round_limit")),
        (27, 100, (1, "round_limit")),
        (26, 100, (None, "round_limit")),
    ],
)
def test_g8_r6_a_game_ends_with_no_cards_or_after_round_100(first, round_number, ending):
    table = Table(reserves=[list(DECK[:first]), list(DECK[first:])], round=round_number)
    assert rules.end_game(table, 7) == (ending and GameEnded(0, 7, *ending, None))


def test_r2_a_short_layout_follows_the_same_order():
    table = dealt("AC 2C 3C 4C 5C 6C", "AD 2D")
    assert table.rows == [[["AC", "5C"], ["2C", "6C"], ["3C"], ["4C"]], [["AD"], ["2D"], [], []]]
    assert table.reserves == [[], []]


@pytest.mark.parametrize(
    ("centers", "reserve", "blocked"),
    [("2C 3C | KD", "-", True), ("8H 3C | KD", "-", False), ("2C 3C | KD", "QD", False)],
)
def test_r5_blocked_needs_empty_reserves_and_no_center_card_that_fits(centers, reserve, blocked):
    table = position(f"""
        4C 9C | - | - | - / {reserve.strip("-")}
        {centers}
        AD 6D | - | - | - /
    """)
    assert rules.is_blocked(table) is blocked


@pytest.mark.parametrize(
    "play",
    [Play(0, 0, "4C"), Play(0, 0, "8C"), Play(1, 1, "8C"), Play(2, 0, "5H"), Play(3, 0, "6C")],
)
def test_r7_only_a_face_up_row_card_that_fits_can_move(play):
    table = position("""
        4C 8C | - | 5H | KC / 6C
        5S | 7S
        KD | - | - | - /
    """)
    with pytest.raises(IllegalPlay, match=f"seat 0 can't play {play.card}"):
        rules.play_card(table, 0, 0, play)
