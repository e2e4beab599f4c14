// What callbacks are told. wit/events.wit describes each field. An optional one is NULL where it is absent,
// and a NUL inside a C string arrives as U+FFFD.
#pragma once

#include "host.h"
#include "values.h"

typedef struct {
    const char *path;
    uint32_t line, column;
} drover_location;

typedef struct {
    const char *message, *report;
    /// Optional.
    const drover_location *location;
} drover_diagnostic;

typedef struct {
    uint64_t id;
    const char *name, *strategy;
    drover_strings patterns, hosts;
    bool check_mode;
    const drover_location *location;
} drover_play;

typedef enum { DROVER_TASK_ACTION, DROVER_TASK_INCLUSION, DROVER_TASK_META } drover_task_kind;

typedef struct {
    uint64_t id;
    const char *name, *action, *written_action;
    drover_task_kind kind;
    bool handler, check_mode;
    const drover_location *location;
    /// Optional.
    const char *role;
    /// Optional: the `X` of `with_X`.
    const char *loop_lookup;
} drover_task;

typedef struct {
    const drover_task *task;
    drover_value *arguments;
    drover_strings tags;
} drover_task_start;

typedef struct {
    const char *name;
    /// Optional.
    const char *address;
} drover_delegate;

typedef enum {
    DROVER_STATUS_OK,
    DROVER_STATUS_CHANGED,
    DROVER_STATUS_SKIPPED,
    DROVER_STATUS_FAILED,
    DROVER_STATUS_UNREACHABLE,
} drover_status;

/// Such as "changed".
const char *drover_status_name(drover_status status);

typedef struct {
    const char *host;
    const drover_task *task;
    drover_status status;
    drover_value *result;
    bool looped, verbose, ignored;
    /// These three are optional.
    const drover_delegate *delegate;
    drover_value *label;
    const drover_diagnostic *error;
} drover_outcome;

typedef struct {
    const char *host;
    const drover_task *task;
} drover_host_task;

typedef struct {
    const char *host;
    const drover_task *task;
    drover_channel pipe;
    drover_span text;
} drover_output;

typedef struct {
    const drover_outcome *outcome;
    uint32_t retries_left;
} drover_retry;

typedef struct {
    const drover_outcome *outcome;
    const char *job;
    bool finished;
} drover_job_poll;

typedef struct {
    const char *host;
    const drover_task *task;
    drover_value *diff;
} drover_difference;

typedef struct {
    const drover_task *task;
    const char *source;
    drover_strings hosts;
    /// Optional.
    drover_value *label;
} drover_inclusion;

typedef struct {
    const char *host, *handler;
} drover_notification;

typedef struct {
    const char *plugin, *action, *subject;
    /// These two are optional.
    const char *host;
    const drover_task *task;
} drover_denial;

typedef struct {
    const char *host;
    uint32_t ok, changed, unreachable, failed, skipped, rescued, ignored;
} drover_host_stats;

typedef struct {
    const drover_host_stats *hosts;
    size_t host_count;
    drover_value *custom, *custom_by_host;
} drover_stats;

typedef struct {
    const char *name;
    drover_value *details;
} drover_extension;

typedef struct {
    uint8_t verbosity;
    bool check_mode, diff_mode, live;
} drover_run_modes;

/// A callback's handlers. It is sent only the events that it has one for.
typedef struct {
    /// Called once, first. Both arguments last for the run, as do strings read from `options`.
    void (*start)(drover_value *options, const drover_run_modes *modes);
    void (*playbook_start)(const char *path);
    void (*play_start)(const drover_play *play);
    void (*no_hosts_matched)(void);
    void (*no_hosts_remaining)(void);
    void (*task_start)(const drover_task_start *start);
    void (*host_start)(const drover_host_task *start);
    void (*output)(const drover_output *output);
    void (*retry)(const drover_retry *retry);
    void (*async_poll)(const drover_job_poll *poll);
    void (*diff)(const drover_difference *difference);
    void (*item_result)(const drover_outcome *outcome);
    void (*host_result)(const drover_outcome *outcome);
    void (*included)(const drover_inclusion *inclusion);
    void (*notified)(const drover_notification *notification);
    void (*denial)(const drover_denial *denial);
    void (*log)(const char *message);
    void (*warning)(const drover_diagnostic *warning);
    void (*error)(const drover_diagnostic *error);
    void (*stats)(const drover_stats *stats);
    void (*run_end)(uint8_t exit_code);
    void (*other)(const drover_extension *extension);
} drover_callback;

/// When the event that is being handled happened.
drover_instant drover_event_time(void);
