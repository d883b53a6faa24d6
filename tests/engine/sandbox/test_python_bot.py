import re
from pathlib import Path

import pytest

from engine.limits import Limits
from engine.sandbox.guest.modules import AVAILABLE
from engine.table import replay
from tests.engine.sandbox.bots import FIRST, bot, doing, game, games

GREETER = "größe = 'é'\nprint(größe)\ndef play(view):\n    return view.legal[0]\n"


@pytest.mark.parametrize(
    "content",
    [
        GREETER.encode(),
        GREETER.encode("utf-8-sig"),
        GREETER.encode("utf-16"),
        GREETER.replace("\n", "\r\n").encode(),
        GREETER.replace("\n", "\r").encode(),
        GREETER.rstrip().encode(),
        f"#!/usr/bin/env python\n# -*- coding: latin-1 -*-\n{GREETER}".encode("latin-1"),
        f"# größe, coding: cp1252\r\n{GREETER}".encode("cp1252"),
    ],
)
def test_source_works_as_people_save_it(content):
    report = game(bot(content, "größe")).reports[0]
    assert (report.load_prints, report.error) == ("é\n", "")


def test_a_traceback_has_only_the_bots_own_lines():
    source = "import random\n\x0c\ndef pick():\n    random.choice([])\ndef play(view):\n    pick()"
    lines = game(bot(source.encode())).reports[0].error.splitlines()
    assert [line for line in lines if "^" not in line] == [
        "Traceback (most recent call last):",
        '  File "bot.py", line 6, in play',
        "    pick()",
        '  File "bot.py", line 4, in pick',
        "    random.choice([])",
        "IndexError: Cannot choose from an empty sequence",
    ]


def test_prints_belong_to_the_decision_that_made_them():
    played = game(doing("import sys; print(*view.centers, end='', file=sys.stderr)"))
    report = played.reports[0]
    assert len(report.decisions) > 5
    for decision in report.decisions:
        centers = replay(played.events, decision.seq).centers
        assert decision.prints == " ".join(pile[-1] if pile else "None" for pile in centers)
    assert report.max_fuel == max(decision.fuel for decision in report.decisions)


def test_prints_survive_running_out_of_fuel():
    report = game(doing("print('got here')\nwhile True: pass")).reports[0]
    assert (report.prints, report.max_fuel) == ("got here\n", 10**8)


def test_prints_that_exactly_fill_the_limit_are_not_cut():
    printer = bot(b"print('abc')\n" + FIRST.content.partition(b"\n")[2])
    reports = [game(printer, limits=Limits(print_bytes=n)).reports[0] for n in (4, 3)]
    assert [(r.prints, r.prints_cut) for r in reports] == [("abc\n", False), ("abc", True)]


def test_globals_last_for_one_game():
    counter = bot("n = 0\ndef play(view):\n global n; n += 1; print(n); return view.legal[0]")
    for played in games(counter, counter, [1, 3]):
        for report in played.reports:
            assert report.prints.split() == [str(n + 1) for n in range(len(report.decisions))]


def test_a_bot_may_reorder_the_legal_plays_or_answer_with_a_plain_tuple():
    reverser = doing("view.legal.reverse(); return tuple(view.legal[-1])")
    assert game(reverser).events[1:] == game(FIRST).events[1:]


def test_a_main_block_does_not_run():
    source = FIRST.content + b"if __name__ == '__main__':\n    raise SystemExit\n"
    assert game(bot(source)).ending.fault is None


def test_a_deadline_on_the_clock_is_a_budget_of_fuel():
    waiter = doing("import time; end = time.time() + 0.02\nwhile time.time() < end: pass")
    for decision in game(waiter).reports[0].decisions:
        assert 2_000_000 < decision.fuel < 2_600_000


def test_the_available_modules_work_with_what_they_import_lazily():
    source = f"""
        from __future__ import annotations
        import {", ".join(AVAILABLE)}
        @dataclasses.dataclass(order=True)
        class Point:
            x: int
        down = functools.cache(lambda n: n and down(n - 1))
        random.seed("text")
        print(
            down(400), pickle.loads(pickle.dumps(Point(1))), copy.deepcopy(Point(2)),
            typing.get_type_hints(Point), collections.Counter("aab").most_common(1),
            datetime.datetime.strptime("2020", "%Y").year, re.sub(r"\\N{{EM DASH}}", "-", "—"),
            statistics.mean([fractions.Fraction(1, 2)]), decimal.Decimal(1) / 4,
            "é".encode("cp1252"), hashlib.sha256().hexdigest()[:4], pprint.pformat([1]),
            zlib.decompress(zlib.compress(b"z")), string.Template("$a").substitute(a=1),
        )
        logging.warning("logged")
        def play(view): return view.legal[0]
    """
    report = game(bot(source)).reports[0]
    assert report.error == ""
    assert report.load_prints == (
        "0 Point(x=1) Point(x=2) {'x': <class 'int'>} [('a', 2)] 2020 - 1/2 0.25 b'\\xe9' e3b0 [1] "
        "b'z' 1\nWARNING:root:logged\n"
    )


def test_the_reference_lists_the_available_modules():
    page = (Path(__file__).parents[3] / "docs/bots.md").read_text()
    listed = re.search(r"`__future__`.*?\n\n", page, re.DOTALL)[0]
    assert re.findall(r"`(\w+)`", listed) == AVAILABLE
