"""Environment variables. For a module, the task's `environment` is laid over them."""

from drover_wit.imports import env as _env

from drover import _host


def get(name: str) -> str | None:
    """Ends the call if the variable is not granted, whereas `os.environ` just lacks it."""
    return _env.get(_host.text(name))


def all() -> dict[str, str]:
    """Those that are granted."""
    return dict(_env.all())
