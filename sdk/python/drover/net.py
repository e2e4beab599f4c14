"""TCP, from the machine that the plugin runs on. It has no TLS, UDP or listening."""

from drover_wit.imports import net as _net

from drover import _host, _stream


class Connection(_stream.Stream[_net.Connection]):
    """A binary stream with no buffer. `read(count)` may return fewer bytes, and none once the other end finishes."""

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def finish(self) -> None:
        """Tells the other end that nothing more will be written."""
        _host.call(self.name, self._resource.finish)


def connect(host: str, port: int, *, timeout: float = 30) -> Connection:
    """The timeout, in seconds, is for each address that is tried, and then for each read and write."""
    name = f"{host}:{port}"
    resource = _host.call(name, _net.connect, _host.text(host), _host.unsigned(port, 16), _host.milliseconds(timeout))
    return Connection(resource, name)
