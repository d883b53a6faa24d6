from tournaments.pages.replay.pictures import pictures


def test_each_picture_shows_what_its_caption_says():
    layout, race, short_handed = pictures().values()
    for seat in layout.seats:
        assert (seat.reserve, [len(pile.hidden) + 1 for pile in seat.row]) == (16, [4, 3, 2, 1])
    outlined = [pile.top.name for seat in race.seats for pile in seat.row if pile.fits]
    assert outlined == race.plays == ["A♦\ufe0e", "A♠\ufe0e", "A♥\ufe0e"]
    assert [seat.reserve for seat in short_handed.seats] == [32, 0]
    assert [pile.top is None for pile in short_handed.centers] == [False, True]
