"""The ways in which arguments can be invalid."""

from __future__ import annotations

from collections.abc import Iterable


class AnsibleFallbackNotFound(Exception):
    """A fallback has no value to offer."""


class AnsibleValidationError(Exception):
    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.error_message = message

    @property
    def msg(self) -> str:
        return self.error_message


class AnsibleValidationErrorMultiple(AnsibleValidationError):
    """A list of errors whose `msg` is that of the first."""

    def __init__(self, errors: Iterable[AnsibleValidationError] | None = None) -> None:
        self.errors = list(errors or ())

    def __getitem__(self, index: int) -> AnsibleValidationError:
        return self.errors[index]

    def __setitem__(self, index: int, error: AnsibleValidationError) -> None:
        self.errors[index] = error

    def __delitem__(self, index: int) -> None:
        del self.errors[index]

    @property
    def msg(self) -> str:
        return self.errors[0].msg

    @property
    def messages(self) -> list[str]:
        return [error.msg for error in self.errors]

    def append(self, error: AnsibleValidationError) -> None:
        self.errors.append(error)

    def extend(self, errors: Iterable[AnsibleValidationError]) -> None:
        self.errors.extend(errors)


class AliasError(AnsibleValidationError):
    """An option's aliases are declared wrongly."""


class ArgumentTypeError(AnsibleValidationError):
    """A value can't be converted to its option's type."""


class ArgumentValueError(AnsibleValidationError):
    """A value is not among its option's choices."""


class DeprecationError(AnsibleValidationError):
    """A deprecation is declared wrongly."""


class ElementError(AnsibleValidationError):
    """An item of a list can't be converted."""


class MutuallyExclusiveError(AnsibleValidationError):
    """Options that exclude each other are both given."""


class NoLogError(AnsibleValidationError):
    """A value can't be searched for secrets."""


class RequiredByError(AnsibleValidationError):
    """An option lacks another that it needs."""


class RequiredDefaultError(AnsibleValidationError):
    """An option is both required and has a default."""


class RequiredError(AnsibleValidationError):
    """A required option is missing."""


class RequiredIfError(AnsibleValidationError):
    """An option that another's value calls for is missing."""


class RequiredOneOfError(AnsibleValidationError):
    """None of a group of options is given."""


class RequiredTogetherError(AnsibleValidationError):
    """Only some of a group of options are given."""


class SubParameterTypeError(AnsibleValidationError):
    """Sub-options are not given as a dictionary."""


class UnsupportedError(AnsibleValidationError):
    """An option is unknown."""
