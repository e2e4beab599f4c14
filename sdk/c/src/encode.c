#include "cbor.h"
#include "internal.h"

/// A first pass, with no buffer, finds the length.
static void put(wire_value *out, const void *bytes, size_t length) {
    if (length > INT32_MAX - out->len) {
        drover__bad_value("a value is larger than 2 GiB");
        return;
    }
    if (out->ptr)
        memcpy(out->ptr + out->len, bytes, length);
    out->len += length;
}

static void put_big_endian(wire_value *out, uint64_t number, size_t length) {
    uint64_t swapped = __builtin_bswap64(number);
    put(out, (const char *)&swapped + sizeof swapped - length, length);
}

static void put_head(wire_value *out, uint8_t major, uint64_t argument) {
    if (argument < MINOR_ONE_BYTE) {
        put_big_endian(out, major << 5 | argument, 1);
        return;
    }
    unsigned doublings = (argument > UINT8_MAX) + (argument > UINT16_MAX) + (argument > UINT32_MAX);
    put_big_endian(out, major << 5 | (MINOR_ONE_BYTE + doublings), 1);
    put_big_endian(out, argument, 1U << doublings);
}

static void put_span(wire_value *out, uint8_t major, drover_span span) {
    put_head(out, major, span.length);
    put(out, span.data, span.length);
}

static void put_integer(wire_value *out, __int128_t number) {
    __uint128_t size = number < 0 ? ~number : number;
    if (size <= UINT64_MAX) {
        put_head(out, number < 0 ? MAJOR_NEGATIVE : MAJOR_POSITIVE, size);
        return;
    }
    put_head(out, MAJOR_TAG, number < 0 ? TAG_BIG_NEGATIVE : TAG_BIG_POSITIVE);
    put_head(out, MAJOR_BYTES, sizeof size);
    put_big_endian(out, size >> 64, sizeof(uint64_t));
    put_big_endian(out, size, sizeof(uint64_t));
}

static void put_float(wire_value *out, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    put_big_endian(out, MAJOR_SIMPLE << 5 | MINOR_EIGHT_BYTES, 1);
    put_big_endian(out, bits, sizeof bits);
}

static void put_value(wire_value *out, const drover_value *value, size_t depth);

static void put_container(wire_value *out, const drover_value *value, size_t depth) {
    if (value->is_lazy) {
        put_head(out, MAJOR_TAG, TAG_MAPPING);
        put_head(out, MAJOR_ARRAY, 2);
        put_head(out, MAJOR_POSITIVE, value->handle);
        put_span(out, MAJOR_TEXT, value->text);
        return;
    }
    bool is_map = value->kind == DROVER_MAP;
    put_head(out, is_map ? MAJOR_MAP : MAJOR_ARRAY, is_map ? value->count / 2 : value->count);
    if (value->count && depth == MAX_DEPTH)
        drover__bad_value(TOO_DEEP);
    for (size_t index = 0; index < value->count && !drover_failed(); index++)
        put_value(out, value->items[index], depth + 1);
}

static void put_value(wire_value *out, const drover_value *value, size_t depth) {
    switch (value->kind) {
    case DROVER_OMIT:
        put_head(out, MAJOR_TAG, TAG_OMIT);
        put_head(out, MAJOR_SIMPLE, MINOR_NULL);
        break;
    case DROVER_NULL:
        put_head(out, MAJOR_SIMPLE, MINOR_NULL);
        break;
    case DROVER_BOOL:
        put_head(out, MAJOR_SIMPLE, value->integer ? MINOR_TRUE : MINOR_FALSE);
        break;
    case DROVER_INT:
        put_integer(out, value->integer);
        break;
    case DROVER_FLOAT:
        put_float(out, value->real);
        break;
    case DROVER_TEXT:
    case DROVER_BYTES:
        put_span(out, value->kind == DROVER_TEXT ? MAJOR_TEXT : MAJOR_BYTES, value->text);
        break;
    case DROVER_TIME:
        put_head(out, MAJOR_TAG, value->text.length > strlen("0000-00-00") ? TAG_DATE_TIME : TAG_DATE);
        put_span(out, MAJOR_TEXT, value->text);
        break;
    case UNDEFINED_MARKER:
    case FAILED_MARKER:
        put_head(out, MAJOR_TAG, value->kind == UNDEFINED_MARKER ? TAG_UNDEFINED : TAG_FAILED);
        put_span(out, MAJOR_TEXT, value->text);
        break;
    default:
        put_container(out, value, depth);
    }
}

wire_value drover__encode(const drover_value *value) {
    wire_value measured = {0};
    if (drover_is_marker(value) || drover__is_usable(value))
        put_value(&measured, value, 0);
    if (drover_failed())
        return (wire_value){0};
    wire_value encoded = {drover_allocate(measured.len), 0};
    put_value(&encoded, value, 0);
    return encoded;
}
