"""What files and connections have in common."""

import io
from collections.abc import Buffer

from drover_wit.imports import fs, net

from drover import _host

_MOST_IN_ONE_READ = 4 << 20


class Stream[Resource: (fs.File, net.Connection)](io.RawIOBase):
    def __init__(self, resource: Resource, name: str) -> None:
        self._open_resource: Resource = resource
        self.name = name

    @property
    def _resource(self) -> Resource:
        if self.closed:
            raise ValueError(f"{self.name} is closed")
        return self._open_resource

    def readinto(self, buffer: Buffer, /) -> int:
        view = memoryview(buffer).cast("B")
        chunk = _host.call(self.name, self._resource.read, min(len(view), _MOST_IN_ONE_READ))
        view[: len(chunk)] = chunk
        return len(chunk)

    def write(self, buffer: Buffer, /) -> int:
        """Writes all of it."""
        chunk = bytes(memoryview(buffer))
        _host.call(self.name, self._resource.write, chunk)
        return len(chunk)

    def close(self) -> None:
        if not self.closed:
            super().close()
            self._open_resource.__exit__(None, None, None)
