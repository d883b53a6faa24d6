"""The two secrets: from the environment, or else generated once into the data folder."""

import re
from secrets import token_hex

from django.core.exceptions import ImproperlyConfigured

from tournaments.config.secret_files import read_or_create
from tournaments.config.settings.environment import data_dir, text


def _secret(name: str, filename: str) -> str:
    if value := text(name):
        return value
    if text("DATABASE_URL"):
        # Machines that share a database must share the secrets too.
        raise ImproperlyConfigured(
            f"DATABASE_URL is set, so {name} must be set too. "
            "Make one with: python3 -c 'import secrets; print(secrets.token_hex(32))'"
        )
    return read_or_create(data_dir() / filename, token_hex(32))


SECRET_KEY = _secret("SPIT_SECRET_KEY", "secret-key")
SPIT_SIGNING_KEY = _secret("SPIT_SIGNING_KEY", "signing-key").lower()

if not re.fullmatch("[0-9a-f]{64}", SPIT_SIGNING_KEY):
    raise ImproperlyConfigured(
        "The signing key (SPIT_SIGNING_KEY, or the file signing-key in the data folder) "
        "must be 64 hex digits."
    )
