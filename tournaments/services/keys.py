from functools import cache

from django.conf import settings

from engine.seal import SigningKey

_load = cache(SigningKey.from_hex)


def signing_key() -> SigningKey:
    """The key that seals games and ledger events. It is never in the database."""
    return _load(settings.SPIT_SIGNING_KEY)
