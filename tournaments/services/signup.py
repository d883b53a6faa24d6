"""Signing up, usernames and passwords."""

import re
import unicodedata
from zlib import crc32

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.http import HttpRequest

from tournaments.errors import Refused
from tournaments.services import accounts, throttles, tokens

MAX_USERNAME = 40
MAX_PASSWORD = 256
USERNAME_RULE = (
    f"A username is up to {MAX_USERNAME} letters, digits and . @ + - _ with no spaces, "
    "and begins with a letter or digit."
)


def is_open() -> bool:
    return not settings.SPIT_SIGNUP_CLOSED


def sign_up(request: HttpRequest, username: str, password: str) -> User:
    """A new player's account. `request` says which address to count it against."""
    if not is_open():
        raise Refused("signup_closed", "Sign-up is closed. Ask an organizer for an invitation.")
    user = User(username=clean_username(username))
    check_strength(password, user)
    throttles.sign_up(request)
    # Hashing is slow, so it comes before the transaction.
    user.set_password(password)
    with transaction.atomic():
        claim_username(user.username)
        user.save()
        accounts.player_of(user)
    return user


def clean_username(username: str) -> str:
    username = unicodedata.normalize("NFKC", username).strip()
    if len(username) > MAX_USERNAME or not re.fullmatch(r"\w[\w.@+-]*", username):
        raise Refused("bad_username", USERNAME_RULE)
    return username


def name_key(username: str) -> str:
    """Usernames with the same key are one name."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", username).casefold())


def find_user(username: str) -> User | None:
    """The account with this name, whatever its case or Unicode form."""
    if exact := User.objects.filter(username=username).first():
        return exact
    # No database folds case as Unicode does, and the admin makes accounts too.
    key, names = name_key(username.strip()), User.objects.values_list("pk", "username")
    found = [pk for pk, name in names if name_key(name) == key]
    return User.objects.filter(pk__in=found).order_by("pk").first()


def claim_username(username: str) -> None:
    """Refuse a name that is taken, and keep it free until the transaction ends."""
    # SQLite has one writer at a time already.
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [crc32(name_key(username).encode())])
    require_free(username)


def require_free(username: str, claimant: User | None = None) -> None:
    if find_user(username) not in (None, claimant):
        raise Refused("username_taken", f"The username {username} is taken. Choose another.")


def check_strength(password: str, user: User) -> None:
    if len(password) > MAX_PASSWORD:
        raise Refused("weak_password", f"Keep the password to {MAX_PASSWORD} characters.")
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise Refused("weak_password", " ".join(error.messages)) from error


def confirm_password(user: User, password: str) -> None:
    """Before a step that a stolen token or an unattended browser mustn't be able to take."""
    throttles.confirm_password(accounts.player_of(user))
    if not user.check_password(password):
        raise Refused("wrong_password", "That isn't your current password.")


def change_password(user: User, current: str, new: str, keep_token: str = "") -> None:
    """Also revokes the account's tokens, apart from the one whose id is `keep_token`."""
    confirm_password(user, current)
    check_strength(new, user)
    user.set_password(new)
    with transaction.atomic():
        user.save(update_fields=["password"])
        tokens.of(user).exclude(token_key=keep_token).delete()
