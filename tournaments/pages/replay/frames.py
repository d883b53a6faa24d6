"""One frame for each event: where every card is after it, and how it is timed and told."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import Card, fits
from engine.events import CardMissed, CardPlayed, Event, GameStarted, SpitCalled, type_of
from engine.live.game import PERSON
from engine.live.script import follow
from engine.table import Table, steps
from tournaments.pages.replay import words
from tournaments.pages.replay.timing import Span, Timer, live_spans, without_lulls

#: The order of a frame's piles: for each seat, four row piles, the reserve and the center pile.
PLACES = tuple(
    f"{name}-{seat}"
    for seat in (0, 1)
    for name in ("pile0", "pile1", "pile2", "pile3", "reserve", "center")
)


class Reach(Struct, frozen=True):
    card: Card
    place: str


class Frame(Struct, frozen=True):
    seq: int
    type: str
    round: int
    clock: str
    start: int
    due: int
    end: int
    seat: int | None
    text: str
    call: str
    held: tuple[int, int]
    #: The cards in each of `PLACES`, bottom first and run together: "TDKC".
    piles: list[str]
    reach: Reach | None


def frames_of(events: Sequence[Event], game_seed: str) -> list[Frame]:
    if isinstance(events[0], GameStarted) and events[0].pace == "live":
        spans = without_lulls(live_spans(follow(events)[0]))
        return [live_frame(event, table, spans[event.seq]) for event, table in steps(events)]
    timer = Timer(game_seed)
    return [_frame(event, table, timer.span(event, table)) for event, table in steps(events)]


def live_frame(event: Event, table: Table, span: Span) -> Frame:
    """Of a person's game. `table` is the table after `event`."""
    frame = _frame(event, table, span)
    if isinstance(event, GameStarted):
        return replace(frame, text="Each player gets 26 cards")
    # The log names the seat whose turn it is to call, but no spit comes until the person calls.
    return replace(frame, seat=PERSON) if isinstance(event, SpitCalled) else frame


def _frame(event: Event, table: Table, span: Span) -> Frame:
    line = words.describe(event, table, cut_short=_is_cut_short(event, table, span))
    return Frame(
        seq=event.seq,
        type=type_of(event),
        round=table.round,
        clock=words.clock(event.at),
        **span._asdict(),
        **line._asdict(),
        held=(table.held(0), table.held(1)),
        piles=_piles(table),
        reach=_reach(event),
    )


def _is_cut_short(event: Event, table: Table, span: Span) -> bool:
    """Whether play stopped before the card could land, be it in the same millisecond."""
    if not isinstance(event, CardMissed):
        return False
    return span.due > span.end or fits(event.card, table.centers[event.center][-1])


def _piles(table: Table) -> list[str]:
    return [
        "".join(pile)
        for seat in (0, 1)
        for pile in (*table.rows[seat], table.reserves[seat][::-1], table.centers[seat])
    ]


def _reach(event: Event) -> Reach | None:
    if isinstance(event, CardPlayed | CardMissed):
        return Reach(event.card, f"center-{event.center}")
    return None
