// The filters and the test. The other kinds have files of their own.

#include "capitals.h"
#include <assert.h>
#include <stdio.h>

static drover_value *echo(drover_value *value) {
    return value;
}

static drover_value *kind_of(drover_value *value) {
    static const char *const names[] = {"null",  "bool", "int",  "float", "str",
                                        "bytes", "time", "list", "map",   "omit"};
    return drover_string(names[drover_kind_of(value)]);
}

static drover_value *literals(drover_value *ignored) {
    (void)ignored;
    return DROVER_MAP_OF({"nothing", drover_null()}, {"flag", drover_bool(true)}, {"integer", drover_int(-3)},
                         {"float", drover_float(1.5)}, {"text", drover_string("é")},
                         {"list", DROVER_LIST_OF(drover_int(1), drover_string("a"))},
                         {"map", DROVER_MAP_OF({"key", drover_string("value")})});
}

static drover_value *bound(drover_value *first, drover_value *second, drover_value *third) {
    return DROVER_LIST_OF(first, second, third);
}

static drover_value *loud_entry(drover_value *mapping, drover_value *key) {
    return in_capitals(drover_get_entry(mapping, key));
}

static drover_value *refuse(drover_value *message, drover_value *hint) {
    return drover_fail_with_hint(drover_as_string(hint), "%s", drover_as_string(message));
}

static drover_value *crash(drover_value *ignored) {
    assert(!"on purpose");
    return ignored;
}

static drover_value *say(drover_value *text) {
    printf("%s\n", drover_as_string(text));
    drover_warn("careful");
    return text;
}

static bool even_length(drover_value *list) {
    return drover_length(list) % 2 == 0;
}

DROVER_FILTER("echo", echo, DROVER_REQUIRED("value"));
DROVER_FILTER("kind_of", kind_of, DROVER_REQUIRED("value"));
DROVER_FILTER("literals", literals, DROVER_REQUIRED("ignored"));
DROVER_FILTER("bound", bound, DROVER_REQUIRED("first"), DROVER_REQUIRED("second"),
              DROVER_OPTIONAL("third", drover_string("three")));
DROVER_FILTER("keys_of", drover_keys, DROVER_REQUIRED("mapping"));
DROVER_FILTER("loud_entry", loud_entry, DROVER_REQUIRED("mapping"), DROVER_REQUIRED("key"));
DROVER_FILTER("refuse", refuse, DROVER_REQUIRED("message"), DROVER_REQUIRED("hint"));
DROVER_FILTER("crash", crash, DROVER_REQUIRED("ignored"));
DROVER_FILTER("say", say, DROVER_REQUIRED("text"));
DROVER_TEST("even_length", even_length, DROVER_REQUIRED("list"));
