"""Who meets whom, and who finishes where. Plain Python: no Django.

A format knows entrants only by their seeds, from 1, and plays one tournament round at a time.
"""

from tournaments.formats.base import Format, Options
from tournaments.formats.single_elimination import SingleElimination

__all__ = ["FORMATS", "Format", "Options"]

FORMATS: dict[str, type[Format]] = {
    "single-elimination": SingleElimination,
}
