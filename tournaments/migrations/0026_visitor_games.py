"""People's games against bots. A migration that remakes their tables must remake the triggers."""

import uuid
from collections.abc import Iterator

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import tournaments.packing.fields

GAMES, BATCHES = "tournaments_visitorgame", "tournaments_visitorbatch"
IN_PLAY = f"EXISTS (SELECT 1 FROM {GAMES} WHERE id = OLD.game_id AND length(head) = 0)"
TAKEN = (
    f"EXISTS (SELECT 1 FROM {BATCHES} WHERE game_id = NEW.game_id AND first_seq = NEW.first_seq)"
)

# A trigger's own condition can't hold a query here.
KEEP_IN_PLAY = f"""
CREATE FUNCTION tournaments_keep_in_play() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF {IN_PLAY} THEN
        RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || ' is append-only';
    END IF;
    RETURN OLD;
END $$
"""


def _postgresql() -> Iterator[str]:
    yield KEEP_IN_PLAY
    for table, name, when, function in [
        (GAMES, "update", "WHEN (length(OLD.head) > 0)", "refuse"),
        (BATCHES, "update", "", "refuse"),
        (BATCHES, "delete", "", "keep_in_play"),
    ]:
        yield (
            f"CREATE TRIGGER no_{name} BEFORE {name} ON {table} FOR EACH ROW {when} "
            f"EXECUTE FUNCTION tournaments_{function}()"
        )


def _sqlite() -> Iterator[str]:
    for table, name, change, condition in [
        (GAMES, "update", "UPDATE", "length(OLD.head) > 0"),
        (GAMES, "replace", "INSERT", f"EXISTS (SELECT 1 FROM {GAMES} WHERE id = NEW.id)"),
        (BATCHES, "update", "UPDATE", "1"),
        (BATCHES, "delete", "DELETE", IN_PLAY),
        (BATCHES, "replace", "INSERT", TAKEN),
    ]:
        yield (
            f"CREATE TRIGGER {table}_no_{name} BEFORE {change} ON {table} WHEN {condition} "
            f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
        )


def guard(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in _sqlite() if editor.connection.vendor == "sqlite" else _postgresql():
        editor.execute(statement)


def unguard(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """The other triggers go with their tables."""
    if editor.connection.vendor == "postgresql":
        editor.execute("DROP FUNCTION tournaments_keep_in_play CASCADE")


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0025_held_results"),
    ]

    operations = [
        migrations.CreateModel(
            name="VisitorGame",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("started", models.BigIntegerField(db_index=True)),
                ("expires", models.BigIntegerField(db_index=True, null=True)),
                ("visitor", models.CharField(max_length=64)),
                ("address", models.CharField(blank=True, max_length=64)),
                ("event_count", models.PositiveIntegerField(default=0)),
                ("packed", models.BinaryField(default=b"")),
                ("head", tournaments.packing.fields.HexField(default="")),
                ("key", tournaments.packing.fields.HexField(default="")),
                ("signature", tournaments.packing.fields.HexField(default="")),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.botversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="VisitorBatch",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "game",
                        "first_seq",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("first_seq", models.IntegerField()),
                ("bodies", models.BinaryField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="batches",
                        to="tournaments.visitorgame",
                    ),
                ),
            ],
        ),
        migrations.RunPython(guard, unguard),
    ]
