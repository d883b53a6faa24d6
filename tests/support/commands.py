"""The `spit` command as a real process."""

import os
import re
import signal
from subprocess import PIPE, CompletedProcess

import pytest


@pytest.fixture
def own_folder(tmp_path):
    """The environment of the default set-up, with an empty data folder."""
    return os.environ | {"SPIT_DATA_DIR": str(tmp_path / "spit data"), "DATABASE_URL": ""}


@pytest.fixture
def start_spit(spawn, tmp_path):
    def start_spit(*args, env):
        command = ("-P", "-m", "tournaments.cli", *args)
        return spawn(*command, env=env, cwd=tmp_path, stdout=PIPE, stderr=PIPE)

    return start_spit


def finish(process):
    """Wait for the process and for its children, which hold its standard error."""
    output = process.communicate(timeout=240)
    return CompletedProcess(process.args, process.returncode, *output)


class Site:
    """A running `spit serve` or `spit demo`, and what it printed on starting."""

    def __init__(self, process):
        self.process = process
        banner = ""
        while not banner.endswith("Press Ctrl-C to stop.\n"):
            line = process.stdout.readline()
            assert line, finish(process).stderr
            banner += line
        self.address = re.search(r"running at (\S+)/", banner)[1]
        self.facts = dict(re.findall(r"^  (.+?): +(.+)$", banner, re.MULTILINE))

    def stop(self, number=signal.SIGINT):
        self.process.send_signal(number)
        return finish(self.process)
