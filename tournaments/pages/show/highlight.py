"""A game worth watching. It follows its match's result, so the choice gives nothing away."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.db.models import F

from tournaments.models import Game
from tournaments.pages.replay.frames import Frame
from tournaments.pages.replay.viewer import Replay
from tournaments.pages.show.bouts import Bout
from tournaments.pages.show.scene import Scene

#: Of playback, in milliseconds. A longer game is joined this near to its end.
LONGEST = 24_000
_A_COMEBACK = 6


def scenes(bouts: Sequence[Bout]) -> Iterator[Scene]:
    """From the last of these matches that has a game which was played out."""
    for bout in reversed(bouts):
        if game := _best(bout):
            yield _scene(bout, game)
            return


def _best(bout: Bout) -> Game | None:
    """The winner's greatest comeback and closest finish."""
    games = bout.match.games.filter(reason="no_cards")
    winners_first = "-winner" if bout.match.winner else "winner"
    return games.order_by(winners_first, F("margin") - F("comeback"), "number").first()


def _scene(bout: Bout, game: Game) -> Scene:
    first, second = (bout.entries[game.side_of(seat)] for seat in (0, 1))
    whole = Replay.of(game.load_log().events)
    replay = replace(whole, names=(str(first.label), str(second.label)), frames=_end(whole.frames))
    beat = {
        "game": game,
        "replay": replay,
        "seats": [(1, second), (0, first)],
        "swapped": game.side_of(0) == 1,
        "is_comeback": game.comeback >= _A_COMEBACK,
    }
    return Scene("game", bout.title, [beat], replay.document())


def _end(frames: list[Frame]) -> list[Frame]:
    """From a deal if one is near enough, or else from the middle of the last round."""
    near = [frame for frame in frames if frames[-1].end - frame.end <= LONGEST]
    start = next((frame for frame in near if frame.type == "round_dealt"), near[0])
    return frames[start.seq :]
