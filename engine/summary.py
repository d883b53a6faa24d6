"""The figures that describe a finished game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from engine.events import CardMissed, Event, GameEnded, RoundEnded
from engine.rules import Play, is_legal
from engine.table import Table


@dataclass(frozen=True)
class Summary:
    ending: GameEnded
    rounds: int
    #: By seat: how often its card took the spot that the other's was flying to.
    races_won: tuple[int, int]
    #: The most cards more than the loser that the winner held between rounds.
    comeback: int
    #: The cards in the loser's row and reserve when the winner went out for the last time.
    margin: int | None

    @classmethod
    def of(cls, events: Sequence[Event]) -> Self:
        table, races_won, behind, held = Table(), [0, 0], [0, 0], (0, 0)
        for event in events:
            if isinstance(event, CardMissed):
                # A card that still fits was only dropped, because the round or game was over.
                play = Play(event.pile, event.center, event.card)
                races_won[1 - event.seat] += not is_legal(table, event.seat, play)
            elif isinstance(event, RoundEnded):
                gap = event.cards[0] - event.cards[1]
                behind = [max(behind[0], gap), max(behind[1], -gap)]
                held = table.held(0), table.held(1)
            table.apply(event)
        if (ending := table.ending) is None:
            raise ValueError("the game hasn't ended")
        comeback, margin = 0, None
        if ending.winner is not None and ending.reason == "no_cards":
            comeback, margin = behind[ending.winner], held[1 - ending.winner]
        return cls(ending, table.round, (races_won[0], races_won[1]), comeback, margin)
