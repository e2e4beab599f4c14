#include <drover.h>

static drover_value *ensure(drover_value *arguments, const drover_call *call) {
    const char *path = drover_as_string(drover_get(arguments, "path"));
    drover_span content = drover_as_text(drover_get(arguments, "content"));

    drover_span before = drover_read_file(path);
    bool is_missing = drover_catch(DROVER_NOT_FOUND);
    bool changed = is_missing || !drover_span_equals(before, content);

    drover_value *result = DROVER_MAP_OF({"changed", drover_bool(changed)});
    if (call->diff_mode) {
        drover_value *diff = DROVER_MAP_OF({"before", drover_text(before)}, {"after", drover_text(content)});
        drover_set(result, "diff", diff);
    }
    // After any error above, this does nothing and the task fails.
    if (changed && !call->check_mode)
        drover_replace_file(path, content, 0644);
    return result;
}

DROVER_MODULE("my_plugin", ensure);
