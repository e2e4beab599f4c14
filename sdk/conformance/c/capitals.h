#pragma once

#include <ctype.h>
#include <drover.h>

static inline drover_value *in_capitals(const drover_value *text) {
    char *loud = drover_format("%s", drover_as_string(text));
    for (char *letter = loud; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    return drover_string(loud);
}
