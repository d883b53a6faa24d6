from tournaments.pages.error_bars import Scale


def test_bars_share_a_scale_that_spans_every_interval():
    scale = Scale([(1600, 100), (1400, 100), (None, None)])
    assert scale.bar(1600, 100) == ("1600", "100", "50.0%", "75.0%", "100.0%")
    assert scale.bar(None, None) is None
