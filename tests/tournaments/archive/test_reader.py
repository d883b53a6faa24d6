import json
import random
import struct
import zipfile

import pytest

from tests.engine.games import KEY
from tests.tournaments.archive.forging import (
    ARCHIVE,
    FIXTURES,
    RECEIPT,
    Forgery,
    error_of,
    spit_verify,
    unzipped,
    verdict,
    zipped,
)
from tournaments.archive import check, pool
from tournaments.archive.writer import Member, stream_zip

FILES = unzipped(ARCHIVE)
LEDGER, GAME = "ledger.jsonl", "games/A-R1-1-game-0001.jsonl"


@pytest.mark.slow
@pytest.mark.parametrize("release", sorted(FIXTURES.glob("[0-9]*")), ids=lambda path: path.name)
def test_every_release_s_samples_verify(release):
    archive, receipt = ((release / name).read_bytes() for name in ("archive.zip", "receipt.json"))
    found = verdict(archive, "--key", KEY.public, "--rerun", receipt=receipt)
    assert (found["status"], found["seeds_proved"]) == ("finished", True)
    assert found["rerun"]["own_runtime"] == found["games"] > 0
    logs = [log.read_bytes() for log in release.glob("*.jsonl")]
    assert {verdict(log, "--key", KEY.public)["valid"] for log in logs} == {True}


@pytest.mark.parametrize(
    "sample", sorted(FIXTURES.glob("*/formats/*.zip")), ids=lambda path: "/".join(path.parts[-3::2])
)
def test_every_release_s_other_formats_verify(sample):
    found = verdict(sample.read_bytes(), "--key", KEY.public)
    assert (found["status"], found["seeds_proved"]) == ("finished", True)


def test_the_report_lists_standings_and_rulings():
    assert spit_verify(ARCHIVE).stdout.splitlines()[3:11] == [
        "Standings:",
        "  1. last (seed 4)",
        "  2. middle (seed 2)",
        "  3. first (seed 3)",
        "  4. Ёжик (seed 1)",
        "Rulings:",
        '  - Event 17: Ёжик (seed 1) was withdrawn: "It only crashes."',
        '  - Event 29: W1-1 was awarded to last (seed 4): "An appeal was upheld."',
    ]


def test_a_ledger_s_words_cannot_control_the_terminal():
    forgery = Forgery()
    forgery.ledger[0]["name"] = forgery.ledger[29]["reason"] = "a\x1b[2J\nValid\u202e"
    assert spit_verify(forgery.sealed()).stdout.count(r"a\x1b[2J\nValid\u202e") == 2


def each_log(change):
    return {name: change(data) if name.endswith("l") else data for name, data in FILES.items()}


def reordered(data):
    lines = (dict(reversed(json.loads(line).items())) for line in data.splitlines())
    return "\n".join(map(json.dumps, lines)).encode()


RESAVED = {
    "CRLF and BOM": {n: b"\xef\xbb\xbf" + d.replace(b"\n", b"\r\n") for n, d in FILES.items()},
    "CR": each_log(lambda data: data.replace(b"\n", b"\r")),
    "UTF-16": each_log(lambda data: data.decode().encode("utf-16")),
    "blank lines": each_log(lambda data: b"\n" + data.replace(b"\n", b"\n \n")),
    "reordered keys": each_log(reordered),
    "on a Mac": {
        "my cup/games/": b"",
        "my cup/games/.DS_Store": b"x",
        "__MACOSX/my cup/._ledger.jsonl": b"x",
        **{f"my cup/{name}": data for name, data in reversed(FILES.items())},
    },
    "backslashes": {f"кубок/{name}".replace("/", "\\"): data for name, data in FILES.items()},
}


@pytest.mark.parametrize("how", RESAVED)
def test_a_resaved_archive_gives_the_same_verdict(how):
    assert verdict(zipped(RESAVED[how])) == verdict(ARCHIVE)


def test_stored_and_zip64_archives_are_read(monkeypatch):
    assert error_of(zipped(FILES, zipfile.ZIP_STORED)) is None
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 10)
    data = b"".join(stream_zip(Member(name, [data], True) for name, data in FILES.items()))
    assert b"PK\x06\x06" in data
    assert (error_of(data), unzipped(data)) == (None, FILES)


def test_several_processes_give_the_same_verdicts(monkeypatch):
    monkeypatch.setattr(check, "_WORTH_A_POOL", 0)
    monkeypatch.setattr(pool, "_BATCH_BYTES", 30_000)
    for data in ARCHIVE, zipped(FILES | {"games/W1-1-game-0009.jsonl": FILES[GAME]}):
        assert verdict(data, "--workers=2") == verdict(data)


def test_other_files_and_withheld_bots_are_pointed_out():
    files = {name: data for name, data in FILES.items() if not name.startswith("bots/")}
    assert verdict(zipped(files | {"notes.txt": b"hi"}))["not_proved"][-2:] == [
        "That the promise to publish was kept: the archive lacks 4 bots.",
        "Anything about 1 other file in the zip.",
    ]


def understated(data):
    """The directory's first file claims to hold a thousand bytes."""
    at = data.index(b"PK\x01\x02") + 24
    return data[:at] + struct.pack("<L", 1000) + data[at + 4 :]


def noise(size):
    return random.Random(0).randbytes(size // 2).hex().encode()


BOMB = b"\n" * (4 << 20)
REFUSED = {
    "cut short": (lambda: ARCHIVE[:-30], "the zip is cut short"),
    "only a signature": (lambda: b"PK\x03\x04", "the zip is cut short"),
    "empty": (lambda: zipped({}), "it has no ledger.jsonl"),
    "two ledgers": (lambda: zipped({LEDGER: b"", f"a/{LEDGER}": b""}), "more than one"),
    "no events": (lambda: zipped({LEDGER: b""}), "ledger.jsonl: the file holds no events"),
    "a cut ledger": (lambda: zipped({LEDGER: FILES[LEDGER][:-300]}), "the line is cut short"),
    "a cut game": (lambda: zipped(FILES | {GAME: FILES[GAME][:99]}), f"{GAME}, line 1"),
    "a huge line": (lambda: zipped({LEDGER: noise(2 << 20)}), "longer than 1 MiB"),
    "a ledger bomb": (lambda: zipped({LEDGER: BOMB}), "would expand to 4,194,304"),
    "a game bomb": (lambda: zipped(FILES | {GAME: BOMB}), "would expand to 4,194,304"),
    "a lying bomb": (lambda: understated(zipped({LEDGER: BOMB})), "expands past the 1,000 bytes"),
    "another method": (lambda: zipped({LEDGER: b"x"}, zipfile.ZIP_BZIP2), "other than Deflate"),
    "two names": (lambda: ARCHIVE.replace(b"ledger", b"lodger", 1), "has two names"),
    "a game outside": (lambda: zipped({f"a/{LEDGER}": FILES[LEDGER], GAME: b""}), "no such game"),
}


@pytest.mark.parametrize("what", REFUSED)
def test_a_bad_zip_is_refused(what):
    make, reason = REFUSED[what]
    assert reason in error_of(make())


def mutated(data, rng):
    data = bytearray(data)
    at = rng.choice([rng.randrange(len(data)), len(data) - 1 - rng.randrange(min(700, len(data)))])
    data[at : at + rng.choice([0, 1, 4, 40])] = rng.choice([b"", b"\xff" * 4, rng.randbytes(1)])
    return bytes(data)


@pytest.fixture(scope="module")
def small():
    """The sample's first match, which forfeits make short."""
    forgery = Forgery()
    del forgery.ledger[12:]
    forgery.files = {name: data for name, data in FILES.items() if "A-R1-1" in name}
    return forgery.sealed()


@pytest.mark.slow
def test_fuzzed_bytes_never_raise_or_change_a_valid_verdict(small):
    rng, sound, files = random.Random(6), verdict(small, receipt=RECEIPT), unzipped(small)
    for _ in range(70):
        for data, receipt in [
            (mutated(small, rng), RECEIPT),
            (zipped(files | {LEDGER: mutated(files[LEDGER], rng)}), RECEIPT),
            (small, mutated(RECEIPT, rng)),
        ]:
            found = verdict(data, receipt=receipt)
            assert not found["valid"] or found["head"] == sound["head"]


VALUES = [None, True, -1, 0, 1, 3, 2**53 - 1, "", "NaN", "1e999999999", "swiss", [], [None] * 2, {}]


@pytest.mark.slow
def test_fuzzed_and_resealed_ledgers_never_raise():
    rng, kinds = random.Random(6), set()
    for _ in range(120):
        forgery = Forgery()
        forgery.files = {}
        holder, key = forgery.ledger, rng.randrange(len(forgery.ledger))
        while (
            isinstance(value := holder[key], dict | list)
            and value
            and (holder is forgery.ledger or rng.random() < 0.8)
        ):
            keys = list(value) if isinstance(value, dict) else range(len(value))
            holder, key = value, rng.choice(keys)
        holder[key] = rng.choice(VALUES)
        kinds.add(verdict(forgery.sealed())["failure"]["kind"])
    assert kinds >= {"malformed", "illegal", "mismatch"}
