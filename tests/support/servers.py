"""Throwaway PostgreSQL and Redis servers, on free loopback ports.

`python -m tests.support.servers COMMAND...` runs a command with DATABASE_URL naming a new server.
"""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest
import redis

from tests.support.waiting import wait_until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def postgres_programs():
    """The folder of PostgreSQL's programs: by PATH, or else Debian's newest."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    found = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    if newest := max(found, key=lambda path: float(path.parts[-3]), default=None):
        return newest.parent
    return pytest.skip("needs PostgreSQL's server (initdb)")


class _Server:
    """Runs for the length of a `with` block, and can be stopped and started on the same port."""

    account = None

    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="spit-server-")), free_port()
        self.process = None
        try:
            self._create()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        if self.process:
            self.process.send_signal(signal.SIGCONT)
            self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = self._spawn(self._command(), stdout=log, stderr=log)
        wait_until(self._is_up)

    def crash(self):
        self.process.send_signal(self.crash_signal)
        self.process.wait()

    def _create(self):
        pass

    def _is_up(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        with suppress(psycopg.OperationalError, redis.ConnectionError), self.connect():
            return True
        return False

    def _spawn(self, command, **options):
        if self.account:
            options |= {"user": self.account.pw_uid, "group": self.account.pw_gid}
        return subprocess.Popen(command, cwd=self.folder, stdin=subprocess.DEVNULL, **options)


class Postgres(_Server):
    #: Ends every session at once, and leaves the next start to recover from the log.
    crash_signal = signal.SIGQUIT

    def __init__(self):
        self.programs = postgres_programs()
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self.account = pwd.getpwnam("nobody")

    def url(self, database="postgres"):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def connect(self):
        return psycopg.connect(self.url(), autocommit=True)

    def _create(self):
        if self.account:
            os.chown(self.folder, self.account.pw_uid, self.account.pw_gid)
        options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale"]
        command = [self.programs / "initdb", *options, "--no-sync", "data"]
        initdb = self._spawn(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        output = initdb.communicate()[0]
        assert initdb.returncode == 0, output

    def _command(self):
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [self.programs / "postgres", "-D", "data", *address, "-c", "fsync=off"]


class Redis(_Server):
    crash_signal = signal.SIGKILL

    def __init__(self):
        self.program = shutil.which("redis-server") or pytest.skip("needs redis-server")

    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def connect(self):
        return redis.Redis("127.0.0.1", self.port, single_connection_client=True, retry=None)

    def _command(self):
        return [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Postgres() as server:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": server.url()}))
