from django.template.loader import render_to_string
from msgspec.structs import replace

from engine.events import BotId
from engine.verifier import verify_log
from tests.engine.games import vector
from tournaments.pages.replay.viewer import Replay


def named(name):
    start, *rest = verify_log(vector("ordinary")).events
    return Replay.of([replace(start, bots=(BotId(name, "a" * 64),) * 2), *rest])


def test_the_viewer_renders_with_no_request_routes_or_database(settings):
    settings.ROOT_URLCONF = None
    html = render_to_string("replay/standalone.html", {"replay": named("</script><i>")})
    assert html.count("data-card=") == 52
    assert "<i>" not in html


def test_bots_of_one_name_are_told_apart():
    assert named("twin").names == ("twin (seat 0)", "twin (seat 1)")


def test_the_chart_runs_from_26_each_to_the_final_count():
    replay = named("a")
    ends = {(curve.split()[0], curve.split()[-1]) for curve in replay.curves()}
    assert ends == {("0,26", f"{replay.duration},0"), ("0,26", f"{replay.duration},52")}
