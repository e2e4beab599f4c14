#include <drover.h>

static const char *label;
static unsigned changes;

static void start(drover_value *options, const drover_run_modes *modes) {
    (void)modes;
    // Options last for the run. What an event brings lasts until its handler returns.
    label = drover_as_string(drover_get(options, "label"));
}

static void count(const drover_outcome *outcome) {
    if (outcome->status == DROVER_STATUS_CHANGED)
        changes++;
}

static void report(const drover_stats *stats) {
    (void)stats;
    drover_display("%s: %u\n", label, changes);
}

DROVER_CALLBACK("my_plugin", .start = start, .host_result = count, .stats = report);
