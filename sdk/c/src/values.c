// Making and reading scalars.

#include "internal.h"

static const char *const KIND_NAMES[] = {
    [DROVER_NULL] = "null",     [DROVER_BOOL] = "a boolean", [DROVER_INT] = "an integer",
    [DROVER_FLOAT] = "a float", [DROVER_TEXT] = "text",      [DROVER_BYTES] = "bytes",
    [DROVER_TIME] = "a date",   [DROVER_LIST] = "a list",    [DROVER_MAP] = "a map",
    [DROVER_OMIT] = "omit",
};

static void refuse(const drover_value *value, const char *cause) {
    drover__bad_value(value->name ? JOIN("'", value->name, "': ", cause) : cause);
}

void drover__wrong_kind(const drover_value *value, const char *wanted) {
    refuse(value, JOIN("expected ", wanted, ", not ", KIND_NAMES[value->kind]));
}

bool drover__is_usable(const drover_value *value) {
    if (!value)
        drover__bad_value("expected a value, not a NULL pointer");
    else if (drover_is_marker(value))
        drover__record((full_error){{.kind = DROVER_USED_MARKER, .message = value->text.data}, value});
    else
        return true;
    return false;
}

bool drover__expect(const drover_value *value, drover_kind kind) {
    if (!drover__is_usable(value))
        return false;
    if (value->kind != kind)
        drover__wrong_kind(value, KIND_NAMES[kind]);
    return value->kind == kind;
}

drover_kind drover_kind_of(const drover_value *value) {
    return drover__is_usable(value) ? value->kind : DROVER_NULL;
}

bool drover_is_marker(const drover_value *value) {
    return value && (value->kind == UNDEFINED_MARKER || value->kind == FAILED_MARKER);
}

bool drover_is_undefined(const drover_value *value) {
    return value && value->kind == UNDEFINED_MARKER;
}

drover_value *drover__new(uint8_t kind) {
    drover_value *value = drover_allocate(sizeof *value);
    value->kind = kind;
    return value;
}

drover_value *drover__new_text(uint8_t kind, drover_span text) {
    drover_value *value = drover__new(kind);
    value->text = (drover_span){drover__copy(text.data, text.length), text.length};
    return value;
}

drover_value *drover_null(void) {
    return drover__new(DROVER_NULL);
}

drover_value *drover_omit(void) {
    return drover__new(DROVER_OMIT);
}

drover_value *drover_bool(bool flag) {
    drover_value *value = drover__new(DROVER_BOOL);
    value->integer = flag;
    return value;
}

drover_value *drover_int(int64_t number) {
    return drover_int128(number);
}

drover_value *drover_int128(__int128_t number) {
    drover_value *value = drover__new(DROVER_INT);
    value->integer = number;
    return value;
}

drover_value *drover_float(double number) {
    drover_value *value = drover__new(DROVER_FLOAT);
    value->real = number;
    return value;
}

drover_value *drover_string(const char *string) {
    return drover_text(drover_span_of(string));
}

drover_value *drover_text(drover_span text) {
    if (drover__is_utf8(text))
        return drover__new_text(DROVER_TEXT, text);
    drover__bad_value("can't make text of bytes that aren't UTF-8");
    return drover__new_text(DROVER_TEXT, NO_BYTES);
}

drover_value *drover_bytes(drover_span bytes) {
    return drover__new_text(DROVER_BYTES, bytes);
}

/// Moves past a shape, in which 0 stands for any digit, if the text starts with it.
static bool skip(const char **text, const char *shape) {
    const char *rest = *text;
    for (; *shape; shape++, rest++)
        if (*shape == '0' ? *rest < '0' || *rest > '9' : *rest != *shape)
            return false;
    *text = rest;
    return true;
}

static bool has_iso_shape(const char *text) {
    if (!skip(&text, "0000-00-00"))
        return false;
    if (!skip(&text, "T00:00:00"))
        return !*text;
    if (skip(&text, ".0"))
        text += strspn(text, "0123456789");
    return !*text || ((skip(&text, "Z") || skip(&text, "+00:00") || skip(&text, "-00:00")) && !*text);
}

drover_value *drover_time(const char *iso) {
    drover_span text = drover_span_of(iso);
    if (has_iso_shape(text.data))
        return drover__new_text(DROVER_TIME, text);
    drover__bad_value(JOIN("'", text.data, "' is not a date or a time in ISO 8601"));
    return drover_null();
}

bool drover_as_bool(const drover_value *value) {
    return drover__expect(value, DROVER_BOOL) && value->integer;
}

int64_t drover_as_int(const drover_value *value) {
    __int128_t number = drover_as_int128(value);
    if (number >= INT64_MIN && number <= INT64_MAX)
        return (int64_t)number;
    refuse(value, "the integer doesn't fit in 64 bits");
    return 0;
}

__int128_t drover_as_int128(const drover_value *value) {
    return drover__expect(value, DROVER_INT) ? value->integer : 0;
}

double drover_as_float(const drover_value *value) {
    if (drover_kind_of(value) == DROVER_INT)
        return (double)value->integer;
    return drover__expect(value, DROVER_FLOAT) ? value->real : 0;
}

const char *drover_as_string(const drover_value *value) {
    drover_span text = drover_as_text(value);
    if (strlen(text.data) == text.length)
        return text.data;
    refuse(value, "the text holds a NUL character");
    return "";
}

drover_span drover_as_text(const drover_value *value) {
    return drover__expect(value, DROVER_TEXT) ? value->text : NO_BYTES;
}

drover_span drover_as_bytes(const drover_value *value) {
    if (!drover__is_usable(value))
        return NO_BYTES;
    if (value->kind == DROVER_TEXT || value->kind == DROVER_BYTES)
        return value->text;
    drover__wrong_kind(value, "text or bytes");
    return NO_BYTES;
}

const char *drover_as_time(const drover_value *value) {
    return drover__expect(value, DROVER_TIME) ? value->text.data : "";
}
