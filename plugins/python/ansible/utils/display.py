"""Messages for the user. Only a callback has the terminal, and the other kinds have the log."""

import logging
import unicodedata
from typing import Any, ClassVar, Self

import drover
from ansible import constants
from ansible.context import CLIARGS
from ansible.errors import AnsibleError
from drover_ansible import terminal
from drover_ansible.running import Partial, current

_NARROWEST = 79
_log = logging.getLogger("ansible")
_shown = logging.getLogger("ansible.display")


def get_text_width(text: str) -> int:
    printing = (character for character in text if unicodedata.category(character) not in ("Mn", "Me", "Cc", "Cf"))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in printing)


class Display(Partial):
    _instance: ClassVar[Any] = None
    b_cowsay = None

    def __new__(cls, verbosity: int = 0) -> Self:
        if type(cls._instance) is not cls:
            cls._instance = super().__new__(cls)
        instance: Self = cls._instance
        return instance

    @property
    def verbosity(self) -> int:
        return int(CLIARGS["verbosity"])

    @property
    def columns(self) -> int:
        columns = drover.display.columns() if current().kind == "callback" else None
        return max(_NARROWEST, (columns or 0) - 1)

    def display(
        self,
        msg: str,
        color: str | None = None,
        stderr: bool = False,
        screen_only: bool = False,
        log_only: bool = False,
        newline: bool = True,
        caplevel: int | None = None,
    ) -> None:
        if not isinstance(msg, str):
            raise TypeError(f"Display message must be str, not: {type(msg).__name__}")
        if log_only:
            _log.debug(msg)
        elif current().kind == "callback":
            terminal.write(msg.removesuffix("\n") + "\n" if newline else msg, color, stderr)
        else:
            _shown.info(msg)

    def banner(self, msg: str, color: str | None = None, cows: bool = True) -> None:
        title = str(msg).strip()
        self.display(f"\n{title} {'*' * max(3, self.columns - get_text_width(title))}", color=color)

    def verbose(self, msg: str, host: str | None = None, caplevel: int = 2) -> None:
        text = str(msg) if host is None else f"<{host}> {msg}"
        verbosity = current().flags.get("verbosity")
        if verbosity is None:
            _log.log(logging.INFO if caplevel < 2 else logging.DEBUG, text)
        elif verbosity > caplevel and current().kind == "callback":
            self.display(text, color=constants.COLOR_VERBOSE)
        elif verbosity > caplevel:
            _log.info(text)

    def v(self, msg: str, host: str | None = None) -> None:
        self.verbose(msg, host, 0)

    def vv(self, msg: str, host: str | None = None) -> None:
        self.verbose(msg, host, 1)

    def vvv(self, msg: str, host: str | None = None) -> None:
        self.verbose(msg, host, 2)

    def vvvv(self, msg: str, host: str | None = None) -> None:
        self.verbose(msg, host, 3)

    def vvvvv(self, msg: str, host: str | None = None) -> None:
        self.verbose(msg, host, 4)

    def vvvvvv(self, msg: str, host: str | None = None) -> None:
        self.verbose(msg, host, 5)

    def debug(self, msg: str, host: str | None = None) -> None:
        """No verbosity shows these in Ansible, so plugins put in them what a log must not hold."""

    def warning(self, msg: str, formatted: bool = False, *, help_text: str | None = None, obj: object = None) -> None:
        _log.warning(f"{msg} {help_text}" if help_text else str(msg))

    def system_warning(self, msg: str) -> None:
        self.warning(msg)

    def error_as_warning(self, msg: str | None, exception: BaseException, **details: Any) -> None:
        self.warning(f"{msg.rstrip('.')}: {exception}" if msg else str(exception), **details)

    def error(self, msg: str | BaseException, wrap_text: bool = True, stderr: bool = True) -> None:
        if current().kind == "callback":
            self.display(f"[ERROR]: {msg}", color=constants.COLOR_ERROR, stderr=stderr)
        else:
            _log.error(str(msg))

    def deprecated(
        self,
        msg: str,
        version: str | None = None,
        removed: bool = False,
        date: str | None = None,
        collection_name: str | None = None,
        *,
        deprecator: object = None,
        help_text: str | None = None,
        obj: object = None,
    ) -> None:
        owner = "ansible-core" if collection_name == "ansible.builtin" else f"collection '{collection_name}'"
        when = f"in a release after {date}" if date else f"version {version}"
        is_planned = collection_name and (version or date)
        start = f"{msg.strip().removesuffix('.')}. This feature"
        if removed:
            raise AnsibleError(f"{start} was removed{f' from {owner} {when}' if is_planned else ''}.")
        plan = f"from {owner} {when}" if is_planned else "in the future"
        self.warning(f"{start} will be removed {plan}.", help_text=help_text)
