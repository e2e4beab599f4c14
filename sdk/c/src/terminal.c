// The log and the display. Both are for people, so text that isn't UTF-8 is mended and not refused.

#include "internal.h"

_Static_assert(DROVER_GRAY - 1 == DROVER_PLUGIN_DISPLAY_COLOR_GRAY, "the colours follow the contract's");

static plugin_string_t mended(drover_span text) {
    drover_span good = drover__is_utf8(text) ? text : drover__mend(text, true);
    return (plugin_string_t){(uint8_t *)good.data, good.length};
}

static void write_log(drover_plugin_log_level_t level, drover_span text) {
    plugin_string_t message = mended(text);
    if (!drover_failed())
        drover_plugin_log_write(level, &message);
}

void drover_debug(const char *format, ...) {
    drover_span text;
    FORMAT(text, format);
    write_log(DROVER_PLUGIN_LOG_LEVEL_DEBUG, text);
}

void drover_info(const char *format, ...) {
    drover_span text;
    FORMAT(text, format);
    write_log(DROVER_PLUGIN_LOG_LEVEL_INFO, text);
}

void drover_warn(const char *format, ...) {
    drover_span text;
    FORMAT(text, format);
    write_log(DROVER_PLUGIN_LOG_LEVEL_WARNING, text);
}

void drover_display(const char *format, ...) {
    drover_span text;
    FORMAT(text, format);
    drover_display_text(DROVER_STDOUT, DROVER_NO_COLOR, text);
}

void drover_display_text(drover_channel channel, drover_color color, drover_span text) {
    plugin_string_t shown = mended(text);
    drover_plugin_display_color_t chosen = color - 1;
    if (!drover_failed())
        drover_plugin_display_write(channel, &shown, color == DROVER_NO_COLOR ? NULL : &chosen);
}

uint32_t drover_display_columns(void) {
    uint32_t columns;
    return !drover_failed() && drover_plugin_display_columns(&columns) ? columns : 0;
}

bool drover_display_colored(void) {
    return !drover_failed() && drover_plugin_display_colored();
}
