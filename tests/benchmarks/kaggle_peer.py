"""Our referee and bots, hosted by kaggle-environments with no sandbox: one step a decision."""

import io
from contextlib import redirect_stdout
from dataclasses import asdict
from time import process_time

from greenlet import getcurrent, greenlet

from engine import match, referee
from engine.sandbox import sight
from engine.view import View

with redirect_stdout(io.StringIO()):  # It lists each of its own games that it can't load.
    import kaggle_environments

_SPECIFICATION = {
    "name": "spit",
    "version": "1",
    "agents": [2],
    "configuration": {"episodeSteps": 10_000},
    "observation": {"view": {"type": "object", "default": {}}},
    "action": {"type": "integer", "default": 0},
    "reward": {"type": "integer", "default": 0},
}


class _Seat:
    """Hands each of the referee's questions back to the environment's loop."""

    def load(self, seat, randomness):
        self.seat, self.seen = seat, 0

    def decide(self, table, legal, events):
        view = View(sight.describe(table, self.seat, legal, events[self.seen :]))
        self.seen = len(events)
        return referee.Decision(legal[getcurrent().parent.switch((self.seat, _as_json(view)))])


def _as_json(view):
    lists = {name: getattr(view, name) for name in ("legal", "row", "opponent_row")}
    return {
        **{name: [each._asdict() for each in items] for name, items in lists.items()},
        **{name: getattr(view, name) for name in ("seat", "round", "reserve", "opponent_reserve")},
        "centers": list(view.centers),
        "events": [asdict(event) | {"type": event.type} for event in view.events],
    }


class _Interpreter:
    start = None

    def step(self, state, environment):
        if environment.done:
            self._game = greenlet(referee.play_game)
            answer = self._game.switch(self.start, [_Seat(), _Seat()]) if self.start else (0, {})
        else:
            answer = self._game.switch(state[self._asked].action)
        if self._game.dead:
            self.events, state[0].status, state[1].status = answer, "DONE", "DONE"
            return state
        self._asked, view = answer
        for seat, agent in enumerate(state):
            agent.status = "ACTIVE" if seat == self._asked else "INACTIVE"
            agent.observation.view = view if seat == self._asked else {}
        return state


def _agent(file):
    bot = {}
    exec(file.content, bot)
    return lambda observation: observation.view.legal.index(bot["play"](observation.view))


def play(files, match_seed, games):
    """Each game's events, and the CPU seconds that they took."""
    interpreter, agents, played = _Interpreter(), tuple(map(_agent, files)), []
    parts = {"specification": _SPECIFICATION, "renderer": str, "html_renderer": str}
    # It counts its interpreter's arguments, and would count a method's `self` too.
    parts["interpreter"] = lambda state, environment: interpreter.step(state, environment)
    environment = kaggle_environments.make(parts)
    started = process_time()
    for number in range(1, games + 1):
        bots = tuple(file.id for file in match.seated(files, number))
        interpreter.start = referee.start_game(match.game_seed(match_seed, number), bots)
        environment.run(list(match.seated(agents, number)))
        played.append(interpreter.events)
    return played, process_time() - started
