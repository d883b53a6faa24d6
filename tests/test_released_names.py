"""A program written against a release must keep working."""

import inspect
import json
import subprocess
import sys
from functools import reduce
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

from engine._moved import MOVED

LISTS = sorted(Path(__file__).with_name("fixtures").glob("*/names.json"))


def calls(parameters):
    """The fewest and the most arguments that a caller could pass, by position and by name."""
    unnamed = [word.rstrip("=") for word in parameters.rpartition("/")[0].split()]
    words = parameters.replace("/", "").split()
    split = next((i for i, word in enumerate(words) if word[0] == "*"), len(words))
    for needed_only in (True, False):
        ordered, named = (
            {
                word.rstrip("="): word.rstrip("=")
                for word in part
                if word[0] != "*" and not (needed_only and word[-1] == "=")
            }
            for part in (words[:split], words[split:])
        )
        yield list(ordered), named
        first = [word for word in ordered if word in unnamed]
        yield first, {word: word for word in ordered if word not in first} | named


def fault(name, parameters):
    module, _, path = name.partition(":")
    try:
        value = reduce(getattr, path.split("."), import_module(module))
        for ordered, named in calls(parameters) if parameters is not None else ():
            bound = inspect.signature(value).bind(*ordered, **named).arguments
            if moved := [word for word in ordered if bound.get(word) != word]:
                return f"{moved} changed places"
    except (ImportError, AttributeError, TypeError) as error:
        return str(error)
    return None


@pytest.mark.filterwarnings("ignore:.* has moved to :DeprecationWarning")
@pytest.mark.parametrize("path", LISTS, ids=lambda path: path.parent.name)
def test_every_released_name_takes_the_arguments_that_it_took(path):
    released = json.loads(path.read_text())
    assert {name: why for name in released if (why := fault(name, released[name]))} == {}


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("engine.gone:link", None),
        ("engine.chain:gone", None),
        ("engine.chain:link", "previous"),
        ("engine.chain:link", "previous body="),
        ("engine.chain:link", "body previous"),
        ("engine.chain:link", "previous body * strict="),
        ("engine.testing:with_params", "source **params"),
    ],
)
def test_a_break_is_noticed(name, parameters):
    assert fault(name, parameters)


def test_every_moved_module_is_where_the_table_says():
    assert [new for new in MOVED.values() if not find_spec(new)] == []


def test_an_old_name_gives_the_module_itself_and_warns_its_importer():
    program = "import engine.seal, engine.chain.seal; assert engine.seal is engine.chain.seal"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr.strip()) == (
        0,
        "<string>:1: DeprecationWarning: engine.seal has moved to engine.chain.seal.",
    )
