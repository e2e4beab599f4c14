// Starts a callback, and runs its batches of events.

#include "internal.h"

#define TOPIC(name) DROVER_PLUGIN_EVENTS_TOPIC_##name

static const drover_callback *handlers;
static drover_run_modes run_modes;
static drover_instant event_time;

drover_instant drover_event_time(void) {
    return event_time;
}

const char *drover_status_name(drover_status status) {
    static const char *const names[] = {"ok", "changed", "skipped", "failed", "unreachable"};
    if (status <= DROVER_STATUS_UNREACHABLE)
        return names[status];
    drover__bad_value("there is no such status");
    return "";
}

static wire_topics topics(void) {
    const bool is_wanted[] = {
        [TOPIC(PLAYBOOK_START)] = handlers->playbook_start,
        [TOPIC(PLAY_START)] = handlers->play_start,
        [TOPIC(NO_HOSTS_MATCHED)] = handlers->no_hosts_matched,
        [TOPIC(NO_HOSTS_REMAINING)] = handlers->no_hosts_remaining,
        [TOPIC(TASK_START)] = handlers->task_start,
        [TOPIC(HOST_START)] = handlers->host_start,
        [TOPIC(OUTPUT)] = handlers->output,
        [TOPIC(RETRY)] = handlers->retry,
        [TOPIC(ASYNC_POLL)] = handlers->async_poll,
        [TOPIC(DIFF)] = handlers->diff,
        [TOPIC(ITEM_RESULT)] = handlers->item_result,
        [TOPIC(HOST_RESULT)] = handlers->host_result,
        [TOPIC(INCLUDED)] = handlers->included,
        [TOPIC(NOTIFIED)] = handlers->notified,
        [TOPIC(DENIAL)] = handlers->denial,
        [TOPIC(LOG)] = handlers->log,
        [TOPIC(WARNING)] = handlers->warning,
        [TOPIC(ERROR)] = handlers->error,
        [TOPIC(STATS)] = handlers->stats,
        [TOPIC(RUN_END)] = handlers->run_end,
        [TOPIC(OTHER)] = handlers->other,
    };
    wire_topics wanted = {drover_allocate(sizeof is_wanted), 0};
    for (size_t topic = 0; topic < sizeof is_wanted; topic++)
        if (is_wanted[topic])
            wanted.ptr[wanted.len++] = topic;
    return wanted;
}

static wire_topics start(const drover_callback *callback, drover_value *options, drover_run_modes modes) {
    handlers = callback;
    run_modes = modes;
    if (handlers->start)
        handlers->start(drover_keep(options), &run_modes);
    return topics();
}

static bool handle(wire_events events, wire_failure *first_failure) {
    bool has_failed = false;
    for (size_t index = 0; index < events.len; index++) {
        drover_plugin_events_timed_event_t *timed = &events.ptr[index];
        event_time = (drover_instant){timed->time.seconds, timed->time.nanoseconds};
        drover__dispatch(handlers, &timed->event);
        // A batch has room for one failure, and the others must not go unseen.
        if (has_failed && drover_failed()) {
            drover_span message = drover__mend(drover_span_of(drover__take()->error.message), false);
            drover_plugin_log_write(DROVER_PLUGIN_LOG_LEVEL_WARNING, STRING(message.data));
        }
        has_failed |= !drover__finish(first_failure);
    }
    FREE_LIST(events);
    return !has_failed;
}

const struct drover__driver drover__callback_driver = {start, handle};
