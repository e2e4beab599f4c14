"""The exceptions that plugins raise and catch."""

# ruff: noqa: N818

from collections.abc import Iterable, Mapping
from typing import Any


class AnsibleError(Exception):
    def __init__(
        self,
        message: object = "",
        obj: object = None,
        show_content: bool = True,
        suppress_extended_error: object = ...,
        orig_exc: BaseException | None = None,
        help_text: str | None = None,
    ) -> None:
        self._message = ("" if message is None else str(message).strip()) or f"Unexpected {type(self).__name__} error."
        super().__init__(self._message)
        self._help_text = help_text
        self.obj = obj
        self.orig_exc = orig_exc

    @property
    def message(self) -> str:
        """With its causes, except those that it quotes already."""
        text = self._message
        seen = {id(self)}
        cause = self.__cause__ or self.orig_exc
        while cause is not None and id(cause) not in seen:
            seen.add(id(cause))
            reason = cause._message if isinstance(cause, AnsibleError) else str(cause).strip()
            if reason not in text:
                text = f"{text.rstrip('. ')}: {reason}"
            cause = cause.__cause__
        return text

    @message.setter
    def message(self, text: str) -> None:
        self._message = text

    def __str__(self) -> str:
        return self.message


class AnsibleAssertionError(AnsibleError, AssertionError): ...


class AnsibleInternalError(AnsibleError): ...


class AnsibleUndefinedConfigEntry(AnsibleError): ...


class AnsibleOptionsError(AnsibleError): ...


class AnsibleRequiredOptionError(AnsibleOptionsError): ...


class AnsibleParserError(AnsibleError): ...


class AnsiblePluginError(AnsibleError): ...


class AnsiblePluginNotFound(AnsiblePluginError): ...


class AnsiblePluginRemovedError(AnsiblePluginError): ...


class AnsibleRuntimeError(AnsibleError): ...


class AnsibleCallbackError(AnsibleRuntimeError): ...


class AnsibleModuleError(AnsibleRuntimeError): ...


class AnsibleTypeError(AnsibleRuntimeError, TypeError): ...


class AnsibleConnectionFailure(AnsibleRuntimeError): ...


class AnsibleAuthenticationFailure(AnsibleConnectionFailure): ...


class AnsibleTemplateError(AnsibleRuntimeError): ...


class AnsibleBrokenConditionalError(AnsibleTemplateError): ...


class AnsibleTemplatePluginError(AnsibleTemplateError): ...


class AnsibleTemplateSyntaxError(AnsibleTemplateError): ...


class AnsibleUndefinedVariable(AnsibleTemplateError): ...


class AnsibleValueOmittedError(AnsibleTemplateError): ...


class TemplateTrustCheckFailedError(AnsibleTemplateError): ...


AnsibleFilterError = AnsibleTemplatePluginError
AnsibleLookupError = AnsibleTemplatePluginError
AnsibleFilterTypeError = AnsibleTypeError


class AnsibleFileNotFound(AnsibleRuntimeError):
    def __init__(
        self,
        message: str = "",
        *args: Any,
        paths: Iterable[str] | None = None,
        file_name: str | None = None,
        **kwargs: Any,
    ) -> None:
        self.paths = paths
        self.file_name = file_name
        text = f"Could not find or access '{file_name}'" if file_name else "Could not find file"
        if paths:
            text += "\n\t".join(["\nSearched in:", *paths])
        super().__init__(f"{message} {text} on the Ansible Controller.", *args, **kwargs)


class AnsibleAction(AnsibleRuntimeError):
    """Ends an action plugin with a result."""

    _flag: str | None = None

    def __init__(
        self, message: object = "", *args: Any, result: Mapping[str, Any] | None = None, **kwargs: Any
    ) -> None:
        super().__init__(message, *args, **kwargs)
        self._result = dict(result or {})

    @property
    def result(self) -> dict[str, Any]:
        return self._result | ({self._flag: True, "msg": self.message} if self._flag else {})


class AnsibleActionFail(AnsibleAction):
    _flag = "failed"


class AnsibleActionSkip(AnsibleAction):
    _flag = "skipped"
