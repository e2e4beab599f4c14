// A filter that speaks the canonical ABI and CBOR itself, with no C library.

typedef unsigned char byte;
typedef unsigned long size;
typedef struct {
    const void *data;
    size length;
} list;

/// `result<value, failure>`. A `result<bool, failure>` that failed has the same layout.
typedef struct {
    byte is_failure;
    list value_or_message;
    byte has_hint;
    list hint;
} result;

enum { PAGE = 65536, EMPTY_MAP = 0xA0, TEXT = 3, FOUR_BYTE_INTEGER = 0x1A };

#define EXPORT(name) __attribute__((export_name(name)))
#define FAILURE(text) \
    (answer = (result){.is_failure = 1, .value_or_message = {text, sizeof(text) - 1}}, &answer)

extern byte __heap_base; // NOLINT(bugprone-reserved-identifier): the linker names it.
static size used;
static result answer;

/// The host only ever allocates here, since its strings are UTF-8 already.
EXPORT("cabi_realloc") void *allocate(void *old, size old_length, size alignment, size length) {
    byte *start = &__heap_base + (used + alignment - 1) / alignment * alignment;
    used = start - &__heap_base + length;
    size pages = (size)(start + length) / PAGE + 1, present = __builtin_wasm_memory_size(0);
    if (old || old_length || (pages > present && __builtin_wasm_memory_grow(0, pages - present) == (size)-1))
        __builtin_trap();
    return start;
}

EXPORT("drover:plugin/filter@0.1.0#apply")
result *apply(byte *name, size name_length, byte *arguments, size arguments_length, byte *keywords,
              size keywords_length) {
    static byte number[5] = {FOUR_BYTE_INTEGER};
    (void)name, (void)name_length, (void)keywords_length;
    used = 0; // The next call may have this one's memory.
    // An array or a map of indefinite length has the low five bits set, and ends with 0xFF.
    size is_open = arguments[0] == 0x9F;
    int has_keywords = keywords[0] != EMPTY_MAP && (keywords[0] != 0xBF || keywords[1] != 0xFF);
    if (arguments[1] >> 5 != TEXT)
        return FAILURE("bare_length needs text");
    size minor = arguments[1] & 31, extra = minor < 24 ? 0 : 1 << (minor - 24), length = extra ? 0 : minor;
    for (size index = 0; index < extra; index++)
        length = length << 8 | arguments[2 + index];
    if (has_keywords || arguments_length != 2 + extra + length + is_open)
        return FAILURE("bare_length takes no arguments");
    for (int index = 0; index < 4; index++)
        number[4 - index] = length >> 8 * index;
    answer = (result){.value_or_message = {number, sizeof number}};
    return &answer;
}

EXPORT("drover:plugin/filter@0.1.0#test")
result *test(byte *name, size name_length, byte *arguments, size arguments_length, byte *keywords,
             size keywords_length) {
    (void)name, (void)name_length, (void)arguments, (void)arguments_length, (void)keywords,
        (void)keywords_length;
    used = 0;
    return FAILURE("this package has no tests");
}
