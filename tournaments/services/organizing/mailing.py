"""The email that a tournament's organizers send, and what became of it."""

from django.contrib.auth.models import User
from django.db.models import Q

from tournaments.errors import Refused
from tournaments.models import Email, Tournament
from tournaments.models.outgoing import OutgoingQuerySet
from tournaments.models.roster import RosterPlayer
from tournaments.services.organizing import holding
from tournaments.services.organizing.staff import acting
from tournaments.services.telling import addresses, emails, outbox, results

Kind = Email.Kind


def emails_of(tournament: Tournament) -> OutgoingQuerySet[Email]:
    """Its own, and the password resets that failed to reach an address on its roster."""
    listed = addresses.from_rosters().filter(rosters__tournament=tournament)
    resets = Q(kind=Kind.RESET, player__in=listed) & ~Q(error="")
    return Email.objects.filter(Q(tournament=tournament) | resets)


def reachable(tournament: Tournament) -> dict[int, str]:
    """The addresses that an invitation could go to now, by player. Not all are to be shown."""
    if not addresses.is_mail_on() or tournament.status in Tournament.OVER:
        return {}
    listed = addresses.reachable().filter(rosters__tournament=tournament).order_by("rosters__id")
    return {player.pk: addresses.address_in(player) for player in listed}


def uninvited(tournament: Tournament) -> int:
    """How many `invite` would write to."""
    earlier = tournament.emails.filter(kind=Kind.INVITATION)
    return len(emails.unsent(earlier, reachable(tournament)))


def invited(tournament: Tournament) -> set[int]:
    """The players whose invitation has gone to the address that they have now."""
    sent = tournament.emails.filter(kind=Kind.INVITATION, status=Email.Status.SENT)
    wanted = reachable(tournament)
    return wanted.keys() - emails.unsent(sent, wanted)


def invite(
    tournament: Tournament, listed: RosterPlayer | None = None, *, actor: User | None = None
) -> int:
    """Email all on the roster who haven't been invited at their address, or one of them again."""
    with acting(tournament, actor):
        addresses.require_mail()
        if tournament.status in Tournament.OVER:
            raise Refused("tournament_over", "The tournament is over, so nobody can be invited.")
        wanted = reachable(tournament)
        if listed:
            if listed.player_id not in wanted:
                raise Refused("no_address", f"{listed} has no email address.")
            wanted = {listed.player_id: wanted[listed.player_id]}
        return emails.queue(Kind.INVITATION, wanted, tournament, again=bool(listed))


def send_results(tournament: Tournament, *, actor: User | None = None) -> int:
    """To those who haven't been sent theirs as it stands."""
    with acting(tournament, actor):
        addresses.require_mail()
        if tournament.status != Tournament.Status.FINISHED:
            raise Refused("not_finished", "There are no results until the tournament finishes.")
        holding.require_released(tournament, "an email would tell them")
        return results.queue(tournament)


def retry(tournament: Tournament, *, actor: User | None = None) -> int:
    with acting(tournament, actor):
        addresses.require_mail()
        return outbox.retry(tournament.emails.all())
