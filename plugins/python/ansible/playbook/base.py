import uuid

from drover.events import Location
from drover_ansible.running import Partial


class Base(Partial):
    """What a play and a task that an event tells of have in common."""

    def _place(self, number: int, location: Location) -> None:
        self._uuid = str(uuid.UUID(int=number))
        self._location = location

    def get_path(self) -> str:
        return f"{self._location.path}:{self._location.line}" if self._location.line else ""
