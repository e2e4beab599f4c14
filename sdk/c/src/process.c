// The environment, and programs.

#include "internal.h"

const char *drover_env(const char *name) {
    plugin_string_t value;
    return READY(name) && drover_plugin_env_get(STRING(name), &value) ? drover__take_string(value) : NULL;
}

drover_pairs drover_env_all(void) {
    drover_plugin_env_list_tuple2_os_string_os_string_t all = {0};
    if (!drover_failed())
        drover_plugin_env_all(&all);
    drover_pair *pairs = drover_allocate(all.len * sizeof *pairs);
    for (size_t index = 0; index < all.len; index++)
        pairs[index] =
            (drover_pair){drover__take_string(all.ptr[index].f0), drover__take_string(all.ptr[index].f1)};
    FREE_LIST(all);
    return (drover_pairs){pairs, all.len};
}

static drover_plugin_process_command_t prepare(drover_command command) {
    plugin_string_t *arguments = drover_allocate(command.arguments.count * sizeof *arguments);
    for (size_t index = 0; index < command.arguments.count; index++)
        arguments[index] = drover__lend(command.arguments.items[index]);
    drover_plugin_process_tuple2_string_os_string_t *variables =
        drover_allocate(command.environment.count * sizeof *variables);
    for (size_t index = 0; index < command.environment.count; index++) {
        variables[index].f0 = drover__lend(command.environment.items[index].name);
        variables[index].f1 = drover__lend(command.environment.items[index].value);
    }
    return (drover_plugin_process_command_t){
        .program = drover__lend(command.program),
        .arguments = {arguments, command.arguments.count},
        .directory = {command.directory != NULL, drover__lend(command.directory ? command.directory : "")},
        .environment = {variables, command.environment.count},
        .stdin_ = *BYTES(command.input),
        .live = command.live,
    };
}

drover_completion drover_run(drover_command command) {
    drover_plugin_process_command_t prepared = prepare(command);
    drover_plugin_process_output_t done = {.status = -1};
    wire_os_error error;
    if (!drover_failed() && !drover_plugin_process_run(&prepared, &done, &error))
        drover__take_os_error(error, "run", command.program);
    return (drover_completion){
        .status = done.status,
        .output = drover__take_span(done.stdout_.ptr, done.stdout_.len),
        .errors = drover__take_span(done.stderr_.ptr, done.stderr_.len),
    };
}
