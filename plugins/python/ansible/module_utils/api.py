"""Options and decorators for modules that call web APIs."""

from __future__ import annotations

import functools
import itertools
import random
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

Function = Callable[..., Any]
Decorator = Callable[[Function], Function]


def rate_limit_argument_spec(spec: Mapping[str, Any] | None = None) -> dict[str, Any]:
    return {"rate": {"type": "int"}, "rate_limit": {"type": "int"}, **(spec or {})}


def retry_argument_spec(spec: Mapping[str, Any] | None = None) -> dict[str, Any]:
    return {"retries": {"type": "int"}, "retry_pause": {"type": "float", "default": 1}, **(spec or {})}


def basic_auth_argument_spec(spec: Mapping[str, Any] | None = None) -> dict[str, Any]:
    return {
        "api_username": {"type": "str"},
        "api_password": {"type": "str", "no_log": True},
        "api_url": {"type": "str"},
        "validate_certs": {"type": "bool", "default": True},
        **(spec or {}),
    }


def rate_limit(rate: float | None = None, rate_limit: float | None = None) -> Decorator:
    """Space calls out so that there are at most `rate` in `rate_limit` seconds."""
    interval = rate_limit / rate if rate and rate_limit else 0

    def decorate(function: Function) -> Function:
        earliest = float("-inf")

        @functools.wraps(function)
        def limited(*args: Any, **kwargs: Any) -> Any:
            nonlocal earliest
            time.sleep(max(0, earliest - time.monotonic()))
            earliest = time.monotonic() + interval
            return function(*args, **kwargs)

        return limited

    return decorate


def retry(retries: int | None = None, retry_pause: float = 1) -> Decorator:
    """Call until the function returns something true. As in ansible-core, there are `retries - 1` calls at most."""

    def decorate(function: Function) -> Function:
        @functools.wraps(function)
        def retried(*args: Any, **kwargs: Any) -> Any:
            if retries is None:
                return None
            for _ in range(retries - 1):
                with suppress(Exception):
                    if result := function(*args, **kwargs):
                        return result
                time.sleep(retry_pause)
            raise Exception(f"Retry limit exceeded: {retries}")

        return retried

    return decorate


def generate_jittered_backoff(retries: int = 10, delay_base: int = 3, delay_threshold: int = 60) -> Iterator[int]:
    for attempt in range(retries):
        yield random.randint(0, min(delay_threshold, delay_base << attempt))


def retry_never(exception_or_result: object) -> bool:
    return False


def retry_with_delays_and_condition(
    backoff_iterator: Iterable[float], should_retry_error: Callable[[Exception], bool] | None = None
) -> Decorator:
    """Try once more after each delay, for as long as the function raises an error that should be retried."""
    should_retry = should_retry_error or retry_never
    # Never advanced itself: each call copies it, and so starts from the first delay.
    (delays,) = itertools.tee(backoff_iterator, 1)

    def decorate(function: Function) -> Function:
        @functools.wraps(function)
        def retried(*args: Any, **kwargs: Any) -> Any:
            for delay in itertools.tee(delays)[1]:
                try:
                    return function(*args, **kwargs)
                except Exception as error:
                    if not should_retry(error):
                        raise
                time.sleep(delay)
            return function(*args, **kwargs)

        return retried

    return decorate
