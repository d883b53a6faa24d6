"""Limits on how often a thing is done. They are counted in the database, for every process."""

from datetime import datetime, timedelta
from ipaddress import ip_address, ip_network
from math import ceil
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.timesince import timeuntil

from tournaments.config.proxy import client_address
from tournaments.errors import Refused
from tournaments.models import Player, Throttle
from tournaments.models.job import SKEW

_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)


class Throttled(Refused):
    """`retry_after` is in whole seconds."""

    def __init__(self, code: str, message: str, wait: timedelta) -> None:
        self.retry_after = max(1, ceil(wait.total_seconds()))
        now = timezone.now()
        words = timeuntil(now + timedelta(minutes=ceil(self.retry_after / 60)), now)
        super().__init__(code, f"{message} Try again in {words}.".replace("\xa0", " "))


class Rate(NamedTuple):
    code: str
    limit: int
    window: timedelta
    #: Finishes the sentence "The limit is 60 ...".
    unit: str


def sign_up(request: HttpRequest) -> None:
    unit = "sign-ups an hour from one address"
    spend(Rate("too_many_signups", settings.SPIT_SIGNUPS_PER_HOUR, _HOUR, unit), _network(request))


def log_in(request: HttpRequest) -> None:
    """For anything that tries a password or an invitation."""
    unit = "logins an hour from one address"
    spend(Rate("too_many_logins", settings.SPIT_LOGINS_PER_HOUR, _HOUR, unit), _network(request))


def ask_for_reset(request: HttpRequest) -> None:
    unit = "password resets an hour from one address"
    spend(Rate("too_many_resets", settings.SPIT_RESETS_PER_HOUR, _HOUR, unit), _network(request))


def confirm_password(player: Player) -> None:
    spend(Rate("too_many_password_checks", 20, _HOUR, "password checks an hour"), str(player.uid))


def upload(player: Player) -> None:
    rate = Rate("too_many_uploads", settings.SPIT_UPLOADS_PER_HOUR, _HOUR, "uploads an hour")
    spend(rate, str(player.uid))


def change_entry(player: Player) -> None:
    """Each change stays in a ledger for ever."""
    spend(Rate("too_many_entry_changes", 60, _HOUR, "changes of entry an hour"), str(player.uid))


def challenge(player: Player) -> None:
    spend(_challenges(), str(player.uid))


def entrants_archive(user_id: int, games: int) -> None:
    spend(_archives("for one player"), f"user {user_id}", games)


def strangers_archive(request: HttpRequest, games: int) -> None:
    """However many addresses they have, strangers share one allowance too."""
    with transaction.atomic():
        spend(_archives("from one address"), _network(request), games)
        spend(_archives("for all who didn't take part", times=5), "strangers", games)


def _archives(whose: str, times: int = 1) -> Rate:
    limit = times * settings.SPIT_ARCHIVE_GAMES_PER_HOUR
    return Rate("too_many_archives", limit, _HOUR, f"games an hour in archives, {whose}")


def challenges_left(player: Player) -> int:
    rate = _challenges()
    row = Throttle.objects.filter(pk=_key(rate, str(player.uid))).first()
    return max(0, rate.limit - (row.used if row and _counts(row, rate, timezone.now()) else 0))


def _challenges() -> Rate:
    unit = "practice matches a day"
    return Rate("too_many_challenges", settings.SPIT_CHALLENGES_PER_DAY, _DAY, unit)


@transaction.atomic
def spend(rate: Rate, who: str, uses: int = 1) -> None:
    """Count uses, or raise `Throttled` if none is left. A rollback gives them back."""
    now = timezone.now()
    row, is_new = Throttle.objects.select_for_update().get_or_create(
        key=_key(rate, who), defaults={"resets_at": now + rate.window}
    )
    if not _counts(row, rate, now):
        row.used, row.resets_at = 0, now + rate.window
    if row.used >= rate.limit:
        raise Throttled(rate.code, f"The limit is {rate.limit:,} {rate.unit}.", row.resets_at - now)
    row.used += uses
    row.save()
    if is_new:
        _forget_expired(now)


def _counts(row: Throttle, rate: Rate, now: datetime) -> bool:
    """One that would outlast a whole window dates from before the clock was set back."""
    return now < row.resets_at <= now + rate.window + SKEW


def _forget_expired(now: datetime) -> None:
    expired = Throttle.objects.filter(resets_at__lte=now).select_for_update(skip_locked=True)
    Throttle.objects.filter(pk__in=list(expired.values_list("pk", flat=True)[:100])).delete()


def _key(rate: Rate, who: str) -> str:
    return salted_hmac(rate.code, who, algorithm="sha256").hexdigest()


def address_key(request: HttpRequest) -> str:
    """A name for the client's address that can be stored."""
    return salted_hmac("address", _network(request), algorithm="sha256").hexdigest()


def _network(request: HttpRequest) -> str:
    """The client's address. One IPv6 machine can choose any address in its /64."""
    try:
        address = ip_address(client_address(request) or "")
    except ValueError:
        return "unknown"
    if address.version == 4:
        return str(address)
    return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
