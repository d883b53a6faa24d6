import os
import signal

from hypothesis import settings

pytest_plugins = [
    "tests.support.arena",
    "tests.support.commands",
    "tests.support.processes",
    "tests.support.receivers",
    "tests.support.suite",
    "tests.support.toolchains",
    "tests.support.visitors",
]

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

# Under `make test &` Ctrl-C is ignored, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# This process has loaded the tests' settings by now. Its children get the real ones.
os.environ["DJANGO_SETTINGS_MODULE"] = "tournaments.config.settings"
# There are hundreds of them, and each would compile the whole project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
