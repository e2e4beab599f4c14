// The values of templates, arguments and results.
#pragma once

#include "memory.h"

/// Passing NULL for one is an error.
typedef struct drover_value drover_value;

typedef enum {
    DROVER_NULL,
    DROVER_BOOL,
    DROVER_INT,
    DROVER_FLOAT,
    DROVER_TEXT,
    DROVER_BYTES,
    DROVER_TIME,
    DROVER_LIST,
    DROVER_MAP,
    DROVER_OMIT,
} drover_kind;

drover_kind drover_kind_of(const drover_value *value);

/// A marker stands for something undefined, or for a template that failed. It may be stored and returned.
/// Any other use, even asking its kind, makes the call return that marker.
bool drover_is_marker(const drover_value *value);
bool drover_is_undefined(const drover_value *value);

drover_value *drover_null(void);
drover_value *drover_omit(void);
drover_value *drover_bool(bool flag);
drover_value *drover_int(int64_t number);
drover_value *drover_int128(__int128_t number);
drover_value *drover_float(double number);
/// Both make text, from a copy that must be UTF-8.
drover_value *drover_string(const char *string);
drover_value *drover_text(drover_span text);
drover_value *drover_bytes(drover_span bytes);
/// From ISO 8601: `2024-02-29`, or `2024-02-29T10:20:30` with an optional fraction and offset.
drover_value *drover_time(const char *iso);

// Each of these fails for a value of another kind.

bool drover_as_bool(const drover_value *value);
/// It fails for an integer that doesn't fit.
int64_t drover_as_int(const drover_value *value);
__int128_t drover_as_int128(const drover_value *value);
/// It takes an integer too.
double drover_as_float(const drover_value *value);
/// It fails for text that holds a NUL.
const char *drover_as_string(const drover_value *value);
drover_span drover_as_text(const drover_value *value);
/// It takes text too.
drover_span drover_as_bytes(const drover_value *value);
const char *drover_as_time(const drover_value *value);

/// Of a list or a map.
size_t drover_length(const drover_value *container);

drover_value *drover_list(void);
drover_value *drover_at(const drover_value *list, size_t index);
void drover_append(drover_value *list, drover_value *item);

/// A map keeps its order. A lazy one, such as `hostvars`, reads like any other but can't be changed.
drover_value *drover_map(void);
/// A new list.
drover_value *drover_keys(const drover_value *map);
/// It fails where there is no such key.
drover_value *drover_get(const drover_value *map, const char *key);
/// NULL where there is no such key.
drover_value *drover_find(const drover_value *map, const char *key);
void drover_set(drover_value *map, const char *key, drover_value *value);
/// Whether the key was there.
bool drover_remove(drover_value *map, const char *key);

// The same, for a key that is any value but a list or a map.

drover_value *drover_get_entry(const drover_value *map, const drover_value *key);
drover_value *drover_find_entry(const drover_value *map, const drover_value *key);
void drover_set_entry(drover_value *map, drover_value *key, drover_value *value);
bool drover_remove_entry(drover_value *map, const drover_value *key);

/// `DROVER_LIST_OF(drover_int(1), drover_string("a"))`
#define DROVER_LIST_OF(...) drover__list_of(DROVER__ARRAY(drover_value *, __VA_ARGS__))

/// `DROVER_MAP_OF({"changed", drover_bool(true)}, {"rc", drover_int(0)})`
#define DROVER_MAP_OF(...) drover__map_of(DROVER__ARRAY(drover__field, __VA_ARGS__))

/// A deep copy that outlives the call, for a callback's state or a filter's cache. A kept list or map keeps
/// a copy of what is put in it, and frees what is replaced or removed when that call ends.
drover_value *drover_keep(const drover_value *value);

/// Lets what `drover_keep` returned go when this call ends.
void drover_release(drover_value *kept);

// Names with two underscores are for the macros, and may change.

typedef struct {
    const char *key;
    drover_value *value;
} drover__field;

drover_value *drover__list_of(drover_value *const *items, size_t count);
drover_value *drover__map_of(const drover__field *fields, size_t count);
