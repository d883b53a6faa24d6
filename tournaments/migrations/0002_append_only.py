"""Triggers that keep events, seals and bot versions as they were written.

SQLite drops a table's triggers when a migration remakes the table. A later migration that alters
one of these tables must make its triggers again.
"""

from collections.abc import Iterator

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

#: Each table's columns that can't be updated. None means all of them.
FIXED = {
    "tournaments_gameevent": None,
    "tournaments_ledgerevent": None,
    "tournaments_game": ["id", "match_id", "number", "head", "key", "signature"],
    "tournaments_botversion": ["id", "uid", "bot_id", "number", "sha256", "size"],
}

REFUSE = """
CREATE FUNCTION tournaments_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || ' is append-only';
END $$
"""


def _changed(columns: list[str] | None, differs: str) -> str:
    tests = " OR ".join(f'OLD."{name}" {differs} NEW."{name}"' for name in columns or [])
    return f"WHEN ({tests})" if tests else ""


def _postgresql() -> Iterator[str]:
    yield REFUSE
    refuse = "EXECUTE FUNCTION tournaments_refuse()"
    for table, columns in FIXED.items():
        when = _changed(columns, "IS DISTINCT FROM")
        yield f"CREATE TRIGGER no_update BEFORE UPDATE ON {table} FOR EACH ROW {when} {refuse}"
        yield f"CREATE TRIGGER no_delete BEFORE DELETE ON {table} FOR EACH ROW {refuse}"
        yield f"CREATE TRIGGER no_truncate BEFORE TRUNCATE ON {table} {refuse}"


def _sqlite() -> Iterator[str]:
    for table, columns in FIXED.items():
        refuse = f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
        when = _changed(columns, "IS NOT")
        yield f"CREATE TRIGGER {table}_no_update BEFORE UPDATE ON {table} {when} {refuse}"
        yield f"CREATE TRIGGER {table}_no_delete BEFORE DELETE ON {table} {refuse}"


def create(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in _postgresql() if editor.connection.vendor == "postgresql" else _sqlite():
        editor.execute(statement)


def drop(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        editor.execute("DROP FUNCTION tournaments_refuse CASCADE")
        return
    for table in FIXED:
        editor.execute(f"DROP TRIGGER {table}_no_update")
        editor.execute(f"DROP TRIGGER {table}_no_delete")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]
    operations = [migrations.RunPython(create, drop)]
