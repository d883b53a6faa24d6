"""Jobs are queued in lanes, claimed with a lease, retried, and parked if they keep failing."""

import logging
from collections.abc import Iterator, Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, Min, OuterRef, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone

from tournaments.models import Job, Lane, Match, Tournament, Trial
from tournaments.services import wake

DEALS_PER_JOB = 25
_LOST = "The worker stopped, or ran past its lease, before it stored any games."

logger = logging.getLogger(__name__)


def lane_for(match: Match) -> Lane:
    name = f"tournament {match.tournament_id}" if match.tournament_id else match.kind
    return _lane(name, match.tournament_id)


def _lane(name: str, tournament_id: int | None = None) -> Lane:
    lane, _ = Lane.objects.get_or_create(name=name, defaults={"tournament_id": tournament_id})
    _catch_up(Lane.objects.filter(pk=name))
    return lane


def rejoin(tournament: Tournament) -> None:
    """Call it before a paused tournament resumes."""
    _catch_up(Lane.objects.filter(tournament=tournament))


def _catch_up(lanes: QuerySet[Lane]) -> None:
    """Time that a lane spent idle mustn't become a head start."""
    least = _busy_lanes().aggregate(least=Min("spent"))["least"] or 0.0
    lanes.update(spent=Greatest(F("spent"), least))


def _busy_lanes() -> QuerySet[Lane]:
    jobs = Job.objects.filter(lane=OuterRef("pk")).exclude(status=Job.Status.PARKED)
    return Lane.objects.filter(Exists(jobs)).exclude(tournament__status=Tournament.Status.PAUSED)


def add(work: Sequence[tuple[Match, Sequence[int]]]) -> None:
    """Queue these deals of these matches, which share a lane."""
    if not work:
        return
    lane = lane_for(work[0][0])
    jobs = (
        Job(lane=lane, match=match, first_deal=first, last_deal=last)
        for match, deals in work
        for first, last in _runs(deals)
    )
    Job.objects.bulk_create(jobs, batch_size=500)
    wake.on_commit()


def add_trial(trial: Trial, first_deal: int, last_deal: int) -> None:
    lane = _lane(Match.Kind.TRIAL.value)
    Job.objects.create(lane=lane, trial=trial, first_deal=first_deal, last_deal=last_deal)
    wake.on_commit()


def _runs(deals: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Ascending deals as unbroken runs that each fit in a job."""
    first = deals[0]
    for deal, following in zip(deals, [*deals[1:], 0], strict=True):
        if following != deal + 1 or following - first == DEALS_PER_JOB:
            yield first, deal
            first = following


def claim(worker: str) -> Job | None:
    """Lease the oldest job of the lane that has had the least time."""
    for lane in _busy_lanes().order_by("spent", "name"):
        while job := _claim_in(lane, worker):
            if job.status == Job.Status.RUNNING:
                return job
    return None


@transaction.atomic
def _claim_in(lane: Lane, worker: str) -> Job | None:
    jobs = Job.objects.claimable().filter(lane=lane).order_by("id")
    if job := jobs.select_for_update(skip_locked=True, of=["self"]).first():
        if job.status == Job.Status.RUNNING:
            job.error = _LOST
            logger.warning("%s: the lease of %s ran out.", describe(job), job.worker)
        if job.attempts >= settings.SPIT_MAX_ATTEMPTS:
            job.status = Job.Status.PARKED
        else:
            job.status, job.worker, job.attempts = Job.Status.RUNNING, worker, job.attempts + 1
            job.available_at = timezone.now() + timedelta(seconds=settings.SPIT_LEASE_SECONDS)
        job.save()
    return job


def still_due(job: Job) -> QuerySet[Job]:
    """The job, unless it has since been voided, or played by another worker.

    The lease doesn't matter here. Games are deterministic, so the first to finish may store them.
    """
    return Job.objects.filter(pk=job.pk, first_deal=job.first_deal)


def complete(job: Job, last_played: int) -> None:
    """Delete the job, or put back the deals that it had no time for."""
    if last_played == job.last_deal:
        still_due(job).delete()
    else:
        _put_back(still_due(job), first_deal=last_played + 1)


def fail(job: Job, error: str) -> None:
    """Our own fault: try again after a pause, and in the end leave it for the organizer."""
    given_up = job.attempts >= settings.SPIT_MAX_ATTEMPTS
    pause = timedelta(seconds=settings.SPIT_SWEEP_SECONDS * 2 ** (job.attempts - 2))
    still_due(job).filter(attempts=job.attempts).update(
        status=Job.Status.PARKED if given_up else Job.Status.WAITING,
        available_at=timezone.now() + pause,
        error=error,
    )


def retry(jobs: QuerySet[Job]) -> int:
    """Give failing jobs a fresh start, and return how many there were."""
    count = _put_back(jobs.exclude(status=Job.Status.RUNNING))
    wake.on_commit()
    return count


def _put_back(jobs: QuerySet[Job], **changes: int) -> int:
    return jobs.update(
        status=Job.Status.WAITING, available_at=timezone.now(), attempts=0, error="", **changes
    )


def charge(job: Job, seconds: float) -> None:
    Lane.objects.filter(pk=job.lane_id).update(spent=F("spent") + seconds)


def describe(job: Job) -> str:
    """For logs."""
    match = job.match
    if match is None:
        return f"trial of version {job.trial_id}, {job}"
    place = f"tournament {match.tournament.slug}" if match.tournament else match.kind
    return f"{place}, match {match.key or match.pk}, {job}"
