// The arena is a list of blocks from `malloc`, so that a lasting block can join it later.

#include "internal.h"

typedef struct block {
    struct block *next;
    _Alignas(max_align_t) char contents[];
} block;

static block *arena;

void drover__crash(const char *reason) {
    drover_plugin_log_crashing(STRING(reason));
    __builtin_trap();
}

void *drover__resize(void *memory, size_t size) {
    void *resized = realloc(memory, size ? size : 1);
    if (!resized)
        drover__crash("it ran out of memory");
    return resized;
}

void *drover__allocate_lasting(size_t size) {
    block *made = drover__resize(NULL, size < SIZE_MAX - sizeof(block) ? sizeof(block) + size : SIZE_MAX);
    return memset(made->contents, 0, size);
}

void drover__discard(const void *lasting) {
    block *discarded = (block *)((const char *)lasting - offsetof(block, contents));
    discarded->next = arena;
    arena = discarded;
}

void *drover_allocate(size_t size) {
    void *memory = drover__allocate_lasting(size);
    drover__discard(memory);
    return memory;
}

char *drover__copy(const void *data, size_t length) {
    char *copy = drover_allocate(length < SIZE_MAX ? length + 1 : length);
    return length ? memcpy(copy, data, length) : copy;
}

void drover__free_arena(void) {
    while (arena) {
        block *next = arena->next;
        free(arena);
        arena = next;
    }
}
