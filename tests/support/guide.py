"""The operator's guide, so that tests run what it prints."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def _text():
    return (ROOT / "docs/operators.md").read_text()


def script(title):
    """The code block whose first line is this comment."""
    return re.search(rf"^# {re.escape(title)}\n(.*?)^```", _text(), re.MULTILINE | re.DOTALL)[1]


def unit_arguments(name):
    """What a systemd unit's command gives to Python."""
    unit = script(f"/etc/systemd/system/spit-{name}.service").replace("\\\n", "")
    return re.search(r"^ExecStart=\S+/python (.*)", unit, re.MULTILINE)[1].split()
