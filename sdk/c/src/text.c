#include "internal.h"
#include <stdio.h>

drover_span drover_span_of(const char *string) {
    if (string)
        return (drover_span){string, strlen(string)};
    drover__bad_value("expected a string, not a NULL pointer");
    return NO_BYTES;
}

bool drover_span_equals(drover_span left, drover_span right) {
    return left.length == right.length &&
           (left.length == 0 || memcmp(left.data, right.data, left.length) == 0);
}

char *drover__join(drover_strings parts, const char *separator) {
    size_t size = 1;
    for (size_t index = 0; index < parts.count; index++)
        size += strlen(parts.items[index]) + strlen(separator);
    char *joined = drover_allocate(size);
    char *end = joined;
    for (size_t index = 0; index < parts.count; index++)
        end = stpcpy(stpcpy(end, index ? separator : ""), parts.items[index]);
    return joined;
}

const char *drover__decimal(uint32_t number) {
    char *digit = (char *)drover_allocate(sizeof "4294967295") + strlen("4294967295");
    do {
        *--digit = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    return digit;
}

/// The length of the character at `start`, or 0 where that isn't UTF-8.
static size_t character_length(drover_span text, size_t start) {
    static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const uint8_t *bytes = (const uint8_t *)text.data + start;
    if (bytes[0] < 0x80)
        return 1;
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8 || length > text.length - start)
        return 0;
    uint32_t code = bytes[0] & (0x7F >> length);
    for (size_t index = 1; index < length; index++) {
        if ((bytes[index] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[index] & 0x3F);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < smallest[length] || code > 0x10FFFF || is_surrogate ? 0 : length;
}

bool drover__is_utf8(drover_span text) {
    for (size_t start = 0; start < text.length;) {
        size_t length = character_length(text, start);
        if (length == 0)
            return false;
        start += length;
    }
    return true;
}

/// Where `mended` is NULL it only measures.
static size_t mend_into(char *mended, drover_span text, bool keeps_nul) {
    size_t size = 0;
    for (size_t start = 0; start < text.length;) {
        size_t length = text.data[start] || keeps_nul ? character_length(text, start) : 0;
        drover_span character = length ? (drover_span){text.data + start, length} : drover_span_of("\uFFFD");
        if (mended)
            memcpy(mended + size, character.data, character.length);
        size += character.length;
        start += length ? length : 1;
    }
    return size;
}

drover_span drover__mend(drover_span text, bool keeps_nul) {
    char *mended = drover_allocate(mend_into(NULL, text, keeps_nul) + 1);
    return (drover_span){mended, mend_into(mended, text, keeps_nul)};
}

drover_span drover__format(const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length < 0) {
        drover__bad_value(JOIN("can't format \"", format, "\""));
        return (drover_span){drover_allocate(1), 0};
    }
    char *text = drover_allocate((size_t)length + 1);
    return (drover_span){text, vsnprintf(text, (size_t)length + 1, format, arguments)};
}

char *drover_format(const char *format, ...) {
    drover_span text;
    FORMAT(text, format);
    return (char *)text.data;
}
