"""What the layers share about the current call."""

from collections.abc import Callable

is_running = False
"""False during the build, when there is no host."""

has_acted = False
"""Whether anything may have changed outside the scratch folder, so that the call can't be repeated."""

directory: str | None = None
"""What `os.chdir` chose. The host has no working directory to change."""

umask: int | None = None
"""What `os.umask` chose, where that isn't the host's."""

scratch: str | None = None

catch_up: Callable[[], None] = lambda: None  # noqa: E731
"""Runs the programs that have been started and not waited for."""
