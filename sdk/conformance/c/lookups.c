#include <drover.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

static drover_value *mirror(drover_value *terms, drover_value *options) {
    drover_append(terms, options);
    return terms;
}

static drover_value *read_text(const char *path) {
    return drover_text(drover_read_file(path));
}

static drover_value *try_read(const char *path) {
    drover_value *text = read_text(path);
    if (drover_catch(DROVER_NOT_FOUND))
        return drover_string("missing");
    return drover_take_error() ? drover_string("other") : text;
}

static drover_value *list(const char *path) {
    drover_directory directory = drover_list_directory(path);
    drover_value *names = drover_list();
    for (size_t index = 0; index < directory.count; index++)
        drover_append(names, drover_string(directory.items[index].name));
    return names;
}

static drover_value *env(const char *name) {
    const char *value = drover_env(name);
    return value ? drover_string(value) : drover_null();
}

static drover_value *render(const char *name) {
    return drover_project_render(drover_project_find("templates", name), NULL);
}

static drover_value *run(const char *program) {
    drover_completion done =
        drover_run((drover_command){.program = program, .arguments = DROVER_STRINGS("a b", "c")});
    return DROVER_LIST_OF(drover_int(done.status), drover_text(done.output));
}

static drover_value *post(const char *url) {
    drover_response response = drover_http((drover_request){
        .method = "POST",
        .url = url,
        .headers = DROVER_PAIRS({"x-probe", "yes"}),
        .body = drover_span_of("ping"),
    });
    return DROVER_LIST_OF(drover_int(response.status), drover_text(response.body),
                          drover_string(drover_header(response, "X-Reply")));
}

static drover_value *native_read(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file)
        return drover_fail("%s: %s", path, strerror(errno));
    char text[BUFSIZ];
    size_t length = fread(text, 1, sizeof text, file);
    return fclose(file) ? drover_fail("%s: %s", path, strerror(errno))
                        : drover_text((drover_span){text, length});
}

static drover_value *native_write(const char *path) {
    FILE *file = fopen(path, "w");
    if (!file || fputs("x", file) == EOF || fclose(file))
        return drover_fail("%s: %s", path, strerror(errno));
    return drover_null();
}

static const struct {
    const char *name;
    drover_value *(*act)(const char *subject);
} ACTIONS[] = {
    {"read", read_text},
    {"try_read", try_read},
    {"list", list},
    {"env", env},
    {"variable", drover_variable},
    {"render", render},
    {"run", run},
    {"post", post},
    {"native_read", native_read},
    {"native_write", native_write},
};

static drover_value *reach(drover_value *terms, drover_value *options) {
    (void)options;
    const char *action = drover_as_string(drover_at(terms, 0));
    const char *subject = drover_as_string(drover_at(terms, 1));
    for (size_t index = 0; index < sizeof ACTIONS / sizeof *ACTIONS && !drover_failed(); index++)
        if (strcmp(action, ACTIONS[index].name) == 0)
            return DROVER_LIST_OF(ACTIONS[index].act(subject));
    return drover_fail("there is no action '%s'", action);
}

DROVER_LOOKUP("mirror", mirror);
DROVER_LOOKUP("reach", reach);
