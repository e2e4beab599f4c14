// The task's variables, and the playbook's files.

#include "internal.h"

drover_value *drover_variable(const char *name) {
    wire_value value;
    return READY(name) && drover_plugin_vars_get(STRING(name), &value) ? drover__take_value(value) : NULL;
}

drover_strings drover_variable_names(void) {
    plugin_list_string_t names = {0};
    if (!drover_failed())
        drover_plugin_vars_names(&names);
    return drover__take_strings(names.ptr, names.len);
}

const char *drover_project_directory(void) {
    plugin_string_t path = {0};
    if (!drover_failed())
        drover_plugin_project_base_directory(&path);
    return drover__take_string(path);
}

const char *drover_task_action(void) {
    plugin_string_t action;
    return !drover_failed() && drover_plugin_project_task_action(&action) ? drover__take_string(action)
                                                                          : NULL;
}

const char *drover_project_find(const char *folder, const char *name) {
    plugin_string_t path = {0};
    drover_plugin_project_list_os_string_t tried;
    if (READY(folder, name) &&
        !drover_plugin_project_find_file(STRING(folder), STRING(name), &path, &tried)) {
        drover_error error = {.kind = DROVER_NOT_FOUND, .message = JOIN("can't find ", name)};
        error.hint =
            JOIN("these were tried: ", drover__join(drover__take_strings(tried.ptr, tried.len), ", "));
        drover__record((full_error){.error = error});
    }
    return drover__take_string(path);
}

drover_span drover_project_read(const char *path) {
    plugin_list_u8_t contents = {0};
    wire_failure failure;
    if (READY(path) && !drover_plugin_project_read_file(STRING(path), &contents, &failure))
        drover__take_failure(failure);
    return drover__take_span(contents.ptr, contents.len);
}

static drover_plugin_project_option_delimiters_t delimiters(drover_delimiters given) {
    if (!given.start && !given.end)
        return (drover_plugin_project_option_delimiters_t){0};
    return (drover_plugin_project_option_delimiters_t){true,
                                                       {drover__lend(given.start), drover__lend(given.end)}};
}

drover_value *drover_project_render(const char *path, const drover_render_options *options) {
    drover_render_options given = options ? *options : (drover_render_options){0};
    drover_plugin_project_render_options_t prepared = {
        .trim_blocks = !given.no_trim_blocks,
        .lstrip_blocks = given.lstrip_blocks,
        .newline = given.newline,
        .block = delimiters(given.block),
        .variable = delimiters(given.variable),
        .comment = delimiters(given.comment),
    };
    if (given.variables && drover__expect(given.variables, DROVER_MAP))
        prepared.variables = (drover_plugin_project_option_value_t){true, drover__encode(given.variables)};
    if (!READY(path))
        return drover_null();
    wire_value rendered;
    wire_failure failure;
    if (drover_plugin_project_render_file(STRING(path), &prepared, &rendered, &failure))
        return drover__take_value(rendered);
    drover__take_failure(failure);
    return drover_null();
}

drover_strings drover_match_hosts(const char *pattern) {
    plugin_list_string_t hosts = {0};
    wire_failure failure;
    if (READY(pattern) && !drover_plugin_project_match_hosts(STRING(pattern), &hosts, &failure))
        drover__take_failure(failure);
    return drover__take_strings(hosts.ptr, hosts.len);
}

drover_value *drover_setting(const char *name) {
    wire_value setting;
    wire_failure failure;
    if (!READY(name))
        return drover_null();
    if (drover_plugin_project_setting(STRING(name), &setting, &failure))
        return drover__take_value(setting);
    drover__take_failure(failure);
    return drover_null();
}
