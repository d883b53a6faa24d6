import re

import pytest

from tests.support.arena import BROKEN
from tests.support.ladders import SMALL
from tests.support.receivers import link_in
from tests.tournaments.admin.desk import Desk
from tournaments.models import Entry
from tournaments.services.auditing import projections
from tournaments.services.organizing import control, holding, ladders
from tournaments.services.store import marks

ADA, BOB = "ada@example.org", "bob@example.org"


@pytest.fixture
def field(arena, cup):
    """Ada's bot beats Bob's, which forfeits."""
    ada, bob, _ = (each.player for each in cup.roster.all())
    return [arena.version("swift", owner=ada), arena.version("clumsy", BROKEN, bob)]


def bodies(mail):
    return {to: message.get_content().replace("\r", "") for to, message in mail.collect().items()}


@pytest.mark.slow
def test_each_entrant_gets_their_own_result_once_and_again_if_it_changes(mail, arena, field, desk):
    final = arena.finished(field, name="Final", owner=desk.user)
    sent = bodies(mail)
    assert "Your bot: swift\nPlace: 1 of 2\nMatches: 1 won, 0 drawn, 0 lost\n" in sent[ADA]
    assert ("Place: 2 of 2" in sent[BOB], "swift" in sent[BOB]) == (True, False)
    projections.rebuild(final)
    assert "No result is left" in desk.post("email_results", final)
    control.disqualify(final.entries.get(name="clumsy"), desk.user, "Copied")
    [(to, message)] = mail.collect().items()
    assert (to, message["Subject"]) == (BOB, "Your corrected result in “Final”")
    assert "It was disqualified." in message.get_content()


@pytest.mark.parametrize("is_hidden", [True, False])
def test_a_gauntlets_result_has_only_what_the_student_may_see(mail, arena, field, is_hidden):
    exam = arena.started(
        field,
        owner=arena.organizer(),
        format="gauntlet",
        baselines=["random"],
        own_results_only=is_hidden,
    )
    Entry.objects.filter(is_baseline=True).update(pass_mark=1)
    arena.work(exam)
    sent = mail.collect()
    ada, bob = (sent[to].get_content() for to in (ADA, BOB))
    [mark] = marks.marks_of(exam)[exam.entries.get(name="swift").number]
    assert f"Against random: won {mark.wins} and drew {mark.draws} of 2 games" in ada
    assert "won 0 and drew 0 of 2 games (0.0%). The pass mark is 1%. Not passed." in bob
    assert ("Place" in ada, "Place" in bob) == (not is_hidden,) * 2
    assert ("clumsy" in ada, "swift" in bob) == (False, False)
    assert Desk(field[0].bot.owner.user).client.get(link_in(sent[ADA])).status_code == 200
    control.disqualify(exam.entries.get(name="swift"), exam.owner, "Copied")
    assert BOB not in mail.collect() or not is_hidden


@pytest.mark.slow
def test_a_ladders_result_has_the_rating(mail, arena, field):
    ladder = arena.started([field[0], arena.version()], **SMALL)
    arena.work()
    assert mail.collect() == {}
    ladders.end_season(ladder)
    arena.work()
    assert re.search(r"Place: \d of 2.*\nRating: -?\d+ ± \d+, from \d+ games", bodies(mail)[ADA])


def test_an_organizer_can_hold_them_back_and_a_player_can_decline(mail, arena, field, desk):
    final = arena.started(field, name="Final", owner=desk.user)
    assert "No result is emailed by itself" in desk.post("email_choice", final, emails_results="no")
    bob = Desk(field[1].bot.owner.user).client
    page = bob.post("/account/email/results/", {"wanted": "no"}, follow=True)
    assert "Email me my results" in page.text
    arena.work()
    assert (mail.collect(), "Email 1 result" in desk.read("emails", final)) == ({}, True)
    assert "1 email is queued" in desk.post("email_results", final)
    assert "No result is left" in desk.post("email_results", final)
    assert list(mail.collect()) == [ADA]


def test_a_ruling_on_a_tournament_from_before_there_was_email_sends_none(
    arena, field, desk, start_mail
):
    final = arena.finished(field, owner=desk.user)
    mail = start_mail()
    control.disqualify(final.entries.get(name="swift"), desk.user, "Copied")
    assert mail.collect() == {}


def test_results_that_are_held_back_are_emailed_once_they_are_revealed(mail, arena, field, desk):
    final = arena.finished(field, owner=desk.user)
    holding.hold(final)  # Those that are queued already wait too.
    control.disqualify(final.entries.get(name="clumsy"), desk.user, "Copied")
    assert "Reveal them first" in desk.post("email_results", final)
    assert "Waiting for the results to be revealed" in desk.read("emails", final)
    assert bodies(mail) == {}
    holding.release(final)
    sent = bodies(mail)
    assert ("Place: 1" in sent[ADA], "It was disqualified" in sent[BOB]) == (True, True)
