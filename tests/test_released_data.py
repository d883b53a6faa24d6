"""What users stored with each release must open whole in this one."""

import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection

from tests.support.arena import PASSWORD
from tests.support.databases import audit, connected_to
from tournaments.models import Game, Tournament
from tournaments.services.people import accounts, managers

RELEASES = sorted(path for path in Path(__file__).with_name("fixtures").glob("*.*.*"))


def row_counts(database):
    with closing(sqlite3.connect(database)) as stored:
        tables = stored.execute(
            "SELECT name FROM sqlite_master WHERE type IN ('table', 'view')"
        ).fetchall()
        return {t: stored.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for (t,) in tables}


def statuses(database):
    with closing(sqlite3.connect(database)) as stored:
        return dict(stored.execute("SELECT slug, status FROM tournaments_tournament"))


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_its_data_folder_migrates_and_audits_clean(
    release, tmp_path, settings, client, django_db_blocker
):
    with ZipFile(release / "data.zip") as zipped:
        zipped.extractall(tmp_path)
    settings.SPIT_SIGNING_KEY = (tmp_path / "signing-key").read_text()
    before = row_counts(database := tmp_path / "spit.sqlite3")
    tournaments = statuses(database)

    with django_db_blocker.unblock(), connected_to(f"sqlite:///{database}"):
        call_command("migrate", verbosity=0)

        after = row_counts(database)
        assert [table for table in before if after.get(table, 0) < before[table]] == []
        report = audit()
        assert (report["valid"], report["problems"]) == (True, [])
        games = before["tournaments_game"] + before.get("tournaments_visitorgame", 0)
        assert report["games"] == games > 0
        assert dict(Tournament.objects.values_list("slug", "status")) == tournaments
        assert set(tournaments.values()) == {"finished", "open", "running"}
        public = [f"/tournaments/{slug}/" for slug in tournaments if slug != "class-cup"]
        for path in [*public, f"/games/{Game.objects.first().pk}/"]:
            assert client.get(path).status_code == 200
        (manager,) = managers.managers()
        assert manager == accounts.organizers().earliest("pk")
        login = {"username": "ada", "password": PASSWORD}
        assert "token" in client.post("/api/v1/tokens/", login).json()
        # SQLite loses a table's triggers when a migration remakes it.
        with pytest.raises(IntegrityError, match="append-only"):
            connection.cursor().execute(f"DELETE FROM {Game._meta.db_table}")
