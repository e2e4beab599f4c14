#include <drover.h>

static drover_value *greet(drover_value *terms, drover_value *options) {
    const char *greeting = drover_as_string(drover_get(options, "greeting"));
    drover_value *greetings = drover_list();
    for (size_t index = 0; index < drover_length(terms); index++) {
        const char *name = drover_as_string(drover_at(terms, index));
        drover_append(greetings, drover_string(drover_format("%s, %s!", greeting, name)));
    }
    return greetings;
}

DROVER_LOOKUP("my_plugin", greet);
