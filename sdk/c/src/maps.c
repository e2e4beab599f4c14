#include "internal.h"

/// A key to look for, which takes no memory from the arena.
#define KEY(string) (&(drover_value){.kind = DROVER_TEXT, .text = drover_span_of(string)})

static bool is_key(const drover_value *key) {
    if (!drover__is_usable(key))
        return false;
    if (key->kind != DROVER_LIST && key->kind != DROVER_MAP)
        return true;
    drover__wrong_kind(key, "a scalar as a key");
    return false;
}

static bool can_change(const drover_value *map, const drover_value *key) {
    if (!drover__expect(map, DROVER_MAP) || !is_key(key))
        return false;
    if (map->is_lazy)
        drover__bad_value(JOIN("a ", map->text.data, " can't be changed"));
    return !map->is_lazy;
}

drover_value *drover_map(void) {
    return drover__new(DROVER_MAP);
}

drover_value *drover__map_of(const drover__field *fields, size_t count) {
    drover_value *map = drover_map();
    for (size_t index = 0; index < count; index++)
        drover_set(map, fields[index].key, fields[index].value);
    return map;
}

drover_value *drover_keys(const drover_value *map) {
    if (!drover__expect(map, DROVER_MAP) || (map->is_lazy && drover_failed()))
        return drover_list();
    if (map->is_lazy) {
        wire_value keys;
        drover_plugin_mappings_keys(map->handle, &keys);
        return drover__take_value(keys);
    }
    drover_value *keys = drover_list();
    for (size_t position = 0; position < map->count; position += 2)
        drover__push(keys, map->items[position]);
    return keys;
}

drover_value *drover_find_entry(const drover_value *map, const drover_value *key) {
    if (!drover__expect(map, DROVER_MAP) || !is_key(key))
        return NULL;
    if (map->is_lazy) {
        wire_value encoded = drover__encode(key);
        wire_value found;
        bool is_there = !drover_failed() && drover_plugin_mappings_get(map->handle, &encoded, &found);
        return is_there ? drover__take_value(found) : NULL;
    }
    size_t position = drover__position(map, key);
    return position < map->count ? map->items[position + 1] : NULL;
}

static drover_value *missing(const drover_value *key) {
    bool is_text = key && key->kind == DROVER_TEXT;
    drover__bad_value(is_text ? JOIN("the map has no key '", key->text.data, "'")
                              : "the map has no such key");
    return drover_null();
}

drover_value *drover_get_entry(const drover_value *map, const drover_value *key) {
    drover_value *found = drover_find_entry(map, key);
    return found ? found : missing(key);
}

void drover_set_entry(drover_value *map, drover_value *key, drover_value *value) {
    drover_value *adopted = can_change(map, key) ? drover__adopt(map, value) : NULL;
    if (!adopted)
        return;
    size_t position = drover__position(map, key);
    if (position < map->count) {
        drover__let_go(map, map->items[position + 1]);
        map->items[position + 1] = adopted;
    } else {
        drover__push(map, drover__adopt(map, key));
        drover__push(map, adopted);
    }
}

bool drover_remove_entry(drover_value *map, const drover_value *key) {
    if (!can_change(map, key))
        return false;
    size_t position = drover__position(map, key);
    if (position == map->count)
        return false;
    drover_value **entry = map->items + position;
    drover__let_go(map, entry[0]);
    drover__let_go(map, entry[1]);
    map->count -= 2;
    memmove(entry, entry + 2, (map->count - position) * sizeof(drover_value *));
    drover__clear_index(map);
    return true;
}

drover_value *drover_find(const drover_value *map, const char *key) {
    // The host would refuse a key that isn't UTF-8.
    bool is_lazy = drover__expect(map, DROVER_MAP) && map->is_lazy;
    return drover_find_entry(map, is_lazy ? drover_string(key) : KEY(key));
}

drover_value *drover_get(const drover_value *map, const char *key) {
    drover_value *found = drover_find(map, key);
    return found ? found : missing(KEY(key));
}

void drover_set(drover_value *map, const char *key, drover_value *value) {
    drover_set_entry(map, drover_string(key), value);
}

bool drover_remove(drover_value *map, const char *key) {
    return drover_remove_entry(map, KEY(key));
}
