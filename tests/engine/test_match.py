from hashlib import sha256

from engine import match


def test_each_deal_is_two_games_with_the_seats_swapped():
    games = 1, 2, 3, 4
    assert [match.deal_of(game) for game in games] == [1, 1, 2, 2]
    assert [match.mirror_of(game) for game in games] == [2, 1, 4, 3]
    assert ["".join(match.seated(("a", "b"), game)) for game in games] == ["ab", "ba", "ab", "ba"]
    assert [match.side_of(0, game) for game in games] == [0, 1, 0, 1]
    assert match.games_of(2) == (3, 4)


def test_both_games_of_a_deal_share_a_seed():
    expected = sha256(b"abc:deal:2").hexdigest()
    assert [match.game_seed("abc", game) for game in (3, 4)] == [expected, expected]
