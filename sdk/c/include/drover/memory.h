// Memory that lasts until the call or event ends, and views of it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define DROVER__PRINTF(position) __attribute__((__format__(__printf__, position, (position) + 1)))
#define DROVER__ARRAY(type, ...) ((type[]){__VA_ARGS__}), sizeof((type[]){__VA_ARGS__}) / sizeof(type)

/// Text or bytes, which may hold NULs. One from the SDK has a NUL after its end too.
typedef struct {
    const char *data;
    size_t length;
} drover_span;

typedef struct {
    const char *const *items;
    size_t count;
} drover_strings;

typedef struct {
    const char *name;
    const char *value;
} drover_pair;

typedef struct {
    const drover_pair *items;
    size_t count;
} drover_pairs;

/// `DROVER_STRINGS("a", "b")`
#define DROVER_STRINGS(...) ((drover_strings){DROVER__ARRAY(const char *, __VA_ARGS__)})

/// `DROVER_PAIRS({"name", "value"}, {"other", "value"})`
#define DROVER_PAIRS(...) ((drover_pairs){DROVER__ARRAY(drover_pair, __VA_ARGS__)})

/// Zeroed, aligned for any type, and never NULL.
void *drover_allocate(size_t size) __attribute__((__returns_nonnull__));

/// A new string, as `printf` would write it.
char *drover_format(const char *format, ...) DROVER__PRINTF(1);

/// A view of a C string, without its NUL.
drover_span drover_span_of(const char *string);

bool drover_span_equals(drover_span left, drover_span right);
