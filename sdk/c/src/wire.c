// Strings and errors on their way to and from the host.

#include "internal.h"

_Static_assert(DROVER_OTHER_OS_ERROR == DROVER_PLUGIN_TYPES_ERROR_KIND_OTHER,
               "the kinds follow the contract's");

plugin_string_t drover__lend(const char *string) {
    drover_span text = drover_span_of(string);
    if (!drover__is_utf8(text))
        drover__bad_value(JOIN("'", text.data, "' is not UTF-8"));
    return (plugin_string_t){(uint8_t *)text.data, text.length};
}

bool drover__ready(drover_strings strings) {
    for (size_t index = 0; index < strings.count; index++)
        drover__lend(strings.items[index]);
    return !drover_failed();
}

drover_span drover__take_span(uint8_t *data, size_t length) {
    drover_span span = {drover__copy(data, length), length};
    free(length ? data : NULL);
    return span;
}

const char *drover__take_string(plugin_string_t string) {
    drover_span text = drover__take_span(string.ptr, string.len);
    return strlen(text.data) == text.length ? text.data : drover__mend(text, false).data;
}

drover_strings drover__take_strings(plugin_string_t *items, size_t count) {
    const char **strings = drover_allocate(count * sizeof *strings);
    for (size_t index = 0; index < count; index++)
        strings[index] = drover__take_string(items[index]);
    free(count ? items : NULL);
    return (drover_strings){strings, count};
}

void drover__take_os_error(wire_os_error error, const char *action, const char *subject) {
    const char *message = JOIN("can't ", action, " ", subject, ": ", drover__take_string(error.message));
    drover__record((full_error){.error = {.kind = error.kind, .number = error.errno, .message = message}});
}

void drover__take_failure(wire_failure failure) {
    drover_error error = {.kind = DROVER_FAILURE, .message = drover__take_string(failure.message)};
    error.hint = failure.hint.is_some ? drover__take_string(failure.hint.val) : NULL;
    drover__record((full_error){.error = error});
}
