from ansible.playbook.base import Base
from drover import events

# Plays and tasks are numbered apart, and callbacks keep both in one table.
_PLAYS = 1 << 64


class Play(Base):
    def __init__(self, event: events.Play) -> None:
        self._place(_PLAYS + event.id, event.location)
        self.name = event.name
        self.hosts = event.patterns
        self.strategy = event.strategy
        self.check_mode = event.check_mode

    def get_name(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return self.name
