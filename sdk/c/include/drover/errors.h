// The pending error. There is at most one: the first.
#pragma once

#include "values.h"

typedef enum {
    // From the operating system.
    DROVER_NOT_FOUND,
    DROVER_PERMISSION_DENIED,
    DROVER_ALREADY_EXISTS,
    DROVER_NOT_A_DIRECTORY,
    DROVER_IS_A_DIRECTORY,
    DROVER_DIRECTORY_NOT_EMPTY,
    DROVER_CROSSES_DEVICES,
    DROVER_BUSY,
    DROVER_READ_ONLY_FILESYSTEM,
    DROVER_STORAGE_FULL,
    DROVER_LINK_LOOP,
    DROVER_INVALID_INPUT,
    DROVER_UNSUPPORTED,
    DROVER_CONNECTION_REFUSED,
    DROVER_TIMED_OUT,
    DROVER_OTHER_OS_ERROR,
    /// From `drover_fail`, or from drover.
    DROVER_FAILURE,
    /// A value of the wrong kind, a missing key, text that isn't UTF-8, and the like.
    DROVER_BAD_VALUE,
    /// A marker was used. This stays pending even when it is taken.
    DROVER_USED_MARKER,
} drover_error_kind;

typedef struct {
    drover_error_kind kind;
    /// The system's own `errno`, or 0.
    uint32_t number;
    /// It names the path, program or address.
    const char *message;
    /// May be NULL.
    const char *hint;
} drover_error;

/// Whether an error is pending. Check it in a loop that only a successful call would end.
bool drover_failed(void);

/// Takes the pending error if it is of this kind, and says whether it did.
bool drover_catch(drover_error_kind kind);

/// Takes the pending error. NULL where there is none.
const drover_error *drover_take_error(void);

// Each of these records an error, and gives a null value so that `return drover_fail(...)` works.

drover_value *drover_fail(const char *format, ...) DROVER__PRINTF(1);
/// The hint says what the user can do about it.
drover_value *drover_fail_with_hint(const char *hint, const char *format, ...) DROVER__PRINTF(2);
/// For a module: the task's result is this map, with `failed` and `msg` added.
drover_value *drover_fail_with_result(drover_value *result, const char *format, ...) DROVER__PRINTF(2);
