// Binds a filter's arguments to its parameters, as Python binds a function's.

#include "internal.h"

typedef struct {
    const drover__parameter *parameters;
    size_t count;
    drover_value **bound;
} signature;

/// The hint lists the parameters after the input.
static void refuse(const signature *call, const char *message) {
    const char **names = drover_allocate(call->count * sizeof *names);
    drover_strings named = {names, 0};
    for (size_t index = 1; index < call->count; index++)
        if (call->parameters[index].name)
            names[named.count++] = call->parameters[index].name;
    const char *hint = named.count ? JOIN("its parameters are: ", drover__join(named, ", ")) : NULL;
    drover__record((full_error){.error = {.kind = DROVER_FAILURE, .message = message, .hint = hint}});
}

static void bind_positional(const signature *call, const drover_value *positional) {
    size_t used = 0;
    for (size_t index = 0; index < call->count; index++) {
        if (call->parameters[index].kind == DROVER__OTHER_POSITIONAL) {
            call->bound[index] = drover_list();
            while (used < positional->count)
                drover__push(call->bound[index], positional->items[used++]);
        } else if (call->parameters[index].kind == DROVER__OTHER_KEYWORDS) {
            call->bound[index] = drover_map();
        } else if (used < positional->count) {
            call->bound[index] = positional->items[used++];
            call->bound[index]->name = call->parameters[index].name;
        }
    }
    if (used < positional->count)
        refuse(call, JOIN("got too many arguments: ", drover__decimal(positional->count - used),
                          " more than it takes"));
}

static void bind_keyword(const signature *call, drover_value *key, drover_value *value) {
    drover_span name = drover_as_text(key);
    drover_value *others = NULL;
    for (size_t index = 0; index < call->count; index++) {
        const drover__parameter *parameter = &call->parameters[index];
        if (parameter->kind == DROVER__OTHER_KEYWORDS)
            others = call->bound[index];
        if (parameter->name && drover_span_equals(name, drover_span_of(parameter->name))) {
            if (call->bound[index])
                refuse(call, JOIN("got multiple values for argument '", name.data, "'"));
            call->bound[index] = value;
            return;
        }
    }
    if (others) {
        drover__push(others, key);
        drover__push(others, value);
    } else {
        refuse(call, JOIN("got an unexpected keyword argument '", name.data, "'"));
    }
}

drover_value **drover__bind(drover_value *positional, drover_value *keywords,
                            const drover__parameter *parameters, size_t count) {
    signature call = {parameters, count, drover_allocate(count * sizeof(drover_value *))};
    bind_positional(&call, positional);
    for (size_t position = 0; position < keywords->count; position += 2)
        bind_keyword(&call, keywords->items[position], keywords->items[position + 1]);
    for (size_t index = 0; index < count; index++) {
        if (!call.bound[index] && parameters[index].kind == DROVER__REQUIRED)
            refuse(&call, JOIN("missing required argument '", parameters[index].name, "'"));
        if (!call.bound[index])
            call.bound[index] = parameters[index].fallback;
    }
    return drover_failed() ? NULL : call.bound;
}
