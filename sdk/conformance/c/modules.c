#include "capitals.h"

static drover_value *put(drover_value *arguments, const drover_call *call) {
    const char *path = drover_as_string(drover_get(arguments, "path"));
    drover_span content = drover_as_text(drover_get(arguments, "content"));
    drover_span before = drover_read_file(path);
    bool changed = drover_catch(DROVER_NOT_FOUND) || !drover_span_equals(before, content);
    drover_value *diff = DROVER_MAP_OF({"before", drover_text(before)}, {"after", drover_text(content)});
    if (changed && !call->check_mode)
        drover_replace_file(path, content, 0600);
    drover_value *result = DROVER_MAP_OF({"changed", drover_bool(changed)}, {"diff", diff});
    drover_metadata metadata = drover_stat(path, DROVER_FOLLOW);
    if (!drover_catch(DROVER_NOT_FOUND))
        drover_set(result, "mode", drover_int(metadata.mode));
    return result;
}

static drover_value *report(drover_value *arguments, const drover_call *call) {
    const drover_user *user = drover_find_user_by_id(0);
    return DROVER_MAP_OF({"changed", drover_bool(false)}, {"arguments", arguments},
                         {"diff_mode", drover_bool(call->diff_mode)},
                         {"user", user ? drover_string(user->name) : drover_null()});
}

static drover_value *give_up(drover_value *arguments, const drover_call *call) {
    (void)arguments, (void)call;
    return drover_fail_with_result(DROVER_MAP_OF({"rc", drover_int(3)}), "it gave up");
}

static drover_value *trespass(drover_value *arguments, const drover_call *call) {
    (void)call;
    drover_write_file(drover_as_string(drover_get(arguments, "path")), drover_span_of("x"), 0600);
    return DROVER_MAP_OF({"changed", drover_bool(!drover_take_error())});
}

static drover_value *relay(drover_value *arguments, const drover_call *call) {
    (void)call;
    drover_set(arguments, "content", in_capitals(drover_get(arguments, "content")));
    return drover_target_run("put", arguments, NULL, 0);
}

DROVER_MODULE("put", put);
DROVER_MODULE("report", report);
DROVER_MODULE("give_up", give_up);
DROVER_MODULE("trespass", trespass);
DROVER_CONTROLLER("relay", relay);
