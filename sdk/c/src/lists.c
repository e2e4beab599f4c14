#include "internal.h"

drover_value *drover_list(void) {
    return drover__new(DROVER_LIST);
}

drover_value *drover__list_of(drover_value *const *items, size_t count) {
    drover_value *list = drover_list();
    for (size_t index = 0; index < count; index++)
        drover_append(list, items[index]);
    return list;
}

void drover__push(drover_value *container, drover_value *item) {
    if (container->count == container->capacity) {
        container->capacity = container->capacity ? container->capacity * 2 : 4;
        drover_value **items = drover__allocate_for(container, container->capacity * sizeof(drover_value *));
        if (container->items)
            memcpy(items, container->items, container->count * sizeof(drover_value *));
        drover__discard_for(container, container->items);
        container->items = items;
    }
    container->items[container->count++] = item;
}

void drover_append(drover_value *list, drover_value *item) {
    if (!drover__expect(list, DROVER_LIST))
        return;
    drover_value *adopted = drover__adopt(list, item);
    if (adopted)
        drover__push(list, adopted);
}

drover_value *drover_at(const drover_value *list, size_t index) {
    if (!drover__expect(list, DROVER_LIST))
        return drover_null();
    if (index < list->count)
        return list->items[index];
    drover__bad_value(
        JOIN("a list of ", drover__decimal(list->count), " has no item ", drover__decimal(index)));
    return drover_null();
}

size_t drover_length(const drover_value *container) {
    if (!drover__is_usable(container))
        return 0;
    if (container->kind == DROVER_LIST)
        return container->count;
    if (container->kind == DROVER_MAP)
        return container->is_lazy ? drover_keys(container)->count : container->count / 2;
    drover__wrong_kind(container, "a list or a map");
    return 0;
}
