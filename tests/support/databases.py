"""Working on a database other than the tests' own."""

import json
from contextlib import contextmanager

from click.testing import CliRunner
from django.contrib.contenttypes.models import ContentType
from django.db import connections

from tournaments.cli import main
from tournaments.config.settings.database import database_at


@contextmanager
def connected_to(url):
    """The ORM uses this database, in place of the tests' own."""
    usual, usual_settings = connections["default"], connections.settings["default"]
    connections.settings.update(connections.configure_settings({"default": database_at(url)}))
    connections["default"] = connections.create_connection("default")
    ContentType.objects.clear_cache()
    try:
        yield
    finally:
        connections["default"].close()
        connections["default"], connections.settings["default"] = usual, usual_settings
        ContentType.objects.clear_cache()


def audit(*slugs):
    done = CliRunner().invoke(main, ["audit", "--json", "--workers=1", *slugs])
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)
