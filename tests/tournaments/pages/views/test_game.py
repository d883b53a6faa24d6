import re

from engine.verifier import verify_log


def test_the_download_verifies_with_the_command_on_the_page(client, arena):
    game = arena.finished(2).matches.get().games.get(number=1)
    page = client.get(f"/games/{game.pk}/").text
    filename, key = re.search(r"spit verify (\S+) --key (\w+)", page).groups()
    response = client.get(f"/games/{game.pk}/log.jsonl")
    verdict = verify_log(response.content, key)
    assert (verdict.valid, verdict.key_checked, verdict.head) == (True, True, game.head)
    assert response["Content-Disposition"] == f'attachment; filename="{filename}"'


def test_a_game_links_to_its_mirror_where_the_seats_are_swapped(client, arena):
    one, two, *_ = arena.finished(2).matches.get().games.order_by("number")
    first, second = (client.get(f"/games/{game.pk}/").context for game in (one, two))
    assert first["nearby"] == {"previous": None, "next": two.pk, "mirror": two.pk}
    assert second["nearby"]["mirror"] == one.pk
    assert first["replay"].names == second["replay"].names[::-1] == ("tallest-pile 1", "random 2")
    assert (first["swapped"], second["swapped"]) == (False, True)
