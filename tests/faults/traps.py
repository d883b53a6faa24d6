"""Stops a tournament at a known place, so that a fault strikes there however busy the machine is.

The place is the worst one: a job's games are written, and not yet committed.
"""

from pathlib import Path

from tests.support.waiting import wait_until

ROUND = 2


def environment(folder):
    return {"TRAPS": str(folder), "PYTHONPATH": str(Path(__file__).with_name("planted"))}


class Trap:
    """Every process that comes to the second tournament round will `hold`, `raise` or `die`."""

    def __init__(self, folder, tournament, action):
        self.tournament = tournament
        self._file = folder / f"{tournament.slug}.{ROUND}"
        self._file.write_text(action)

    def caught(self):
        return [int(path.suffix[1:]) for path in self._file.parent.glob(f"{self._file.name}.*")]

    def wait(self):
        """The first process that it catches, once that is sure to be in mid-tournament."""
        pid = wait_until(self.caught)[0]
        self.tournament.refresh_from_db()
        assert (self.tournament.status, self.tournament.round) == ("running", ROUND)
        return pid

    def open(self):
        self._file.unlink()
