"""The example bots. Each is a file that a player could have written, and runs in the sandbox."""

from importlib.resources import files

from engine.botfile import BotFile

#: From the simplest to the strongest.
EXAMPLES: dict[str, BotFile] = {
    name: BotFile(name, files(__name__).joinpath(f"{module}.py").read_bytes())
    for name, module in {
        "random": "random_play",
        "first-legal": "first_legal",
        "tallest-pile": "tallest_pile",
        "blocker": "blocker",
        "card-counter": "card_counter",
    }.items()
}
