// What the SDK's files share.
#pragma once

#include <drover.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "plugin.h"

/// As the host's.
enum { MAX_DEPTH = 200 };
#define TOO_DEEP "a value holds itself, or nests deeper than 200 levels"

// memory.c

/// Memory that lasts until it is given to `drover__discard`, and then until the call ends.
void *drover__allocate_lasting(size_t size);
void drover__discard(const void *lasting);
/// As `realloc`, but it crashes with a reason and never gives NULL.
void *drover__resize(void *memory, size_t size);
/// With a NUL after it.
char *drover__copy(const void *data, size_t length);
void drover__free_arena(void);
_Noreturn void drover__crash(const char *reason);

// text.c. The SDK's own messages do without `printf`, so that a small filter needn't link it.

#define JOIN(...) drover__join(DROVER_STRINGS(__VA_ARGS__), "")
char *drover__join(drover_strings parts, const char *separator);
const char *drover__decimal(uint32_t number);
bool drover__is_utf8(drover_span text);
/// A copy with U+FFFD for each byte that isn't UTF-8, and for each NUL unless those are kept.
drover_span drover__mend(drover_span text, bool keeps_nul);
drover_span drover__format(const char *format, va_list arguments);

/// Sets `text` from the variable arguments that follow `format`.
#define FORMAT(text, format)                        \
    do {                                            \
        va_list arguments;                          \
        va_start(arguments, format);                \
        (text) = drover__format(format, arguments); \
        va_end(arguments);                          \
    } while (0)

// errors.c

typedef struct {
    drover_error error;
    /// The marker that was used, or the result that a module failed with. May be NULL.
    const drover_value *value;
} full_error;

void drover__record(full_error error);
void drover__bad_value(const char *message);
/// Takes even a marker. NULL where nothing is pending.
const full_error *drover__take(void);

// values.c

/// These follow `drover_kind`, which authors never see them as.
enum { UNDEFINED_MARKER = DROVER_OMIT + 1, FAILED_MARKER };

typedef enum { IN_ARENA, KEPT, INSIDE_KEPT } value_lifetime;

struct drover_value {
    uint8_t kind;
    uint8_t lifetime;
    /// A map that the host holds. `text` is then the name of its type.
    bool is_lazy;
    /// The parameter or key that it came under, for errors. May be NULL.
    const char *name;
    union {
        __int128_t integer;
        double real;
        struct {
            drover_span text;
            uint32_t handle;
        };
        /// A map has each key followed by its value.
        struct {
            drover_value **items;
            size_t count, capacity;
            struct key_index *index;
        };
    };
};

drover_value *drover__new(uint8_t kind);
drover_value *drover__new_text(uint8_t kind, drover_span text);
/// Records an error for NULL or a marker.
bool drover__is_usable(const drover_value *value);
/// Records an error for any other kind too.
bool drover__expect(const drover_value *value, drover_kind kind);
void drover__wrong_kind(const drover_value *value, const char *wanted);

// lists.c and keeping.c

/// Adds to a list or a map as it is, with no check and no copy.
void drover__push(drover_value *container, drover_value *item);
/// The item, or a copy of it where the container is kept. NULL after an error.
drover_value *drover__adopt(const drover_value *container, drover_value *item);
/// For an item that has left its container.
void drover__let_go(const drover_value *container, drover_value *item);
/// Zeroed memory that lasts as long as the value, or until it is given to `drover__discard_for`.
void *drover__allocate_for(const drover_value *owner, size_t size);
void drover__discard_for(const drover_value *owner, const void *memory);

// key_index.c

/// Where the key is in `items`, or `count` if it isn't.
size_t drover__position(const drover_value *map, const drover_value *key);
/// For when entries have moved.
void drover__clear_index(drover_value *map);

// decode.c and encode.c

typedef drover_plugin_types_value_t wire_value;

/// Frees what the host sent.
drover_value *drover__take_value(wire_value encoded);
/// In the arena. It is empty if an error is pending.
wire_value drover__encode(const drover_value *value);

// wire.c. The host's results come from `malloc`, as the WASI adapter's own state does, so they can't start
// out in the arena. Each `take` moves one there.

typedef drover_plugin_types_os_error_t wire_os_error;
typedef drover_plugin_types_failure_t wire_failure;

/// Whether the host may be called with these: no error is pending, and each is UTF-8.
#define READY(...) drover__ready(DROVER_STRINGS(__VA_ARGS__))
#define STRING(string) (&(plugin_string_t){(uint8_t *)(string), strlen(string)})
#define BYTES(span) (&(plugin_list_u8_t){(uint8_t *)(span).data, (span).length})
#define NO_BYTES ((drover_span){"", 0})
/// An empty list from the host has a pointer that is not from `malloc`.
#define FREE_LIST(list) free((list).len ? (list).ptr : NULL)

/// Records an error for a string that the host can't be given.
plugin_string_t drover__lend(const char *string);
bool drover__ready(drover_strings strings);
drover_span drover__take_span(uint8_t *data, size_t length);
const char *drover__take_string(plugin_string_t string);
drover_strings drover__take_strings(plugin_string_t *items, size_t count);
/// Records "can't ACTION SUBJECT: CAUSE".
void drover__take_os_error(wire_os_error error, const char *action, const char *subject);
void drover__take_failure(wire_failure failure);

// paths.c

drover_metadata drover__metadata(const drover_plugin_fs_metadata_t *found);

// streams.c

struct drover_stream {
    /// NULL once it is closed.
    const struct stream_kind *kind;
    int32_t handle;
    bool is_kept;
    drover_stream *next;
    char name[];
};

typedef struct stream_kind {
    const char *title;
    bool (*read)(int32_t handle, uint32_t limit, plugin_list_u8_t *bytes, wire_os_error *error);
    bool (*write)(int32_t handle, plugin_list_u8_t *bytes, wire_os_error *error);
    void (*close)(int32_t handle);
} stream_kind;

drover_stream *drover__new_stream(const stream_kind *kind, int32_t handle, const char *name);
/// What a failed attempt to open gives.
drover_stream *drover__closed_stream(void);
/// Whether the host may be called with it. `kind` is NULL for any.
bool drover__stream_ready(const drover_stream *stream, const stream_kind *kind);
void drover__close_streams(void);

// exports.c, callbacks.c and events.c

typedef exports_drover_plugin_callback_list_topic_t wire_topics;
typedef exports_drover_plugin_callback_list_timed_event_t wire_events;

struct drover__driver {
    wire_topics (*start)(const drover_callback *callback, drover_value *options, drover_run_modes modes);
    bool (*handle)(wire_events events, wire_failure *failure);
};

/// Ends a call or an event. If an error is pending it sets the failure, from `malloc`, and returns false.
bool drover__finish(wire_failure *failure);
/// Frees the event, and calls its handler.
void drover__dispatch(const drover_callback *callback, drover_plugin_events_event_t *event);
