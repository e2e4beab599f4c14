// Where the host's calls arrive. The bindings free what these return.

#include "internal.h"
#include <stdio.h>

// So that stdio is linked only where the plugin uses it.
extern FILE *const stdout __attribute__((weak));

static drover__plugin *plugins;
static const struct drover__driver *running_callback;

/// The bindings want an object file that describes the world, but drover adds that description itself.
void __component_type_object_force_link_plugin(void) { // NOLINT(bugprone-reserved-identifier)
}

/// With no buffer, what was printed reaches the log even if the plugin then traps.
__attribute__((constructor)) static void unbuffer_stdout(void) {
    if (&stdout)
        setvbuf(stdout, NULL, _IONBF, 0);
}

void drover__register(drover__plugin *plugin) {
    plugin->next = plugins;
    plugins = plugin;
}

static const drover__plugin *find(drover__plugin_kind kind, const char *name) {
    static const char *const titles[] = {"filter", "test", "lookup", "module", "controller half", "callback"};
    const drover__plugin *found = NULL;
    size_t count = 0;
    for (const drover__plugin *plugin = plugins; plugin; plugin = plugin->next) {
        if (plugin->kind == kind && strcmp(plugin->name, name) == 0) {
            found = plugin;
            count++;
        }
    }
    if (count == 1)
        return found;
    const char *fault = count ? "registers it more than once" : "doesn't register it";
    drover__bad_value(
        JOIN("the manifest declares the ", titles[kind], " '", name, "', but the code ", fault));
    return NULL;
}

static uint8_t *give(const void *data, size_t length) {
    return length ? memcpy(drover__resize(NULL, length), data, length) : NULL;
}

static plugin_string_t give_string(const char *string) {
    drover_span text = drover__mend(drover_span_of(string), false);
    return (plugin_string_t){give(text.data, text.length), text.length};
}

bool drover__finish(wire_failure *failure) {
    const full_error *taken = drover__take();
    if (taken) {
        *failure = (wire_failure){.message = give_string(taken->error.message)};
        if (taken->error.hint)
            failure->hint = (plugin_option_string_t){true, give_string(taken->error.hint)};
    }
    drover__close_streams();
    drover__free_arena();
    return !taken;
}

/// A marker that was used takes the place of the result. So does the map that a module failed with.
static bool reply(const drover_value *result, bool is_module, wire_value *encoded, wire_failure *failure) {
    const full_error *taken = drover__take();
    if (taken && taken->value && (is_module || drover_is_marker(taken->value)))
        result = taken->value;
    else if (taken)
        drover__record(*taken);
    else if (!result)
        drover__bad_value("the plugin returned a NULL pointer, not a value");
    wire_value in_arena = drover__encode(result);
    *encoded = (wire_value){give(in_arena.ptr, in_arena.len), in_arena.len};
    return drover__finish(failure);
}

static void check_result(drover_value *result, drover_kind kind) {
    if (result && result->kind != kind && !drover_is_marker(result))
        drover__bad_value(kind == DROVER_LIST ? "a lookup must return a list" : "a module must return a map");
}

static drover_value *apply(drover__plugin_kind kind, plugin_string_t name, wire_value first,
                           wire_value second) {
    const drover__plugin *plugin = find(kind, drover__take_string(name));
    drover_value *positional = drover__take_value(first);
    drover_value *keywords = drover__take_value(second);
    return plugin ? plugin->apply(positional, keywords) : NULL;
}

static bool run(drover__plugin_kind kind, const drover_plugin_types_invocation_t *given, wire_value *encoded,
                wire_failure *failure) {
    drover_call call = {drover__take_string(given->name), given->check_mode, given->diff_mode,
                        given->verbosity};
    const drover__plugin *plugin = find(kind, call.name);
    drover_value *arguments = drover__take_value(given->arguments);
    drover_value *result = plugin ? plugin->run(arguments, &call) : NULL;
    check_result(result, DROVER_MAP);
    return reply(result, true, encoded, failure);
}

bool exports_drover_plugin_filter_apply(plugin_string_t *name, wire_value *arguments, wire_value *keywords,
                                        wire_value *encoded, wire_failure *failure) {
    return reply(apply(DROVER__FILTER, *name, *arguments, *keywords), false, encoded, failure);
}

bool exports_drover_plugin_filter_test(plugin_string_t *name, wire_value *arguments, wire_value *keywords,
                                       bool *passes, wire_failure *failure) {
    *passes = drover_as_bool(apply(DROVER__TEST, *name, *arguments, *keywords));
    return drover__finish(failure);
}

bool exports_drover_plugin_lookup_run(plugin_string_t *name, wire_value *terms, wire_value *options,
                                      wire_value *encoded, wire_failure *failure) {
    drover_value *result = apply(DROVER__LOOKUP, *name, *terms, *options);
    check_result(result, DROVER_LIST);
    return reply(result, false, encoded, failure);
}

bool exports_drover_plugin_module_run(drover_plugin_types_invocation_t *call, wire_value *encoded,
                                      wire_failure *failure) {
    return run(DROVER__MODULE, call, encoded, failure);
}

bool exports_drover_plugin_controller_run(drover_plugin_types_invocation_t *call, wire_value *encoded,
                                          wire_failure *failure) {
    return run(DROVER__CONTROLLER, call, encoded, failure);
}

bool exports_drover_plugin_callback_start(plugin_string_t *name, wire_value *options,
                                          drover_plugin_events_run_modes_t *given, wire_topics *topics,
                                          wire_failure *failure) {
    const drover__plugin *plugin = find(DROVER__CALLBACK, drover__take_string(*name));
    drover_value *decoded = drover__take_value(*options);
    if (plugin) {
        drover_run_modes modes = {given->verbosity, given->check_mode, given->diff_mode, given->live};
        running_callback = plugin->driver;
        *topics = running_callback->start(plugin->callback, decoded, modes);
        topics->ptr = drover_failed() ? NULL : give(topics->ptr, topics->len);
    }
    return drover__finish(failure);
}

bool exports_drover_plugin_callback_handle(wire_events *events, wire_failure *failure) {
    if (!running_callback)
        drover__crash("events came before the callback had started");
    return running_callback->handle(*events, failure);
}
