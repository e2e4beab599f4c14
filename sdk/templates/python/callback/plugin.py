import drover
from drover import display, events


@drover.callback("my_plugin")
class Counter:
    def __init__(self, modes: events.RunModes, *, label: str) -> None:
        self.label = label
        self.changes = 0

    def on_host_result(self, outcome: events.Outcome) -> None:
        if outcome.status == "changed":
            self.changes += 1

    def on_stats(self, stats: events.Stats) -> None:
        display.line(f"{self.label}: {self.changes}")
