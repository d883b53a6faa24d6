"""Which column holds what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from anyascii import anyascii

from tournaments.roster.table import MAX_TITLES, BadRoster, Line, quoted


def _simplified(heading: str) -> str:
    without_remark = re.sub(r"\(.*\)", "", heading[:60])
    return re.sub(r"[^a-z0-9]", "", anyascii(without_remark).lower())


_HEADINGS = {
    "name": "name, names, full name, display name, player name, student name, pupil name, "
    "participant name, member name, nom, nom complet, nombre completo, nome, naam, фио, "
    "фамилия имя, фамилия и имя, имя и фамилия, піб, 姓名",
    # These head the names only if nothing else does: "Student" may as well head a number.
    "person": "player, players, student, students, pupil, pupils, participant, participants, "
    "entrant, member, team, team name, username, nickname, spieler, schüler, teilnehmer, élève, "
    "joueur, alumno, jugador, игрок, ученик, участник, студент",
    "first": "first name, first, given name, given names, forename, vorname, prénom, nombre, "
    "voornaam, имя",
    "last": "last name, last, surname, family name, nachname, familienname, nom de famille, "
    "apellido, apellidos, cognome, achternaam, фамилия, прізвище",
    "email": "email, emails, email address, mail, student email, player email, email adresse, "
    "adresse email, courriel, correo, correo electrónico, почта, эл почта, электронная почта, "
    "адрес электронной почты",
    "seed": "seed, seeds, seeding, seed number, seed no, rank, ranking, setzplatz, посев",
}
_MEANINGS = {
    _simplified(heading): meaning
    for meaning, headings in _HEADINGS.items()
    for heading in headings.split(",")
}
_NAMING = {"name", "person", "first", "last"}
_NUMBER = re.compile(r"[-+]?[\d.,]+")
_ADVICE = "Put the headings Name, Email and Seed above the columns."


@dataclass(frozen=True)
class Columns:
    #: One column, or the first name's and the last name's.
    name: tuple[int, ...]
    email: int | None
    seed: int | None
    width: int

    @property
    def used(self) -> set[int]:
        return {column for column in (*self.name, self.email, self.seed) if column is not None}


def _meanings(line: Line) -> list[str | None]:
    return [_MEANINGS.get(_simplified(cell)) for cell in line.cells]


def known_headings(line: Line) -> int:
    found = {meaning for meaning in _meanings(line) if meaning}
    return len(found) if found & _NAMING else 0


def find_header(lines: Sequence[Line]) -> Line | None:
    """The row with the most known headings. Rows above it are titles."""
    top = lines[: MAX_TITLES + 1]
    counts = [known_headings(line) for line in top]
    if not any(counts):
        return None
    best = counts.index(max(counts))
    # A title such as "Players" can stand right above the heading "Name".
    return top[best + 1] if counts[best + 1 : best + 2] == [counts[best]] else top[best]


def from_header(header: Line) -> Columns:
    meanings = _meanings(header)

    def only(meaning: str) -> int | None:
        found = [column for column, one in enumerate(meanings) if one == meaning]
        if len(found) > 1:
            both = " and ".join(quoted(header.cells[column]) for column in found[:2])
            raise BadRoster(f"Row {header.number} has both {both}. Rename or delete one column.")
        return found[0] if found else None

    # Beside a first name, "Name" and "Nom" mean the last name, and the other way round.
    choices = [("first", "last"), ("first", "name"), ("name", "last"), ("name",), ("person",)]
    parts = next(one for one in [*choices, ("first",), ("last",)] if set(one) <= set(meanings))
    name = tuple(column for column in map(only, parts) if column is not None)
    return Columns(name, only("email"), only("seed"), len(header.cells))


def from_content(lines: Sequence[Line]) -> Columns:
    """Without a header there must be one column of text, and at most one of emails and numbers."""
    width = max(len(line.cells) for line in lines)
    kinds = [_kind([line.cell(column) for line in lines]) for column in range(width)]
    if kinds.count("name") != 1 or kinds.count("email") > 1 or kinds.count("seed") > 1:
        raise BadRoster(
            f"Row {lines[0].number} has no heading for names, and the columns can't be told apart "
            f"without one. {_ADVICE}"
        )
    email, seed = (kinds.index(kind) if kind in kinds else None for kind in ("email", "seed"))
    return Columns((kinds.index("name"),), email, seed, width)


def _kind(cells: list[str]) -> str | None:
    filled = [cell for cell in cells if cell]
    if not filled:
        return None
    if 2 * sum("@" in cell for cell in filled) >= len(filled):
        return "email"
    return "seed" if 2 * sum(map(is_number, filled)) >= len(filled) else "name"


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))
