"""Random passwords."""

import random
import string

from ansible.constants import DEFAULT_PASSWORD_CHARS


def random_password(length: int = 20, chars: str = DEFAULT_PASSWORD_CHARS, seed: str | int | None = None) -> str:
    source = random.SystemRandom() if seed is None else random.Random(seed)
    return "".join(source.choice(chars) for _ in range(length))


def random_salt(length: int = 8) -> str:
    return random_password(length, string.ascii_letters + string.digits + "./")
