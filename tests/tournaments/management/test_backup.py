"""Its refusals. tests/faults/ restores what it writes."""

from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from tournaments.management.commands import backup


@pytest.mark.parametrize(
    ("vendor", "database", "folder", "message"),
    [
        ("postgresql", "spit", "new", "Back it up with pg_dump"),
        ("sqlite", "missing", "new", "There is no database"),
        ("sqlite", "junk", ".", "exists already"),
        ("sqlite", "junk", "new", "file is not a database"),
    ],
)
def test_a_refusal_leaves_nothing(tmp_path, monkeypatch, vendor, database, folder, message):
    (tmp_path / "junk").write_text("junk" * 100)
    connection = SimpleNamespace(vendor=vendor, settings_dict={"NAME": tmp_path / database})
    monkeypatch.setattr(backup, "connection", connection)
    with pytest.raises(CommandError, match=message):
        call_command("backup", tmp_path / folder)
    assert [path.name for path in tmp_path.iterdir()] == ["junk"]
