// Finds keys. A large map gets a hash table on its first search, which later searches bring up to date.

#include "internal.h"

/// In keys and values.
enum { SMALL_MAP = 32 };

struct key_index {
    /// A power of two.
    size_t size;
    /// How many of the map's items it covers.
    size_t covered;
    /// The position of an entry's value, or 0.
    size_t slots[];
};

/// As in Python, true, 1 and 1.0 are one key.
static bool as_whole_number(const drover_value *key, __int128_t *number) {
    if (key->kind == DROVER_FLOAT && key->real > -0x1p63 && key->real < 0x1p63) {
        *number = (int64_t)key->real;
        return (double)(int64_t)key->real == key->real;
    }
    *number = key->integer;
    return key->kind == DROVER_BOOL || key->kind == DROVER_INT;
}

/// Gives the kind and the bytes that tell a key from any other. They may be in `number`.
static uint8_t identify(const drover_value *key, __int128_t *number, drover_span *bytes) {
    if (as_whole_number(key, number)) {
        *bytes = (drover_span){(const char *)number, sizeof *number};
        return DROVER_INT;
    }
    *bytes =
        key->kind == DROVER_FLOAT ? (drover_span){(const char *)&key->real, sizeof key->real} : key->text;
    return key->kind;
}

static bool is_same(const drover_value *left, const drover_value *right) {
    __int128_t numbers[2];
    drover_span bytes[2];
    return identify(left, &numbers[0], &bytes[0]) == identify(right, &numbers[1], &bytes[1]) &&
           drover_span_equals(bytes[0], bytes[1]);
}

/// FNV-1a.
static uint32_t hash(const drover_value *key) {
    __int128_t number;
    drover_span bytes;
    identify(key, &number, &bytes);
    uint32_t sum = 2166136261U;
    for (size_t index = 0; index < bytes.length; index++)
        sum = (sum ^ (uint8_t)bytes.data[index]) * 16777619U;
    return sum;
}

/// The key's slot, or the empty one that it would take.
static size_t *slot_for(const drover_value *map, const drover_value *key) {
    for (size_t probe = hash(key);; probe++) {
        size_t *slot = &map->index->slots[probe & (map->index->size - 1)];
        if (!*slot || is_same(map->items[*slot - 1], key))
            return slot;
    }
}

void drover__clear_index(drover_value *map) {
    if (!map->index)
        return;
    map->index->covered = 0;
    memset(map->index->slots, 0, map->index->size * sizeof(size_t));
}

/// With a slot for each key and each value that the map has room for, the table is at most half full.
static void update_index(drover_value *map) {
    if (!map->index || map->index->size < map->capacity) {
        drover__discard_for(map, map->index);
        map->index = drover__allocate_for(map, sizeof *map->index + map->capacity * sizeof(size_t));
        map->index->size = map->capacity;
    }
    for (; map->index->covered < map->count; map->index->covered += 2)
        *slot_for(map, map->items[map->index->covered]) = map->index->covered + 1;
}

size_t drover__position(const drover_value *map, const drover_value *key) {
    if (map->count > SMALL_MAP) {
        update_index((drover_value *)map);
        size_t slot = *slot_for(map, key);
        return slot ? slot - 1 : map->count;
    }
    size_t position = 0;
    while (position < map->count && !is_same(map->items[position], key))
        position += 2;
    return position;
}
