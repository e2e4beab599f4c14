// Values that outlive a call. Each is a tree that owns all its parts, since it copies what is put in it.

#include "internal.h"

void *drover__allocate_for(const drover_value *owner, size_t size) {
    return owner->lifetime == IN_ARENA ? drover_allocate(size) : drover__allocate_lasting(size);
}

void drover__discard_for(const drover_value *owner, const void *memory) {
    if (memory && owner->lifetime != IN_ARENA)
        drover__discard(memory);
}

static bool is_container(const drover_value *value) {
    return value->kind == DROVER_LIST || value->kind == DROVER_MAP;
}

static bool has_text(const drover_value *value) {
    return value->kind == DROVER_TEXT || value->kind == DROVER_BYTES || value->kind == DROVER_TIME ||
           drover_is_marker(value);
}

static void move_to_arena(drover_value *value) {
    if (is_container(value)) {
        for (size_t index = 0; index < value->count; index++)
            move_to_arena(value->items[index]);
        drover__discard_for(value, value->items);
        drover__discard_for(value, value->index);
    } else if (has_text(value)) {
        drover__discard(value->text.data);
    }
    value->lifetime = IN_ARENA;
    drover__discard(value);
}

/// A handle lasts only for the call.
static const drover_value *work_out(const drover_value *lazy) {
    drover_value *map = drover_map();
    drover_value *keys = drover_keys(lazy);
    for (size_t index = 0; index < keys->count; index++)
        drover_set_entry(map, keys->items[index], drover_get_entry(lazy, keys->items[index]));
    return map;
}

/// NULL if it nests too deeply.
static drover_value *copy(const drover_value *value, size_t depth) {
    if (depth > MAX_DEPTH) {
        drover__bad_value(TOO_DEEP);
        return NULL;
    }
    if (value->is_lazy)
        value = work_out(value);
    drover_value *kept = drover__allocate_lasting(sizeof *kept);
    kept->kind = value->kind;
    kept->lifetime = INSIDE_KEPT;
    if (has_text(value)) {
        char *text = drover__allocate_lasting(value->text.length + 1);
        kept->text = (drover_span){memcpy(text, value->text.data, value->text.length), value->text.length};
    } else if (!is_container(value)) {
        // It spans a float too.
        kept->integer = value->integer;
    }
    for (size_t index = 0; is_container(value) && index < value->count; index++) {
        drover_value *item = copy(value->items[index], depth + 1);
        if (!item) {
            move_to_arena(kept);
            return NULL;
        }
        drover__push(kept, item);
    }
    return kept;
}

drover_value *drover__adopt(const drover_value *container, drover_value *item) {
    if (!drover_is_marker(item) && !drover__is_usable(item))
        return NULL;
    return container->lifetime == IN_ARENA ? item : copy(item, 0);
}

void drover__let_go(const drover_value *container, drover_value *item) {
    if (container->lifetime != IN_ARENA)
        move_to_arena(item);
}

drover_value *drover_keep(const drover_value *value) {
    drover_value *kept = drover_is_marker(value) || drover__is_usable(value) ? copy(value, 0) : NULL;
    if (!kept)
        kept = drover__allocate_lasting(sizeof *kept);
    kept->lifetime = KEPT;
    return kept;
}

void drover_release(drover_value *kept) {
    if (kept && kept->lifetime == KEPT)
        move_to_arena(kept);
    else
        drover__bad_value("only what drover_keep returned can be released, and only once");
}
