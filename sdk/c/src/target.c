#include "internal.h"

static drover_plugin_target_content_t content(const drover_attachment *given) {
    if (given->path)
        return (drover_plugin_target_content_t){DROVER_PLUGIN_TARGET_CONTENT_FILE,
                                                {.file = drover__lend(given->path)}};
    return (drover_plugin_target_content_t){DROVER_PLUGIN_TARGET_CONTENT_BYTES,
                                            {.bytes = *BYTES(given->bytes)}};
}

drover_value *drover_target_run(const char *module, const drover_value *arguments,
                                const drover_attachment *attachments, size_t attachment_count) {
    drover_plugin_target_list_attachment_t attached = {.len = attachment_count};
    attached.ptr = drover_allocate(attachment_count * sizeof *attached.ptr);
    for (size_t index = 0; index < attachment_count; index++) {
        attached.ptr[index].name = drover__lend(attachments[index].name);
        attached.ptr[index].content = content(&attachments[index]);
    }
    drover__expect(arguments, DROVER_MAP);
    wire_value encoded = drover__encode(arguments);
    if (!READY(module))
        return drover_map();
    wire_value result;
    wire_failure failure;
    if (drover_plugin_target_run_module(STRING(module), &encoded, &attached, &result, &failure))
        return drover__take_value(result);
    drover__take_failure(failure);
    return drover_map();
}

void drover_target_receive(const char *source, const char *destination) {
    wire_failure failure;
    if (READY(source, destination) &&
        !drover_plugin_target_receive(STRING(source), STRING(destination), &failure))
        drover__take_failure(failure);
}

void drover_target_reconnect(void) {
    if (!drover_failed())
        drover_plugin_target_reconnect();
}
