"""The real settings, on a throwaway data folder that child processes inherit."""

import atexit
import os
import shutil
import tempfile
from secrets import token_hex

for _name in [name for name in os.environ if name.startswith("SPIT_")]:
    if _name != "SPIT_CACHE_DIR":
        del os.environ[_name]

os.environ["SPIT_DATA_DIR"] = tempfile.mkdtemp(prefix="spit-tests-")
atexit.register(shutil.rmtree, os.environ["SPIT_DATA_DIR"], ignore_errors=True)
# Celery would prefer this variable to the in-memory broker below.
os.environ.pop("CELERY_BROKER_URL", None)
if os.environ.get("DATABASE_URL"):
    os.environ.update(SPIT_SECRET_KEY=token_hex(32), SPIT_SIGNING_KEY=token_hex(32))

from tournaments.config.settings import *  # noqa: E402, F403
from tournaments.config.settings import DATABASES, SPIT_DATA_DIR  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, since a worker process can't share a database that is in memory.
    DATABASES["default"]["TEST"] = {"NAME": str(SPIT_DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
DATABASES["default"]["CONN_MAX_AGE"] = 0

CELERY_BROKER_URL = "memory://"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client lists all the static files first.
WHITENOISE_AUTOREFRESH = True
