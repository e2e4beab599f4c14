#include <drover.h>
#include <string.h>

enum { START_OF_2021 = 1609459200 };

static const char *prefix;
static unsigned results;

static void start(drover_value *options, const drover_run_modes *modes) {
    (void)modes;
    prefix = drover_as_string(drover_get(options, "prefix"));
}

static void play_start(const drover_play *play) {
    drover_display("%s play %s on ", prefix, play->name);
    for (size_t index = 0; index < play->hosts.count; index++)
        drover_display("%s%s", index ? "," : "", play->hosts.items[index]);
    drover_display("\n");
}

static void task_start(const drover_task_start *started) {
    drover_display("%s task %s with %zu arguments\n", prefix, started->task->name,
                   drover_length(started->arguments));
}

static void output(const drover_output *written) {
    drover_span text = written->text;
    bool has_line_end = text.length && text.data[text.length - 1] == '\n';
    drover_display("%s output %.*s\n", prefix, (int)text.length - has_line_end, text.data);
}

static void item_result(const drover_outcome *outcome) {
    if (outcome->label && drover_kind_of(outcome->label) == DROVER_TEXT)
        drover_display("%s item %s\n", prefix, drover_as_string(outcome->label));
}

static void host_result(const drover_outcome *outcome) {
    drover_value *found = drover_find(outcome->result, "msg");
    const char *message = found ? drover_as_string(found) : "-";
    results++;
    drover_display("%s %s %s %s %s\n", prefix, drover_status_name(outcome->status), outcome->host,
                   outcome->task->action, message);
    if (strcmp(message, "trip") == 0)
        drover_fail("it tripped");
}

static void denial(const drover_denial *denied) {
    drover_display("%s denied %s %s\n", prefix, denied->plugin, denied->action);
}

static void stats(const drover_stats *totals) {
    drover_display("%s saw %u results, ok=%u\n", prefix, results,
                   totals->host_count ? totals->hosts[0].ok : 0);
    if (drover_event_time().seconds >= START_OF_2021)
        drover_display("%s time is sane\n", prefix);
}

static void run_end(uint8_t exit_code) {
    drover_display("%s exit %d\n", prefix, exit_code);
}

DROVER_CALLBACK("narrate", .start = start, .play_start = play_start, .task_start = task_start,
                .output = output, .item_result = item_result, .host_result = host_result, .denial = denial,
                .stats = stats, .run_end = run_end);
