// Moves each event into the arena, in the types that authors see.

#include "internal.h"

#define WIRE(name) drover_plugin_events_##name##_t
#define EVENT(name) DROVER_PLUGIN_EVENTS_EVENT_##name
#define NEW(type, ...) ((const type *)drover__copy(&(type){__VA_ARGS__}, sizeof(type)))
#define OPTIONAL(take, option) ((option).is_some ? take((option).val) : NULL)
#define STRINGS(list) drover__take_strings((list).ptr, (list).len)

static const char *string(plugin_string_t given) {
    return drover__take_string(given);
}

static const drover_location *location(WIRE(location) given) {
    return NEW(drover_location, string(given.path), given.line, given.column);
}

static const drover_diagnostic *diagnostic(WIRE(diagnostic) given) {
    return NEW(drover_diagnostic, .message = string(given.message), .report = string(given.report),
               .location = OPTIONAL(location, given.location));
}

static const drover_play *play(WIRE(play) given) {
    return NEW(drover_play, .id = given.id, .name = string(given.name), .strategy = string(given.strategy),
               .patterns = STRINGS(given.patterns), .hosts = STRINGS(given.hosts),
               .check_mode = given.check_mode, .location = location(given.location));
}

static const drover_task *task(WIRE(task) given) {
    return NEW(drover_task, .id = given.id, .name = string(given.name), .action = string(given.action),
               .written_action = string(given.written_action), .kind = given.kind, .handler = given.handler,
               .check_mode = given.check_mode, .location = location(given.location),
               .role = OPTIONAL(string, given.role), .loop_lookup = OPTIONAL(string, given.loop_lookup));
}

static const drover_task_start *task_start(WIRE(task_start) given) {
    return NEW(drover_task_start, task(given.task), drover__take_value(given.arguments), STRINGS(given.tags));
}

static const drover_host_task *host_task(WIRE(host_task) given) {
    return NEW(drover_host_task, string(given.host), task(given.task));
}

static const drover_delegate *delegate(WIRE(delegate) given) {
    return NEW(drover_delegate, string(given.name), OPTIONAL(string, given.address));
}

static const drover_outcome *outcome(WIRE(outcome) given) {
    return NEW(drover_outcome, .host = string(given.host), .task = task(given.task), .status = given.status,
               .result = drover__take_value(given.result), .looped = given.looped, .verbose = given.verbose,
               .ignored = given.ignored, .delegate = OPTIONAL(delegate, given.delegate),
               .label = OPTIONAL(drover__take_value, given.label),
               .error = OPTIONAL(diagnostic, given.error));
}

static const drover_output *output(WIRE(output) given) {
    drover_span text = drover__take_span(given.text.ptr, given.text.len);
    return NEW(drover_output, string(given.host), task(given.task), given.pipe, text);
}

static const drover_retry *retry(WIRE(retry) given) {
    return NEW(drover_retry, outcome(given.outcome), given.retries_left);
}

static const drover_job_poll *job_poll(WIRE(job_poll) given) {
    return NEW(drover_job_poll, outcome(given.outcome), string(given.job), given.finished);
}

static const drover_difference *difference(WIRE(difference) given) {
    return NEW(drover_difference, string(given.host), task(given.task), drover__take_value(given.diff));
}

static const drover_inclusion *inclusion(WIRE(inclusion) given) {
    drover_value *label = OPTIONAL(drover__take_value, given.label);
    return NEW(drover_inclusion, task(given.task), string(given.source), STRINGS(given.hosts), label);
}

static const drover_notification *notification(WIRE(notification) given) {
    return NEW(drover_notification, .host = string(given.host), .handler = string(given.handler));
}

static const drover_denial *denial(WIRE(denial) given) {
    return NEW(drover_denial, .plugin = string(given.plugin), .action = string(given.action),
               .subject = string(given.subject), .host = OPTIONAL(string, given.host),
               .task = OPTIONAL(task, given.task));
}

static const drover_stats *stats(WIRE(stats) given) {
    drover_host_stats *hosts = drover_allocate(given.hosts.len * sizeof *hosts);
    for (size_t index = 0; index < given.hosts.len; index++) {
        WIRE(host_stats) host = given.hosts.ptr[index];
        hosts[index] = (drover_host_stats){string(host.host), host.ok,      host.changed, host.unreachable,
                                           host.failed,       host.skipped, host.rescued, host.ignored};
    }
    FREE_LIST(given.hosts);
    return NEW(drover_stats, .hosts = hosts, .host_count = given.hosts.len,
               .custom = drover__take_value(given.custom),
               .custom_by_host = drover__take_value(given.custom_by_host));
}

static const drover_extension *extension(WIRE(extension) given) {
    return NEW(drover_extension, string(given.name), drover__take_value(given.details));
}

#define CASE(tag, handler, ...)             \
    case EVENT(tag):                        \
        if (callback->handler) {            \
            callback->handler(__VA_ARGS__); \
            return;                         \
        }                                   \
        break

void drover__dispatch(const drover_callback *callback, drover_plugin_events_event_t *event) {
    switch (event->tag) {
        CASE(PLAYBOOK_START, playbook_start, string(event->val.playbook_start));
        CASE(PLAY_START, play_start, play(event->val.play_start));
        CASE(NO_HOSTS_MATCHED, no_hosts_matched);
        CASE(NO_HOSTS_REMAINING, no_hosts_remaining);
        CASE(TASK_START, task_start, task_start(event->val.task_start));
        CASE(HOST_START, host_start, host_task(event->val.host_start));
        CASE(OUTPUT, output, output(event->val.output));
        CASE(RETRY, retry, retry(event->val.retry));
        CASE(ASYNC_POLL, async_poll, job_poll(event->val.async_poll));
        CASE(DIFF, diff, difference(event->val.diff));
        CASE(ITEM_RESULT, item_result, outcome(event->val.item_result));
        CASE(HOST_RESULT, host_result, outcome(event->val.host_result));
        CASE(INCLUDED, included, inclusion(event->val.included));
        CASE(NOTIFIED, notified, notification(event->val.notified));
        CASE(DENIAL, denial, denial(event->val.denial));
        CASE(LOG, log, string(event->val.log));
        CASE(WARNING, warning, diagnostic(event->val.warning));
        CASE(ERROR, error, diagnostic(event->val.error));
        CASE(STATS, stats, stats(event->val.stats));
        CASE(RUN_END, run_end, event->val.run_end);
        CASE(OTHER, other, extension(event->val.other));
    }
    drover_plugin_events_event_free(event);
}
