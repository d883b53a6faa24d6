from tests.support.arena import BROKEN
from tests.tournaments.pages.reading import text_of
from tournaments.ledger import decide
from tournaments.services import ledger, matches


def show(client, tournament):
    return text_of(client.get(f"/tournaments/{tournament.slug}/"))


def rule(tournament, ruling, *args):
    with ledger.writing(tournament) as writer:
        writer.append(ruling(writer.state, *args))
        matches.advance(writer)


def test_before_the_start_it_lists_the_entries(client, arena):
    text = show(client, arena.open([arena.version("Жук", owner=arena.player("ada"))]))
    assert "Entries Bot Жук v1 by ada" in text
    assert "Bracket" not in text


def test_a_finished_tournament_has_a_champion_and_standings(client, arena):
    owner = arena.player("ada")
    versions = [arena.version("bad", b"1 / 0\n" + BROKEN, owner), arena.version("ok", owner=owner)]
    text = show(client, arena.finished(versions))
    assert "2 games played Champion ok" in text
    assert "1 ok v1 by ada 2 1–0 2 2 bad v1 by ada 1 0–1 0" in text


def test_rulings_show_their_reasons(client, arena):
    tournament = arena.finished(2)
    loser = tournament.entries.get(place=2)
    rule(tournament, decide.overrule, "W1-1", loser.seed, "author", "Wrong <b>file</b>")
    rule(tournament, decide.disqualify, 1, "author", "Copied")
    awarded = f"{loser.name} was awarded a match: Wrong <b>file</b>"
    assert awarded in show(client, tournament)
    assert "tallest-pile 1 was disqualified: Copied" in show(client, tournament)
    match_text = text_of(client.get(f"/matches/{tournament.matches.get().pk}/"))
    assert (awarded in match_text, "Copied" in match_text) == (True, False)


def test_a_withdrawal_and_a_cancellation(client, arena):
    tournament = arena.started(4)
    rule(tournament, decide.withdraw, 4, "author", "Ill")
    rule(tournament, decide.cancel, tournament.secret, "author", "Fire drill")
    text = show(client, tournament)
    assert "Match 1 · walkover" in text
    assert "blocker 4 was withdrawn: Ill" in text
    assert "The tournament was cancelled: Fire drill" in text
    assert ("Champion" in text, "Still in" in text, "playing" in text) == (False, False, False)
