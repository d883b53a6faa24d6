"""Faults in mid-tournament under `spit serve`, on SQLite."""

import signal
import stat

import pytest

from tests.faults.site import follow_guide, heads
from tests.support import commands
from tests.support.databases import connected_to
from tournaments.models import Game


def test_all_of_spit_serve_is_killed_and_its_backup_is_restored(one_machine, start_spit, tmp_path):
    site, trap = one_machine, one_machine.start_trapped()
    environment = site.environment | {"BACKUPS": str(tmp_path / "backups")}
    first = start_spit("serve", "--port=0", env=environment)
    trap.wait()
    stored = Game.objects.count()
    follow_guide("Back up SQLite", tmp_path / "checkout", environment)
    first.send_signal(signal.SIGKILL)
    commands.finish(first)  # Returns only when all its processes have died.
    trap.open()
    assert Game.objects.count() == stored

    second = commands.Site(start_spit("serve", "--port=0", env=environment))
    site.assert_unharmed(trap.tournament)
    assert second.stop().returncode == 0

    [backup], restored = (tmp_path / "backups").iterdir(), tmp_path / "restored"
    assert {stat.S_IMODE(path.stat().st_mode) for path in backup.iterdir()} == {0o600}
    environment |= {"BACKUP": str(backup), "SPIT_DATA_DIR": str(restored)}
    output = follow_guide("Restore SQLite", tmp_path / "checkout", environment)
    assert output.endswith(f"Valid: checked {stored} games.\n")
    with pytest.raises(AssertionError, match="mkdir"):
        follow_guide("Restore SQLite", tmp_path / "checkout", environment)
    assert (restored / "signing-key").read_text() == (tmp_path / "data/signing-key").read_text()
    with connected_to(f"sqlite:///{restored}/spit.sqlite3"):
        assert 0 < len(heads(trap.tournament)) < len(site.undisturbed)
        site.arena.work()
        site.assert_unharmed(trap.tournament)
