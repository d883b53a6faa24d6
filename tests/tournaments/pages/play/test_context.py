import pytest

LINK = 'href="/play/"'


@pytest.mark.parametrize(("url", "links"), [("/", 2), ("/how-to-play/", 2), ("/bots/", 1)])
def test_pages_link_to_playing_unless_it_is_switched_off(db, client, settings, url, links):
    assert client.get(url).text.count(LINK) == links
    settings.SPIT_PLAY_CLOSED = True
    assert LINK not in client.get(url).text


def test_a_page_that_the_browser_kept_loses_the_link_too(arena, client, settings):
    url = f"/tournaments/{arena.open().slug}/"
    held = {"If-None-Match": client.get(url)["ETag"]}
    assert client.get(url, headers=held).status_code == 304
    settings.SPIT_PLAY_CLOSED = True
    assert client.get(url, headers=held).status_code == 200
