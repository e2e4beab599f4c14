#include "cbor.h"
#include "internal.h"

static drover_value *decode(drover_span *input);

/// The host makes only good values, so this is a defect of its own or of the SDK's.
static void require(bool condition) {
    if (!condition)
        drover__crash("the SDK can't read a value that drover sent");
}

static drover_span advance(drover_span *input, uint64_t length) {
    require(length <= input->length);
    drover_span passed = {input->data, length};
    *input = (drover_span){input->data + length, input->length - length};
    return passed;
}

static __uint128_t big_endian(drover_span bytes) {
    require(bytes.length <= sizeof(__uint128_t));
    __uint128_t number = 0;
    for (size_t index = 0; index < bytes.length; index++)
        number = number << 8 | (uint8_t)bytes.data[index];
    return number;
}

static double half_float(uint32_t bits) {
    uint32_t exponent = bits >> 10 & 31;
    uint32_t fraction = bits & 1023;
    double size = exponent ? (fraction + 1024) * 0x1p-25 * (1U << exponent) : fraction * 0x1p-24;
    if (exponent == 31)
        size = fraction ? __builtin_nan("") : __builtin_inf();
    return bits >> 15 ? -size : size;
}

static drover_value *simple(uint8_t minor, uint64_t bits) {
    union {
        uint64_t bits;
        float narrow;
        double wide;
    } number = {bits};
    switch (minor) {
    case MINOR_TWO_BYTES:
        return drover_float(half_float(bits));
    case MINOR_FOUR_BYTES:
        return drover_float(number.narrow);
    case MINOR_EIGHT_BYTES:
        return drover_float(number.wide);
    case MINOR_NULL:
        return drover_null();
    default:
        require(minor == MINOR_FALSE || minor == MINOR_TRUE);
        return drover_bool(minor == MINOR_TRUE);
    }
}

static bool passes_break(drover_span *input) {
    bool is_break = input->length && (uint8_t)input->data[0] == BREAK_BYTE;
    advance(input, is_break);
    return is_break;
}

static drover_value *container(drover_span *input, drover_kind kind, uint8_t minor, uint64_t count) {
    drover_value *made = drover__new(kind);
    while (minor == MINOR_INDEFINITE ? !passes_break(input) : count-- > 0) {
        drover_value *first = decode(input);
        drover__push(made, first);
        if (kind == DROVER_MAP) {
            drover_value *value = decode(input);
            value->name = first->kind == DROVER_TEXT ? first->text.data : NULL;
            drover__push(made, value);
        }
    }
    return made;
}

static drover_value *tagged(uint64_t tag, drover_value *content) {
    if (tag == TAG_OMIT)
        return drover_omit();
    if (tag == TAG_BIG_POSITIVE || tag == TAG_BIG_NEGATIVE) {
        require(content->kind == DROVER_BYTES);
        if (content->text.length > sizeof(__int128_t) || big_endian(content->text) >> 127)
            drover__crash("the C SDK can't hold an integer of over 128 bits");
        __int128_t size = (__int128_t)big_endian(content->text);
        return drover_int128(tag == TAG_BIG_NEGATIVE ? ~size : size);
    }
    if (tag == TAG_MAPPING) {
        require(content->kind == DROVER_LIST && content->count == 2);
        drover_value *map = drover__new_text(DROVER_MAP, content->items[1]->text);
        map->is_lazy = true;
        map->handle = (uint32_t)content->items[0]->integer;
        return map;
    }
    bool is_time = tag == TAG_DATE || tag == TAG_DATE_TIME;
    require(content->kind == DROVER_TEXT && (is_time || tag == TAG_UNDEFINED || tag == TAG_FAILED));
    content->kind = is_time ? DROVER_TIME : tag == TAG_UNDEFINED ? UNDEFINED_MARKER : FAILED_MARKER;
    return content;
}

static drover_value *decode(drover_span *input) {
    uint8_t first = advance(input, 1).data[0];
    uint8_t minor = first & 31;
    uint64_t argument = minor;
    if (minor >= MINOR_ONE_BYTE && minor <= MINOR_EIGHT_BYTES)
        argument = big_endian(advance(input, 1U << (minor - MINOR_ONE_BYTE)));
    switch (first >> 5) {
    case MAJOR_POSITIVE:
        return drover_int128(argument);
    case MAJOR_NEGATIVE:
        return drover_int128(~(__int128_t)argument);
    case MAJOR_BYTES:
        return drover__new_text(DROVER_BYTES, advance(input, argument));
    case MAJOR_TEXT:
        return drover__new_text(DROVER_TEXT, advance(input, argument));
    case MAJOR_ARRAY:
        return container(input, DROVER_LIST, minor, argument);
    case MAJOR_MAP:
        return container(input, DROVER_MAP, minor, argument);
    case MAJOR_TAG:
        return tagged(argument, decode(input));
    default:
        return simple(minor, argument);
    }
}

drover_value *drover__take_value(wire_value encoded) {
    drover_value *value = decode(&(drover_span){(const char *)encoded.ptr, encoded.len});
    FREE_LIST(encoded);
    return value;
}
