#include <drover.h>
#include <string.h>

static drover_value *misuse(drover_value *which) {
    const char *name = drover_as_string(which);
    drover_value *list = drover_list();
    if (strstr(name, "cycle")) {
        drover_append(list, list);
        drover_append(list, list);
        return strcmp(name, "kept cycle") == 0 ? drover_keep(list) : list;
    }
    if (strcmp(name, "surrogate") == 0)
        return drover_string("\xED\xA0\x80");
    if (strcmp(name, "message") == 0)
        return drover_fail("bad \xFF byte");
    if (strcmp(name, "index") == 0)
        return drover_at(list, 3);
    if (strcmp(name, "time") == 0)
        return drover_time("2024-02-29T10");
    if (strcmp(name, "range") == 0)
        return drover_int(drover_as_int(drover_int128((__int128_t)INT64_MAX + 1)));
    if (strcmp(name, "release") == 0)
        drover_release(list);
    return NULL;
}

static drover_value *gather(drover_value *first, drover_value *others, drover_value *last,
                            drover_value *keywords) {
    return DROVER_LIST_OF(first, others, last ? last : drover_null(), keywords);
}

static drover_value *fall_back(drover_value *list) {
    const char *text = drover_as_string(drover_at(list, 0));
    return drover_string(drover_take_error() ? "fallback" : text);
}

static drover_value *numbered(drover_value *count) {
    drover_value *map = drover_keep(drover_map());
    for (int64_t number = 0; number < drover_as_int(count); number++)
        drover_set_entry(map, drover_int(number), drover_int(number));
    drover_remove_entry(map, drover_int(0));
    drover_set_entry(map, drover_float(2), drover_int(0));
    int64_t sum = 0;
    for (int64_t number = 1; number < drover_as_int(count); number++)
        sum += drover_as_int(drover_get_entry(map, drover_int(number)));
    drover_release(map);
    return DROVER_LIST_OF(drover_int(drover_length(map)), drover_int(sum));
}

static drover_value *churn(drover_value *text) {
    static drover_value *cache;
    static int64_t calls;
    if (!cache)
        cache = drover_keep(drover_map());
    drover_set(cache, "last", DROVER_LIST_OF(text));
    return DROVER_MAP_OF({"calls", drover_int(++calls)},
                         {"size", drover_int(__builtin_wasm_memory_size(0) / 16)}, {"cache", cache});
}

static drover_value *keep(drover_value *value) {
    drover_value *kept = drover_keep(value);
    drover_release(kept);
    return kept;
}

static void stream(const char *path, drover_value *seen) {
    drover_stream *file = drover_open(path, DROVER_OPEN_READ | DROVER_OPEN_WRITE | DROVER_OPEN_CREATE, 0600);
    drover_write(file, drover_span_of("abcdef"));
    drover_file_seek(file, 2);
    drover_set(seen, "read", drover_text(drover_read(file, 3)));
    drover_file_set_mode(file, 0640);
    drover_file_set_owner(file, DROVER_SAME_ID, drover_get_identity().effective_gid);
    drover_file_sync(file);
    drover_set(seen, "mode", drover_int(drover_file_metadata(file).mode));
    drover_close(file);
    drover_write(file, drover_span_of("late"));
    drover_set(seen, "closed", drover_bool(drover_catch(DROVER_BAD_VALUE)));
}

static drover_value *files(drover_value *arguments, const drover_call *call) {
    (void)call;
    const char *folder = drover_as_string(drover_get(arguments, "path"));
    const char *file = drover_format("%s/file", folder);
    const char *link = drover_format("%s/link", folder);
    drover_value *seen = DROVER_MAP_OF({"changed", drover_bool(false)});
    drover_create_directory(folder, 0700);
    stream(link, seen);
    drover_rename(link, file);
    drover_create_symlink("file", link);
    drover_set(seen, "link", drover_string(drover_read_link(link)));
    drover_set_times(link, NULL, &(drover_instant){1000, 0}, DROVER_FOLLOW);
    drover_set(seen, "modified", drover_int(drover_stat(file, DROVER_NO_FOLLOW).modified.seconds));
    drover_completion done = drover_run((drover_command){
        .program = "sh",
        .arguments = DROVER_STRINGS("-c", "cat - file; printf $WORD >&2; exit 3"),
        .directory = folder,
        .environment = DROVER_PAIRS({"WORD", "word"}),
        .input = drover_span_of("in "),
    });
    drover_set(seen, "run",
               DROVER_LIST_OF(drover_int(done.status), drover_text(done.output), drover_text(done.errors)));
    drover_remove_directory(folder);
    drover_set(seen, "not_empty", drover_bool(drover_catch(DROVER_DIRECTORY_NOT_EMPTY)));
    drover_remove_file(link);
    drover_remove_file(file);
    drover_remove_directory(folder);
    return seen;
}

static drover_value *write_after_error(drover_value *arguments, const drover_call *call) {
    (void)call;
    const char *path = drover_as_string(drover_get(arguments, "path"));
    drover_write_file(path, drover_as_text(drover_get(arguments, "absent")), 0600);
    return drover_map();
}

static drover_value *attach(drover_value *arguments, const drover_call *call) {
    drover_attachment attachments[] = {
        {.name = "bytes", .bytes = drover_span_of("given")},
        {.name = "file", .path = drover_project_find("files", "a")},
    };
    return drover_target_run(call->name, arguments, attachments, 2);
}

static drover_value *read_attached(drover_value *arguments, const drover_call *call) {
    (void)arguments, (void)call;
    return DROVER_MAP_OF({"bytes", drover_text(drover_read_to_end(drover_open_attachment("bytes")))},
                         {"file", drover_text(drover_read_to_end(drover_open_attachment("file")))});
}

static drover_stream *journal;
static drover_value *names;

static void open_journal(drover_value *options, const drover_run_modes *modes) {
    (void)modes;
    const char *path = drover_as_string(drover_get(options, "path"));
    journal = drover_open(path, DROVER_OPEN_WRITE | DROVER_OPEN_CREATE, 0600);
    drover_keep_open(journal);
    names = drover_keep(drover_list());
}

static void note(const drover_task_start *start) {
    drover_write(journal, drover_span_of(start->task->name));
    drover_append(names, drover_string(start->task->name));
    drover_fail("failed at %s", start->task->name);
}

static void show(uint8_t exit_code) {
    (void)exit_code;
    for (size_t index = 0; index < drover_length(names); index++)
        drover_display("<%s>", drover_as_string(drover_at(names, index)));
    drover_close(journal);
}

DROVER_FILTER("misuse", misuse, DROVER_REQUIRED("name"));
DROVER_FILTER("gather", gather, DROVER_REQUIRED("first"), DROVER_OTHER_POSITIONAL,
              DROVER_OPTIONAL("last", NULL), DROVER_OTHER_KEYWORDS);
DROVER_FILTER("fall_back", fall_back, DROVER_REQUIRED("list"));
DROVER_FILTER("numbered", numbered, DROVER_REQUIRED("count"));
DROVER_FILTER("churn", churn, DROVER_REQUIRED("text"));
DROVER_FILTER("keep", keep, DROVER_REQUIRED("value"));
DROVER_MODULE("files", files);
DROVER_MODULE("write_after_error", write_after_error);
DROVER_CONTROLLER("attached", attach);
DROVER_MODULE("attached", read_attached);
DROVER_CALLBACK("journal", .start = open_journal, .task_start = note, .run_end = show);
