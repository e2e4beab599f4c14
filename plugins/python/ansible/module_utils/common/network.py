"""Netmasks, subnets and MAC addresses."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any

VALID_MASKS = [256 - (1 << free) for free in range(9)]
_MAC = re.compile(r"[0-9a-f]{2}([-:])(?:[0-9a-f]{2}\1){4}[0-9a-f]{2}", re.IGNORECASE)


def _octets(address: object) -> list[int]:
    return [int(octet) for octet in str(address).split(".")]


def is_netmask(val: object) -> bool:
    with suppress(ValueError):
        return len(_octets(val)) == 4 and "01" not in to_bits(val) and set(_octets(val)) <= set(VALID_MASKS)
    return False


def is_masklen(val: Any) -> bool:
    with suppress(ValueError):
        return 0 <= int(val) <= 32
    return False


def to_bits(val: object) -> str:
    return "".join(f"{octet:08b}" for octet in _octets(val))


def to_netmask(val: Any) -> str:
    if not is_masklen(val):
        raise ValueError("invalid value for masklen")
    return ".".join(map(str, (2**32 - 2 ** (32 - int(val))).to_bytes(4, "big")))


def to_masklen(val: object) -> int:
    if not is_netmask(val):
        raise ValueError(f"invalid value for netmask: {val}")
    return to_bits(val).count("1")


def to_subnet(addr: str, mask: str | int, dotted_notation: bool = False) -> str:
    length = int(mask) if is_masklen(mask) else to_masklen(mask)
    netmask = to_netmask(length)
    network = ".".join(str(octet & bits) for octet, bits in zip(_octets(addr), _octets(netmask)))
    return f"{network} {netmask}" if dotted_notation else f"{network}/{length}"


def _leading_groups(addr: str, count: int) -> str:
    return ":".join(addr.partition("::")[0].split(":")[:count]) + "::"


def to_ipv6_subnet(addr: str) -> str:
    return _leading_groups(addr, 4)


def to_ipv6_network(addr: str) -> str:
    return _leading_groups(addr, 3)


def is_mac(mac_address: str, *, strict: bool = False) -> bool:
    """Unless `strict`, one newline may follow the address."""
    return bool(_MAC.fullmatch(mac_address if strict else mac_address.removesuffix("\n")))
