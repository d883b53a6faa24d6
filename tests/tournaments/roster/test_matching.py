import pytest

from tournaments.roster.matching import Matcher

CLASS = [
    ("Ada Lovelace", "ada.lovelace", "al1815@example.org"),
    ("Grace Brewster Hopper", "grace.brewster.hopper", "grace@example.org"),
    ("José Müller", "jose.muller", ""),
    ("Иван Петров", "ivan.petrov", ""),
    ("Ann Lee", "ann.lee", ""),
    ("Ann Lee Smith", "ann.lee.smith", ""),
    ("Team 1", "team.1", ""),
    ("Team 12", "team.12", ""),
]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("ada_lovelace.py", {"Ada Lovelace"}),
        ("AdaLovelace2.PY", {"Ada Lovelace"}),
        ("Lovelace, Ada (1).py", {"Ada Lovelace"}),
        ("lovelaceada_LATE_4417_90210_bot-1.py", {"Ada Lovelace"}),
        ("Ada Lovelace_4417_assignsubmission_file_/bot.py", {"Ada Lovelace"}),
        ("Spit_al1815_attempt_2026-10-01-09-30-00_bot.py", {"Ada Lovelace"}),
        ("bot - Grace Hopper.py", {"Grace Brewster Hopper"}),
        ("class/hopper_bot_v2.py", {"Grace Brewster Hopper"}),
        ("jose_mueller.py", {"José Müller"}),
        ("Jose\u0301 Mu\u0308ller.wasm", {"José Müller"}),
        ("Петров Иван.py", {"Иван Петров"}),
        ("ann_lee.py", {"Ann Lee"}),
        ("ann_lee_smith.py", {"Ann Lee Smith"}),
        ("team12.py", {"Team 12"}),
        ("team01_2.py", {"Team 1"}),
        ("ann.py", {"Ann Lee", "Ann Lee Smith"}),
        ("Ada Lovelace/ivan_petrov.py", {"Ada Lovelace", "Иван Петров"}),
        ("grace_kelly.py", set()),
        ("joann_leeds.py", set()),
        ("bot.py", set()),
    ],
)
def test_whom_a_path_means(path, expected):
    matcher = Matcher()
    for name, username, email in CLASS:
        matcher.add(name, name, username, email)
    assert matcher.match(path) == expected
