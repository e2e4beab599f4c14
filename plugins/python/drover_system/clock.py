"""Local time, in the machine's zone. WASI has only UTC."""

import re
import sys
import time
from typing import Any

from drover_wit.imports import clock

from drover_system import state

_DAY = 24 * 60 * 60
_utc_mktime, _utc_strftime, _asctime = time.mktime, time.strftime, time.asctime


def install() -> None:
    vars(time).update(localtime=localtime, mktime=mktime, strftime=strftime, tzset=tzset)
    vars(time).update(asctime=lambda when=None: _asctime(when or localtime()))
    vars(time).update(ctime=lambda seconds=None: _asctime(localtime(seconds)))
    # Their twins in Python ask `time` for the zone.
    for name in ("_datetime", "_zoneinfo"):
        sys.modules[name] = None  # type: ignore[assignment]


def _zone(seconds: float) -> clock.Zone:
    return clock.local_zone(clock.Instant(int(seconds // 1), 0)) if state.is_running else clock.Zone(0, "UTC", False)


def tzset() -> None:
    now = time.time()
    winter, summer = sorted((_zone(now), _zone(now + 182 * _DAY)), key=lambda zone: zone.daylight_saving)
    vars(time).update(timezone=-winter.seconds_east, altzone=-summer.seconds_east)
    vars(time).update(daylight=int(summer.daylight_saving), tzname=(winter.abbreviation, summer.abbreviation))


def localtime(seconds: float | None = None) -> time.struct_time:
    seconds = time.time() if seconds is None else seconds
    zone = _zone(seconds)
    fields = time.gmtime(seconds + zone.seconds_east)[:8]
    return time.struct_time((*fields, int(zone.daylight_saving), zone.abbreviation, zone.seconds_east))


def mktime(when: Any) -> float:
    naive = _utc_mktime(time.struct_time((*when[:8], 0)))
    # Around a change of the clocks there are two offsets, and both or neither may fit.
    zones = [_zone(naive - _DAY), _zone(naive + _DAY)]
    fitting = [zone for zone in zones if _zone(naive - zone.seconds_east) == zone] or zones
    chosen = next((zone for zone in fitting if zone.daylight_saving == when[8]), fitting[0])
    return naive - chosen.seconds_east


def strftime(layout: str, when: Any = None) -> str:
    when = when or localtime()

    def expand(directive: re.Match[str]) -> str:
        if directive[1] == "s":
            return str(int(mktime(when)))
        if directive[1] not in "zZ":
            return directive[0]
        known = when if getattr(when, "tm_zone", None) else localtime(mktime(when))
        hours, minutes = divmod(abs(known.tm_gmtoff) // 60, 60)
        return known.tm_zone if directive[1] == "Z" else f"{'-' if known.tm_gmtoff < 0 else '+'}{hours:02}{minutes:02}"

    return _utc_strftime(re.sub("%(.)", expand, layout), when)
