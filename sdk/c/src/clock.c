#include "internal.h"

drover_instant drover_now(void) {
    drover_plugin_clock_instant_t now;
    drover_plugin_clock_now(&now);
    return (drover_instant){now.seconds, now.nanoseconds};
}

uint64_t drover_monotonic(void) {
    return drover_plugin_clock_monotonic();
}

void drover_sleep(uint64_t nanoseconds) {
    if (!drover_failed())
        drover_plugin_clock_sleep(nanoseconds);
}

drover_zone drover_local_zone(drover_instant at) {
    drover_plugin_clock_zone_t zone = {0};
    if (!drover_failed())
        drover_plugin_clock_local_zone(&(drover_plugin_clock_instant_t){at.seconds, at.nanoseconds}, &zone);
    return (drover_zone){zone.seconds_east, drover__take_string(zone.abbreviation), zone.daylight_saving};
}
