// The parts of CBOR that wit/types.wit uses.
#pragma once

/// The top three bits of an item's first byte.
enum {
    MAJOR_POSITIVE,
    MAJOR_NEGATIVE,
    MAJOR_BYTES,
    MAJOR_TEXT,
    MAJOR_ARRAY,
    MAJOR_MAP,
    MAJOR_TAG,
    MAJOR_SIMPLE
};

/// The other five.
enum {
    MINOR_FALSE = 20,
    MINOR_TRUE,
    MINOR_NULL,
    MINOR_ONE_BYTE = 24,
    MINOR_TWO_BYTES,
    MINOR_FOUR_BYTES,
    MINOR_EIGHT_BYTES,
    MINOR_INDEFINITE = 31,
};

enum { BREAK_BYTE = 0xFF };

enum {
    TAG_DATE_TIME = 0,
    TAG_BIG_POSITIVE = 2,
    TAG_BIG_NEGATIVE = 3,
    TAG_DATE = 1004,
    TAG_UNDEFINED = 41001,
    TAG_FAILED = 41002,
    TAG_OMIT = 41003,
    TAG_MAPPING = 41004,
};
