from tournaments.pages.bracket import Drawing


def drawn(tournament):
    slots = tournament.load_format().layout()
    sections = Drawing(slots, tournament.entries.all(), tournament.matches.all()).sections()
    boxes = [box for section in sections for column in section.columns for box in column.boxes]
    return {box.key: box for box in boxes}


def sides(box):
    return [side.entry.seed if side.entry else side.placeholder for side in box.sides]


def test_byes_move_on_and_coming_matches_name_their_feeders(arena):
    boxes = drawn(arena.started(5, third_place=True))
    assert {key: (box.number, box.feeders, sides(box)) for key, box in boxes.items()} == {
        "W1-1": (None, 0, [1, "Bye"]),
        "W1-2": (1, 0, [4, 5]),
        "W1-3": (None, 0, [2, "Bye"]),
        "W1-4": (None, 0, [3, "Bye"]),
        "W2-1": (2, 2, [1, "Winner of match 1"]),
        "W2-2": (3, 2, [2, 3]),
        "W3-1": (4, 2, ["Winner of match 2", "Winner of match 3"]),
        "P3": (5, 0, ["Loser of match 2", "Loser of match 3"]),
    }
    assert [key for key, box in boxes.items() if box.match] == ["W1-2"]


def test_a_tie_goes_to_the_better_seed(arena):
    (box,) = drawn(arena.finished([arena.version(), arena.version()])).values()
    assert [(side.wins, side.result) for side in box.sides] == [(11, "won"), (11, "lost")]
