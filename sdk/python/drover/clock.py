"""The machine's time zone. For the time itself, and to sleep, use `time` and `datetime`, which know only UTC here."""

import math
from datetime import UTC, datetime, timedelta, timezone

from drover_wit.imports import clock as _clock


def local_time(at: datetime | None = None) -> datetime:
    """That moment, or the present one, in the machine's zone as it was then. A naive `at` is taken as UTC."""
    at = datetime.now(UTC) if at is None else at
    zone = _zone(at)
    return at.astimezone(timezone(timedelta(seconds=zone.seconds_east), zone.abbreviation))


def is_daylight_saving(at: datetime | None = None) -> bool:
    return _zone(datetime.now(UTC) if at is None else at).daylight_saving


def _zone(at: datetime) -> _clock.Zone:
    return _clock.local_zone(_clock.Instant(math.floor(at.timestamp()), 0))
