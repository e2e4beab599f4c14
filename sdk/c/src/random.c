#include "internal.h"

enum { MOST_IN_ONE_CALL = 1 << 20 };

void drover_random(void *buffer, size_t size) {
    memset(buffer, 0, size);
    for (size_t filled = 0; filled < size && !drover_failed();) {
        plugin_list_u8_t bytes;
        drover_plugin_random_bytes(size - filled < MOST_IN_ONE_CALL ? size - filled : MOST_IN_ONE_CALL,
                                   &bytes);
        memcpy((char *)buffer + filled, bytes.ptr, bytes.len);
        filled += bytes.len;
        FREE_LIST(bytes);
    }
}
