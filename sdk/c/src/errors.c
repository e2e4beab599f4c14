#include "internal.h"

static const full_error *pending;

void drover__record(full_error error) {
    if (!pending)
        pending = memcpy(drover_allocate(sizeof error), &error, sizeof error);
}

void drover__bad_value(const char *message) {
    drover__record((full_error){.error = {.kind = DROVER_BAD_VALUE, .message = message}});
}

const full_error *drover__take(void) {
    const full_error *taken = pending;
    pending = NULL;
    return taken;
}

bool drover_failed(void) {
    return pending != NULL;
}

const drover_error *drover_take_error(void) {
    if (!pending)
        return NULL;
    // Code that falls back on any error would otherwise turn an undefined variable into a result.
    return pending->error.kind == DROVER_USED_MARKER ? &pending->error : &drover__take()->error;
}

bool drover_catch(drover_error_kind kind) {
    return pending && pending->error.kind == kind && drover_take_error();
}

static drover_value *fail(drover_span message, const char *hint, const drover_value *result) {
    drover_error error = {.kind = DROVER_FAILURE, .message = drover__mend(message, false).data};
    error.hint = hint ? JOIN(hint) : NULL;
    drover__record((full_error){error, result});
    return drover_null();
}

drover_value *drover_fail(const char *format, ...) {
    drover_span message;
    FORMAT(message, format);
    return fail(message, NULL, NULL);
}

drover_value *drover_fail_with_hint(const char *hint, const char *format, ...) {
    drover_span message;
    FORMAT(message, format);
    return fail(message, hint, NULL);
}

drover_value *drover_fail_with_result(drover_value *result, const char *format, ...) {
    drover_span message;
    FORMAT(message, format);
    // A copy, since the author may take the error and go on to return the map.
    drover_value *failed = drover_map();
    drover_value *keys = drover_keys(result);
    for (size_t index = 0; index < keys->count; index++)
        drover_set_entry(failed, keys->items[index], drover_get_entry(result, keys->items[index]));
    drover_set(failed, "failed", drover_bool(true));
    drover_set(failed, "msg", drover_text(drover__mend(message, true)));
    return fail(message, NULL, failed);
}
