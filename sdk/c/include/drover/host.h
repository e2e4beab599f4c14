// The log, the terminal, time, the environment, programs, the network and the system.
#pragma once

#include "memory.h"

/// Shown from `-vvv`.
void drover_debug(const char *format, ...) DROVER__PRINTF(1);
/// Shown from `-v`, as what `printf` writes is.
void drover_info(const char *format, ...) DROVER__PRINTF(1);
/// Always shown, once for each distinct text.
void drover_warn(const char *format, ...) DROVER__PRINTF(1);

typedef enum { DROVER_STDOUT, DROVER_STDERR } drover_channel;

typedef enum {
    DROVER_NO_COLOR,
    DROVER_RED,
    DROVER_BRIGHT_RED,
    DROVER_GREEN,
    DROVER_YELLOW,
    DROVER_BLUE,
    DROVER_MAGENTA,
    DROVER_BRIGHT_MAGENTA,
    DROVER_CYAN,
    DROVER_WHITE,
    DROVER_GRAY,
} drover_color;

/// Writes to the terminal, for a callback. No line end is added.
void drover_display(const char *format, ...) DROVER__PRINTF(1);
void drover_display_text(drover_channel channel, drover_color color, drover_span text);
/// 0 where stdout is not a terminal.
uint32_t drover_display_columns(void);
bool drover_display_colored(void);

/// Since 1970 began in UTC.
typedef struct {
    int64_t seconds;
    uint32_t nanoseconds;
} drover_instant;

typedef struct {
    int32_t seconds_east;
    const char *abbreviation;
    bool daylight_saving;
} drover_zone;

drover_instant drover_now(void);
/// Nanoseconds since some moment. Both clocks go on while an error is pending.
uint64_t drover_monotonic(void);
void drover_sleep(uint64_t nanoseconds);
drover_zone drover_local_zone(drover_instant at);

/// Fills a buffer from the system's secure source.
void drover_random(void *buffer, size_t size);

/// NULL where it is not set.
const char *drover_env(const char *name);
/// Those that are granted.
drover_pairs drover_env_all(void);

/// Only `program` is needed.
typedef struct {
    /// A path, or a name to find on `PATH`. No shell is involved.
    const char *program;
    drover_strings arguments;
    const char *directory;
    /// Laid over the plugin's own.
    drover_pairs environment;
    drover_span input;
    /// Callbacks get what it writes while it runs.
    bool live;
} drover_command;

typedef struct {
    /// The exit code, or minus the number of the signal that ended it.
    int32_t status;
    drover_span output;
    drover_span errors;
} drover_completion;

/// Any status is a completion. It fails, with the status -1, if the program can't start.
drover_completion drover_run(drover_command command);

/// Only `url` is needed.
typedef struct {
    /// The default is GET.
    const char *method;
    const char *url;
    drover_pairs headers;
    drover_span body;
    /// For the whole exchange. The default is 30 seconds.
    uint32_t timeout_milliseconds;
} drover_request;

typedef struct {
    uint16_t status;
    /// Names are in lower case.
    drover_pairs headers;
    drover_span body;
} drover_response;

/// Any status is a response, and a redirect is not followed.
drover_response drover_http(drover_request request);
/// The first header of that name, in any case, or NULL.
const char *drover_header(drover_response response, const char *name);

/// As `uname` gives them.
typedef struct {
    const char *system, *node_name, *release, *version, *machine;
} drover_kernel;

typedef struct {
    uint32_t uid, effective_uid, gid, effective_gid, umask;
    const uint32_t *groups;
    size_t group_count;
} drover_identity;

typedef struct {
    const char *name, *gecos, *home, *shell;
    uint32_t uid, gid;
} drover_user;

typedef struct {
    const char *name;
    uint32_t gid;
    drover_strings members;
} drover_group;

drover_kernel drover_get_kernel(void);
drover_identity drover_get_identity(void);

// Each of these gives NULL where there is no such account.

const drover_user *drover_find_user(const char *name);
const drover_user *drover_find_user_by_id(uint32_t uid);
const drover_group *drover_find_group(const char *name);
const drover_group *drover_find_group_by_id(uint32_t gid);
