// Registers plugins under the names that plugin.toml declares. Use these outside any function, in any file.
#pragma once

#include "events.h"

/// `drover_value *function(drover_value *input, ...)`, then from 1 to 12 parameters, one for each argument.
#define DROVER_FILTER(name, function, ...) \
    DROVER__BIND(__COUNTER__, DROVER__FILTER, name, function, __VA_ARGS__)

/// The same for a function that returns `bool`.
#define DROVER_TEST(name, function, ...) DROVER__BIND(__COUNTER__, DROVER__TEST, name, function, __VA_ARGS__)

#define DROVER_REQUIRED(name) ((drover__parameter){DROVER__REQUIRED, name, NULL})
/// The default is a value, made anew for each call, or NULL.
#define DROVER_OPTIONAL(name, fallback) ((drover__parameter){DROVER__OPTIONAL, name, fallback})
/// A list of the remaining positional arguments, as Python's `*args`.
#define DROVER_OTHER_POSITIONAL ((drover__parameter){DROVER__OTHER_POSITIONAL, NULL, NULL})
/// A map of the remaining keywords, as Python's `**kwargs`.
#define DROVER_OTHER_KEYWORDS ((drover__parameter){DROVER__OTHER_KEYWORDS, NULL, NULL})

/// `drover_value *function(drover_value *terms, drover_value *options)`, which returns a list.
#define DROVER_LOOKUP(name, function) DROVER__REGISTER(__COUNTER__, DROVER__LOOKUP, name, .apply = (function))

typedef struct {
    /// The name that the manifest declares, never an alias.
    const char *name;
    /// Report what would change, and change nothing.
    bool check_mode;
    /// Return a `diff`.
    bool diff_mode;
    uint8_t verbosity;
} drover_call;

/// `drover_value *function(drover_value *arguments, const drover_call *call)`, which returns a map.
#define DROVER_MODULE(name, function) DROVER__REGISTER(__COUNTER__, DROVER__MODULE, name, .run = (function))

/// The same for a module's controller half.
#define DROVER_CONTROLLER(name, function) \
    DROVER__REGISTER(__COUNTER__, DROVER__CONTROLLER, name, .run = (function))

/// Takes fields of `drover_callback`: `DROVER_CALLBACK("name", .start = start, .stats = report)`.
#define DROVER_CALLBACK(name, ...)                                                                           \
    DROVER__REGISTER(__COUNTER__, DROVER__CALLBACK, name, .callback = &(const drover_callback){__VA_ARGS__}, \
                     .driver = &drover__callback_driver)

// Names with two underscores are for the macros, and may change.

typedef enum {
    DROVER__FILTER,
    DROVER__TEST,
    DROVER__LOOKUP,
    DROVER__MODULE,
    DROVER__CONTROLLER,
    DROVER__CALLBACK,
} drover__plugin_kind;

typedef struct drover__plugin {
    drover__plugin_kind kind;
    const char *name;
    drover_value *(*apply)(drover_value *positional, drover_value *keywords);
    drover_value *(*run)(drover_value *arguments, const drover_call *call);
    const drover_callback *callback;
    /// Only a callback refers to it, so other packages link none of the code for events.
    const struct drover__driver *driver;
    struct drover__plugin *next;
} drover__plugin;

typedef struct {
    enum { DROVER__REQUIRED, DROVER__OPTIONAL, DROVER__OTHER_POSITIONAL, DROVER__OTHER_KEYWORDS } kind;
    const char *name;
    drover_value *fallback;
} drover__parameter;

extern const struct drover__driver drover__callback_driver;
void drover__register(drover__plugin *plugin);
/// A value for each parameter, or NULL after an error.
drover_value **drover__bind(drover_value *positional, drover_value *keywords,
                            const drover__parameter *parameters, size_t count);

#define DROVER__PASTE(left, right) DROVER__PASTE_NOW(left, right)
#define DROVER__PASTE_NOW(left, right) left##right

#define DROVER__REGISTER(id, ...)                                                             \
    static drover__plugin DROVER__PASTE(drover__plugin_, id);                                 \
    __attribute__((__constructor__)) static void DROVER__PASTE(drover__register_, id)(void) { \
        drover__register(&DROVER__PASTE(drover__plugin_, id));                                \
    }                                                                                         \
    static drover__plugin DROVER__PASTE(drover__plugin_, id) = {__VA_ARGS__}

#define DROVER__BIND(id, kind, name, function, ...)                                                 \
    static drover_value *DROVER__PASTE(drover__apply_, id)(drover_value * drover__positional,       \
                                                           drover_value * drover__keywords) {       \
        drover_value **drover__bound = drover__bind(drover__positional, drover__keywords,           \
                                                    DROVER__ARRAY(drover__parameter, __VA_ARGS__)); \
        return drover__bound ? kind##_RESULT(function(DROVER__SPREAD(__VA_ARGS__))) : NULL;         \
    }                                                                                               \
    DROVER__REGISTER(id, kind, name, .apply = DROVER__PASTE(drover__apply_, id))

// Each compiles only for the right type. Any pointer would pass for a true `bool`.
#define DROVER__FILTER_RESULT(result) _Generic(result, drover_value * : (result))
#define DROVER__TEST_RESULT(result) drover_bool(_Generic(result, bool : (result)))

#define DROVER__SPREAD(...) \
    DROVER__PASTE(DROVER__SPREAD_, DROVER__THIRTEENTH(__VA_ARGS__, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0))
#define DROVER__THIRTEENTH(_1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, count, ...) count
#define DROVER__SPREAD_1 drover__bound[0]
#define DROVER__SPREAD_2 DROVER__SPREAD_1, drover__bound[1]
#define DROVER__SPREAD_3 DROVER__SPREAD_2, drover__bound[2]
#define DROVER__SPREAD_4 DROVER__SPREAD_3, drover__bound[3]
#define DROVER__SPREAD_5 DROVER__SPREAD_4, drover__bound[4]
#define DROVER__SPREAD_6 DROVER__SPREAD_5, drover__bound[5]
#define DROVER__SPREAD_7 DROVER__SPREAD_6, drover__bound[6]
#define DROVER__SPREAD_8 DROVER__SPREAD_7, drover__bound[7]
#define DROVER__SPREAD_9 DROVER__SPREAD_8, drover__bound[8]
#define DROVER__SPREAD_10 DROVER__SPREAD_9, drover__bound[9]
#define DROVER__SPREAD_11 DROVER__SPREAD_10, drover__bound[10]
#define DROVER__SPREAD_12 DROVER__SPREAD_11, drover__bound[11]
