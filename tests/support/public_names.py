"""Lists the public Python names (docs/architecture.md) with their parameters."""

import ast
import inspect
import pkgutil
from enum import Enum
from functools import cached_property
from importlib import import_module

from django.db.models import Model

EXPORTING = ["engine.sandbox", "tournaments.formats", "tournaments.models", "tournaments.roster"]
MARKS = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}


def public_names():
    """Each `module:name` or `module:Class.member`, and its parameters if it can be called."""
    found = {}
    for module in public_modules():
        for name in getattr(module, "__all__", None) or defined_in(module):
            value = getattr(module, name)
            found[f"{module.__name__}:{name}"] = parameters(value)
            for member in members(value):
                found[f"{module.__name__}:{name}.{member}"] = parameters(getattr(value, member))
    return dict(sorted(found.items()))


def public_modules():
    engine = pkgutil.iter_modules(import_module("engine").__path__, "engine.")
    path = import_module("tournaments.services").__path__
    services = pkgutil.walk_packages(path, "tournaments.services.")
    names = [*EXPORTING, *(module.name for module in (*engine, *services))]
    return [import_module(name) for name in names if "._" not in name]


def defined_in(module):
    names = []
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            parts = (part for target in targets for part in ast.walk(target))
            names += [part.id for part in parts if isinstance(part, ast.Name)]
    return [name for name in names if not name.startswith("_") and name != "logger"]


def is_ours(value):
    return str(getattr(value, "__module__", "")).startswith(("engine.", "tournaments."))


def members(value):
    if not (inspect.isclass(value) and is_ours(value)):
        return []
    kinds = property | cached_property | classmethod | staticmethod | Enum
    return [
        name
        for base in filter(is_ours, value.__mro__)
        for name, member in vars(base).items()
        if not name.startswith("_")
        and (isinstance(member, kinds) or (inspect.isfunction(member) and is_ours(member)))
    ]


def parameters(value):
    """As in a `def`, with no annotations. A trailing `=` stands for a default."""
    if not (inspect.isroutine(value) or inspect.isclass(value)) or not is_ours(value):
        return None
    if inspect.isclass(value) and issubclass(value, Enum | Model):
        return None
    try:
        signature = inspect.signature(value)
    except ValueError:  # An exception that adds nothing to its built-in base.
        return None
    words = []
    for name, parameter in signature.parameters.items():
        if parameter.kind is parameter.KEYWORD_ONLY and not any(w[0] == "*" for w in words):
            words.append("*")
        default = "" if parameter.default is parameter.empty else "="
        words.append(MARKS.get(parameter.kind, "") + name + default)
    if unnamed := sum(p.kind is p.POSITIONAL_ONLY for p in signature.parameters.values()):
        words.insert(unnamed, "/")
    return " ".join(words)
