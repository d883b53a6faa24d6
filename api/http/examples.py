"""The bodies that the browsable docs fill in. Sent in this order, they work as they are."""

from typing import Any

_LOGIN = {"username": "ada", "password": "a long passphrase"}
_BOT = "swift"

#: By the body's name in the schema.
_BODIES: dict[str, dict[str, Any]] = {
    "Credentials": _LOGIN,
    "Login": _LOGIN,
    "Upload": {"name": _BOT, "source": "def play(view):\n    return view.legal[0]\n"},
    "BotChange": {"allows_challenges": True},
    "Challenge": {"bot": _BOT, "opponent": "random", "games": 100, "pace": "even"},
    "OwnVersion": {"bot": _BOT},
    "PasswordChange": {"password": _LOGIN["password"], "new_password": "a longer passphrase"},
    "Erasure": {"password": "a longer passphrase"},
    "Acceptance": {"invitation": "the link from your organizer", "password": _LOGIN["password"]},
    "Announcement": {"text": "Entries close on **Friday**."},
    "Entering": {"bot": _BOT},
    "NewTournament": {"name": "Autumn Cup", "settings": {"format": "swiss", "games": 200}},
    "TournamentChange": {"description": "Bring a bot.", "settings": {"pace": "race"}},
    "Copy": {"name": "Winter Cup", "roster": True, "entries": False},
    "Start": {},
    "NextRound": {"after": 1},
    "Holding": {},
    "Final": {"top": 8},
    "NextSeason": {},
    "Reason": {"reason": "Why, for the public record."},
    "Removal": {"reason": "Why, for the public record."},
    "Overruling": {"winner": 0, "reason": "Why, for the public record."},
    "Seeds": {"seeds": {"1": 2}},
    "NewBaseline": {"example": "blocker", "pass_mark": 50},
    "PassMark": {"pass_mark": 55},
    "Invite": {"username": "ada"},
    "Invitee": {},
    "Details": {"name": "Ada King", "student_ids": ["1815"]},
    "NewLinks": {"replace": False},
    "Extension": {"until": "2030-03-04T17:00"},
}
_JSON, _FORM = "application/json", "multipart/form-data"
_FILE_FORM = {
    "type": "object",
    "required": ["file"],
    "properties": {
        "name": {"type": "string", "description": "By default, the file's.", "examples": [_BOT]},
        "file": {"type": "string", "format": "binary"},
    },
}


def add_examples(result: dict[str, Any], **kwargs: object) -> dict[str, Any]:
    """Swagger UI would write "string" in every field, even of two that exclude each other.

    It does so in a form whatever the example, so only the form that a file needs is listed.
    """
    for operations in result["paths"].values():
        for body in (each["requestBody"] for each in operations.values() if "requestBody" in each):
            json = body["content"][_JSON]
            name = json["schema"]["$ref"].rpartition("/")[2].removesuffix("Request")
            if name in _BODIES:
                body["content"] = {_JSON: json | {"example": _BODIES[name]}}
            if name in ("Upload", "NewBaseline"):
                body["content"][_FORM] = {"schema": _FILE_FORM}
            if name in ("RosterFile", "ClassFiles"):
                body["content"] = {_FORM: body["content"][_FORM]}
    return result
