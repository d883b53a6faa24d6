"""Games verified a second of CPU time. Run: python -m tests.benchmarks.verify_log"""

import time

from engine.log import GameLog
from engine.referee import play_game
from engine.verifier import verify_log
from tests.engine.games import KEY, Picker, dump, records, start

GAMES = 500


def games_a_second(logs: list[bytes]) -> float:
    began = time.process_time()
    assert all(verify_log(log, KEY.public).valid for log in logs)
    return len(logs) / (time.process_time() - began)


def main() -> None:
    games = [play_game(start(number), [Picker(0), Picker(-1)]) for number in range(GAMES)]
    logs = [GameLog.of(events).sealed(KEY).dumps() for events in games]
    print(f"{GAMES} sealed games, {sum(map(len, games)) / GAMES:.0f} events each on average")
    print(f"as written: {games_a_second(logs):.0f} games/s")
    print(f"re-saved:   {games_a_second([dump(records(log)) for log in logs]):.0f} games/s")


if __name__ == "__main__":
    main()
