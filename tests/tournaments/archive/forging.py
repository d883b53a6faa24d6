"""An organizer who has the signing key, and a user who runs `spit verify`."""

import json
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from click.testing import CliRunner

from tests.engine.games import KEY, bodies, chained, compact, records
from tournaments.archive import layout
from tournaments.cli import main

FIXTURES = Path(__file__).parents[2] / "fixtures"
SAMPLE = FIXTURES / "0.1.0"
ARCHIVE, RECEIPT = (SAMPLE / "archive.zip").read_bytes(), (SAMPLE / "receipt.json").read_bytes()


def unzipped(data):
    with ZipFile(BytesIO(data)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(buffer := BytesIO(), "w", method, compresslevel=1) as archive:
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content)
    return buffer.getvalue()


def spit_verify(data, *args, **files):
    """Each keyword is an option that takes a file, with that file's content or a list of them."""
    with TemporaryDirectory() as name:
        (source := Path(name, "given")).write_bytes(data)
        for option, contents in files.items():
            for index, content in enumerate(contents if isinstance(contents, list) else [contents]):
                path = Path(name, f"{option}{index}")
                path.write_bytes(content if isinstance(content, bytes) else compact(content))
                args += (f"--{option}={path}",)
        command = ["verify", str(source), "--workers=1", *args]
        return CliRunner().invoke(main, command, catch_exceptions=False)


def verdict(data, *args, **files):
    result = spit_verify(data, "--json", *args, **files)
    document = json.loads(result.stdout)
    assert result.exit_code == (0 if document["valid"] else 1)
    return document


def error_of(data, *args, **files):
    return verdict(data, *args, **files).get("error")


class Forgery:
    """An archive to edit as plain values. `sealed` chains and signs all of it again."""

    def __init__(self, data=ARCHIVE, key=KEY):
        self.key, self.files = key, unzipped(data)
        self.ledger = self._events(layout.LEDGER)
        self._edited = {}

    def _events(self, name):
        return [json.loads(body) for body in bodies(records(self.files[name]))]

    def event(self, kind, index=0):
        return [event for event in self.ledger if event["type"] == kind][index]

    def closing(self, match):
        return next(e for e in self.ledger if e["type"] == "match_finished" and e["match"] == match)

    def insert(self, seq, **fields):
        self.ledger.insert(seq, {"time": self.ledger[0]["time"], **fields})

    def game(self, match, number):
        if (match, number) not in self._edited:
            self._edited[match, number] = self._events(layout.game_name(match, number))
        return self._edited[match, number]

    def sealed(self, renumber=True):
        for (match, number), events in self._edited.items():
            log = self.files[layout.game_name(match, number)] = chained(bodies(events), self.key)
            self.closing(match)["games"][number - 1] = records(log)[-1]["head"]
        head, lines = bytes(32), []
        for seq, event in enumerate(self.ledger):
            event = event | {"seq": seq} if renumber else event
            head = sha256(head + compact(event)).digest()
            lines.append(compact(event | {"hash": head.hex()}) + b"\n")
            lines.append(self.key.seal("spit-ledger-1", head.hex()).line())
        return zipped(self.files | {layout.LEDGER: b"".join(lines)})
