"""From the manager's form to a real receiver, also when it refuses, fails and hangs."""

import hmac
import json
from base64 import b64decode, b64encode
from datetime import datetime, timedelta
from email.utils import format_datetime

import pytest
import standardwebhooks
from django.utils import timezone

from engine.botfile import BotFile
from tests.support.arena import BROKEN, FIRST_LEGAL
from tests.support.forms import browser_of, hidden_in
from tests.support.ladders import SMALL
from tests.tournaments.admin.desk import Desk, text
from tournaments.errors import Refused
from tournaments.models import Delivery, Webhook
from tournaments.services.auditing import projections
from tournaments.services.organizing import control, erasure, holding, ladders, lifecycle
from tournaments.services.people import managers
from tournaments.services.play import trials, uploads
from tournaments.services.telling import deliveries, outbox, webhooks
from tournaments.services.worker import clearing

LIST = "/admin/tournaments/tournament/webhooks/"


@pytest.fixture
def hook(db, receiver):
    return webhooks.save(Webhook(), url=receiver.url, topics=Webhook.Topic.values)


@pytest.fixture
def manager(desk):
    managers.appoint(desk.user)
    return desk


def send():
    for pk in deliveries.webhooks_due():
        deliveries.send_due(pk)


def heard(receiver, hook):
    """What comes next, as the specification's library verifies it."""
    receiver.requests.clear()
    send()
    return [standardwebhooks.Webhook(hook.secret).verify(*each) for each in receiver.requests]


def types(hook):
    return list(hook.deliveries.order_by("pk").values_list("type", flat=True))


def test_a_request_is_signed_as_the_specification_says(hook, receiver):
    webhooks.send_test(hook)
    webhooks.send_test(hook)
    send()
    [(body, headers)] = receiver.requests
    key = b64decode(hook.secret.removeprefix("whsec_"), validate=True)
    signed = "{webhook-id}.{webhook-timestamp}.".format(**headers).encode() + body
    assert (
        headers["webhook-signature"]
        == "v1," + b64encode(hmac.digest(key, signed, "sha256")).decode()
    )
    assert (len(key), "." in headers["webhook-id"]) == (32, False)
    assert headers["content-type"] == "application/json"
    event = json.loads(body)
    assert (event["type"], event["data"]) == ("webhook.test", {})
    assert datetime.fromisoformat(event["timestamp"]).utcoffset() == timedelta()


@pytest.mark.slow
def test_rounds_the_result_and_its_correction_are_each_told_once(hook, receiver, arena, desk):
    cup = arena.started(4, name="Кубок", owner=desk.user, auto_advance=False)
    arena.work()
    control.disqualify(cup.entries.last(), desk.user, "Between rounds")
    control.next_round(cup, 1)
    arena.work()
    table = list(cup.entries.values_list("place", "number", "name", "status"))
    projections.rebuild(cup)
    control.disqualify(cup.entries.first(), desk.user, "Afterwards")
    events = heard(receiver, hook)
    assert [(each["type"], each["data"].get("round")) for each in events] == [
        *(("round.finished", 1), ("round.finished", 2)),
        *(("tournament.finished", None), ("tournament.corrected", None)),
    ]
    result = events[2]["data"]
    assert [tuple(row.values()) for row in result["standings"]] == table
    assert (result["tournament"]["name"], result["entry_count"]) == ("Кубок", 4)
    assert heard(receiver, hook) == []


@pytest.mark.slow
def test_a_ladder_has_only_a_result(hook, arena):
    ladder = arena.started(2, **SMALL)
    arena.work()
    ladders.end_season(ladder)
    arena.work()
    assert types(hook) == ["tournament.finished"]


@pytest.mark.parametrize(
    "choices",
    [{"is_public": False}, {"is_hidden": True}, {"format": "gauntlet", "own_results_only": True}],
)
def test_results_that_are_not_public_go_only_where_they_were_asked_for(
    hook, receiver, arena, choices
):
    def add(name, **scope):
        return webhooks.save(Webhook(), url=receiver.url + name, topics=["results"], **scope)

    private = arena.started(2, **choices)
    asked = [add("a", includes_private=True), add("b", tournament=private)]
    others = [hook, add("c", tournament=arena.draft()), add("d", tournament=private, is_on=False)]
    arena.work()
    assert list(map(types, asked + others)) == [["tournament.finished"]] * 2 + [[]] * 3


@pytest.mark.slow
def test_verdicts_have_no_error_and_go_with_an_erasure(hook, receiver, arena, cup, monkeypatch):
    monkeypatch.setattr(trials, "DEALS", 1)
    classroom = webhooks.save(Webhook(), url=receiver.url, topics=["verdicts"], tournament=cup)
    public = webhooks.save(Webhook(), url=f"{receiver.url}?2", topics=["verdicts"])
    Webhook.objects.filter(pk=hook.pk).update(includes_private=True)
    ada, stranger = cup.roster.first().player, arena.player("eve")
    good = uploads.upload(ada, BotFile("good", FIRST_LEGAL))
    uploads.upload(stranger, BotFile("bad", BROKEN))
    arena.work()
    assert [each.player for each in classroom.deliveries.all()] == [ada]
    assert [each.player for each in public.deliveries.all()] == [stranger]
    webhooks.delete(classroom)
    webhooks.delete(public)
    first, second = (each["data"] for each in heard(receiver, hook))
    known = {"player": "ada", "bot": "good", "version": str(good.uid), "number": 1}
    assert first == known | {"status": "ready"}
    assert (second["status"], second.keys()) == ("rejected", first.keys())
    erasure.erase(ada.user)
    assert [each.player for each in Delivery.objects.all()] == [stranger]


@pytest.mark.parametrize("status", [302, 400, 404, 500])
def test_any_answer_but_2xx_is_tried_again_under_the_same_id(hook, receiver, wait, status):
    receiver.status, receiver.headers = status, {"Location": receiver.url}
    webhooks.send_test(hook)
    send()
    send()
    assert f"answered {status}" in Delivery.objects.get().error
    receiver.status = 200
    wait(seconds=12)
    send()
    (body, first), (again, second) = receiver.requests
    assert (body, first["webhook-id"]) == (again, second["webhook-id"])
    assert int(second["webhook-timestamp"]) >= int(first["webhook-timestamp"]) + 12
    assert Delivery.objects.values_list("status", "error").get() == ("sent", "")


@pytest.mark.parametrize(
    ("status", "after", "seconds"),
    [
        *((429, "600", 600), (503, "date", 600), (502, "soon", 60), (504, "²", 60)),
        (429, "9" * 9, 86400),
    ],
)
def test_an_overloaded_receiver_is_left_alone_for_as_long_as_it_asks(
    hook, receiver, wait, status, after, seconds
):
    date = format_datetime(timezone.now() + timedelta(seconds=seconds), usegmt=True)
    receiver.status, receiver.headers = status, {"Retry-After": after.replace("date", date)}
    webhooks.send_test(hook)
    send()
    hook.deliveries.create(type="later", body="{}")
    receiver.status = 204
    wait(seconds=seconds / 2)
    send()
    assert len(receiver.requests) == 1
    wait(seconds=seconds / 2)
    send()
    assert len(receiver.requests) == 3


def test_410_switches_it_off(hook, receiver, manager):
    receiver.status = 410
    for _ in range(2):
        hook.deliveries.create(type="any", body="{}")
    send()
    send()
    assert len(receiver.requests) == 1
    page = text(manager.client.post(f"{LIST}{hook.pk}/", {"do": "test"}, follow=True))
    assert ("Switch it on first" in page, "answered 410 Gone" in page) == (True, True)


@pytest.mark.parametrize("how", ["mute", "drips"])
def test_a_receiver_that_hangs_is_given_up_on(hook, receiver, mute, settings, how):
    settings.SPIT_SEND_SECONDS, receiver.drips = 0.2, True
    if how == "mute":
        mute.listen()
        Webhook.objects.update(url=f"http://127.0.0.1:{mute.getsockname()[1]}/")
    webhooks.send_test(hook)
    send()
    assert Delivery.objects.values_list("status", "error").get() == (
        "waiting",
        "No answer in 0.2 seconds.",
    )


def test_after_days_of_refusals_the_manager_can_send_it_again(hook, receiver, mute, manager, wait):
    Webhook.objects.update(url=f"http://127.0.0.1:{mute.getsockname()[1]}/")
    webhooks.send_test(hook)
    for _ in range(len(outbox.WAITS) + 1):
        assert Delivery.objects.get().status == "waiting"
        send()
        wait(hours=27)
    assert "1 failing" in text(manager.client.get(LIST))
    address = f"{LIST}{hook.pk}/"
    assert "Failed. The connection failed" in text(manager.client.get(address))
    manager.client.post(address, {"url": receiver.url, "topics": "results", "is_on": "on"})
    manager.client.post(address, {"do": "retry"})
    send()
    assert (len(receiver.requests), Delivery.objects.get().status) == (1, "sent")
    wait(days=20)
    clearing.clear_outboxes()
    assert not Delivery.objects.exists()


def test_a_manager_adds_one_once_and_deletes_it(manager, receiver):
    browser = browser_of(manager.user)
    fields = {"url": receiver.url, "topics": ["rounds"], "is_on": "on"}
    form = hidden_in(browser.get(LIST)) | fields
    assert browser.post(LIST, form).url == browser.post(LIST, form).url
    assert "has such a webhook already" in manager.client.post(LIST, fields).text
    hook = Webhook.objects.get()
    assert hook.secret in browser.get(address := f"{LIST}{hook.pk}/").text
    for news in "is deleted", "was deleted":
        assert news in manager.client.post(address, {"do": "delete"}, follow=True).text


def test_nobody_else_sees_or_sets_one(hook, desk, arena, receiver):
    assert "Webhooks" not in desk.client.get("/admin/").text
    for client, status in (desk.client, 403), (Desk(arena.player().user).client, 302):
        for address in LIST, f"{LIST}{hook.pk}/":
            assert [client.get(address).status_code, client.post(address).status_code] == [
                status
            ] * 2
    for step in webhooks.send_test, webhooks.retry, webhooks.delete:
        with pytest.raises(Refused, match="Only the site's manager"):
            step(hook, actor=desk.user)
    with pytest.raises(Refused, match="Only the site's manager"):
        webhooks.save(hook, url=receiver.url, topics=["rounds"], actor=desk.user)


@pytest.mark.parametrize(
    "url",
    [
        "localhost/hook",
        "ftp://localhost/",
        "http://",
        "http://localhost:99999/",
        "http://[/",
        "http://local\nhost/",
    ],
)
def test_a_bad_address_is_refused(db, url):
    with pytest.raises(Refused, match="whole address"):
        webhooks.save(Webhook(), url=url, topics=["rounds"])


@pytest.mark.parametrize("stays_public", [True, False])
def test_held_results_wait_however_long_and_come_in_order(arena, receiver, hook, stays_public):
    cup = arena.finished(3, results_held=True)
    Delivery.objects.update(created_at=timezone.now() - 2 * clearing.OUTBOX_LIFE)
    webhooks.send_test(hook)
    clearing.clear_outboxes()
    assert [each["type"] for each in heard(receiver, hook)] == ["webhook.test"]
    lifecycle.update(cup, is_public=stays_public)
    holding.release(cup)
    clearing.clear_outboxes()
    expected = ["round.finished"] * 2 + ["tournament.finished"]
    assert [each["type"] for each in heard(receiver, hook)] == expected * stays_public
