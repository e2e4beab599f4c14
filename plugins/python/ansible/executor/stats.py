from typing import Any

from drover import events


class AggregateStats:
    """Each count is by host, and lacks the hosts for which it is zero."""

    def __init__(self, event: events.Stats) -> None:
        def count(field: str) -> dict[str, int]:
            return {stats.host: getattr(stats, field) for stats in event.hosts if getattr(stats, field)}

        self.processed = {stats.host: 1 for stats in event.hosts}
        self.ok = count("ok")
        self.failures = count("failed")
        self.dark = count("unreachable")
        self.changed = count("changed")
        self.skipped = count("skipped")
        self.rescued = count("rescued")
        self.ignored = count("ignored")
        self.custom: dict[str, Any] = event.custom_by_host | ({"_run": event.custom} if event.custom else {})

    def summarize(self, host: str) -> dict[str, int]:
        counts = {
            "ok": self.ok,
            "failures": self.failures,
            "unreachable": self.dark,
            "changed": self.changed,
            "skipped": self.skipped,
            "rescued": self.rescued,
            "ignored": self.ignored,
        }
        return {name: by_host.get(host, 0) for name, by_host in counts.items()}
