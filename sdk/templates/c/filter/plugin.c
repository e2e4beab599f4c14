#include <ctype.h>
#include <drover.h>

static drover_value *shout(drover_value *text, drover_value *mark) {
    const char *quiet = drover_as_string(text);
    if (!*quiet)
        return drover_fail("there is nothing to shout");
    char *loud = drover_format("%s%s", quiet, drover_as_string(mark));
    for (size_t index = 0; quiet[index]; index++)
        loud[index] = (char)toupper((unsigned char)quiet[index]); // Only ASCII has capitals here.
    return drover_string(loud);
}

DROVER_FILTER("my_plugin", shout, DROVER_REQUIRED("text"), DROVER_OPTIONAL("mark", drover_string("!")));
