"""The lines that end the default output."""

from collections.abc import Callable, Iterator

from ansible import constants
from ansible.executor.stats import AggregateStats
from ansible.utils.color import colorize, hostcolor

_COLUMNS = [
    ("ok", "ok", constants.COLOR_OK),
    ("changed", "changed", constants.COLOR_CHANGED),
    ("unreachable", "unreachable", constants.COLOR_UNREACHABLE),
    ("failed", "failures", constants.COLOR_ERROR),
    ("skipped", "skipped", constants.COLOR_SKIP),
    ("rescued", "rescued", constants.COLOR_OK),
    ("ignored", "ignored", constants.COLOR_WARN),
]


def host_lines(stats: AggregateStats) -> Iterator[str]:
    for host in sorted(stats.processed):
        counts = stats.summarize(host)
        columns = [colorize(title, counts[key], color) for title, key, color in _COLUMNS]
        yield " ".join([hostcolor(host, counts), ":", *columns])
    yield ""


def custom_lines(stats: AggregateStats, dump: Callable[..., str]) -> Iterator[str]:
    """What `set_stats` gathered."""
    for host in sorted(stats.custom, key=lambda host: (host == "_run", host)):
        values = dump(stats.custom[host], indent=1).replace("\n", "")
        yield f"\n\tRUN: {values}" if host == "_run" else f"\t{host}: {values}"
    yield ""
