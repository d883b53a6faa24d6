"""Every error is an RFC 9457 problem, with a stable `code` beside its message."""

from collections import defaultdict
from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.http import Http404, JsonResponse
from rest_framework import exceptions

from tournaments.errors import FieldsRefused, Refused
from tournaments.services.people.throttles import Throttled

CONTENT_TYPE = "application/problem+json"
NOT_FOUND = "Nothing is here. Check the address, and send your token if it is private."
#: The field of an error that is about no one field.
_WHOLE = "body"

_CODES = {
    400: [
        *("bad_bot_file", "bad_bot_name", "bad_credentials", "bad_game_count", "bad_username"),
        *("invitation_expired", "invitation_invalid", "malformed_body", "no_such_bot"),
        *("bad_option", "invalid", "not_editable", "unknown_format", "weak_password"),
        *("bad_budget", "bad_final_lead", "bad_lead", "bad_pass_mark", "beacon_required"),
        *("bad_details", "bad_roster", "bad_zip", "files_refused", "no_bots", "no_such_player"),
        *("reason_required", "roster_in_doubt", "too_many_files", "winner_required"),
    ],
    403: [
        *("challenges_not_allowed", "not_invited", "not_your_bot", "private_source"),
        *("not_an_organizer", "not_owner", "not_your_account", "not_your_tournament"),
        *("own_results_only", "player_token", "results_held", "signup_closed", "wrong_password"),
    ],
    404: [
        *("no_such_entry", "no_such_event", "no_such_page", "no_such_token", "not_found"),
        "source_erased",
    ],
    411: ["length_required"],
    413: ["body_too_large", "upload_too_large"],
    503: ["disk_full", "no_runtime", "wrong_signing_key"],
}
_STATUSES = {code: status for status, codes in _CODES.items() for code in codes}
_ADVICE = {
    "not_authenticated": "Send the header `Authorization: Token <token>`. "
    "POST your username and password to /api/v1/tokens/ to get one.",
    "method_not_allowed": "This route doesn't take that method. The Allow header lists its own.",
    "unsupported_media_type": "Send JSON with `Content-Type: application/json`, or a form. "
    "Send a bot's file as a form: curl -F file=@bot.py",
}


def problem(status: int, code: str, detail: str, **more: object) -> JsonResponse:
    title = HTTPStatus(status).phrase
    body = {"type": "about:blank", "title": title, "status": status, "code": code, "detail": detail}
    layout = {"indent": 2}
    response = JsonResponse(
        body | more, status=status, content_type=CONTENT_TYPE, json_dumps_params=layout
    )
    response.write("\n")
    return response


def handle(error: Exception, context: object) -> JsonResponse | None:
    """None leaves a fault of our own to Django, which logs it."""
    match error:
        case Throttled():
            response = problem(429, error.code, error.message, retry_after=error.retry_after)
            response["Retry-After"] = error.retry_after
            return response
        case FieldsRefused():
            return _by_field(error.code, {at: one.message for at, one in error.refusals.items()})
        case Refused():
            return problem(_status(error.code), error.code, error.message)
        case Http404():
            return problem(404, "not_found", NOT_FOUND)
        case RequestDataTooBig():
            return problem(413, "body_too_large", "The body is too large. Send a bot as a file.")
        case SuspiciousOperation() | exceptions.ParseError():
            return problem(400, "malformed_body", f"The request can't be read. {error}")
        case exceptions.ValidationError():
            return _by_field("invalid", error.detail)
        case exceptions.APIException():
            return _from_framework(error)
    return None


def _by_field(code: str, detail: Any) -> JsonResponse:
    errors = defaultdict(list)
    for path, message in _messages(detail):
        errors[".".join(path) or _WHOLE].append(message[:300])
    lines = (
        " ".join(messages if name == _WHOLE else [f"{name}:", *messages])
        for name, messages in errors.items()
    )
    return problem(_status(code), code, " ".join(lines), errors=errors)


def _messages(detail: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each message however deep it lies, with the keys and list positions that lead to it."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _messages(inner, path if key == _WHOLE else (*path, str(key)))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _messages(inner, path if isinstance(inner, str) else (*path, str(index)))
    else:
        yield path, str(detail)


def _status(code: str) -> int:
    """Any refusal that isn't listed is a conflict with how things stand."""
    return _STATUSES.get(code, 409)


def _from_framework(error: exceptions.APIException) -> JsonResponse:
    code = str(error.get_codes())
    response = problem(error.status_code, code, _ADVICE.get(code, str(error.detail)))
    if error.status_code == 401:
        response["WWW-Authenticate"] = "Token"
    return response
