#include <drover.h>

/// IEEE 802.3's, with its bits reversed.
static const uint32_t POLYNOMIAL = 0xEDB88320;

static uint32_t checksum(drover_span bytes) {
    uint32_t remainder = UINT32_MAX;
    for (size_t index = 0; index < bytes.length; index++) {
        remainder ^= (uint8_t)bytes.data[index];
        for (int bit = 0; bit < 8; bit++)
            remainder = remainder >> 1 ^ (remainder & 1 ? POLYNOMIAL : 0);
    }
    return ~remainder;
}

static drover_value *crc32(drover_value *data) {
    return drover_int(checksum(drover_as_bytes(data)));
}

static drover_value *shard(drover_value *name, drover_value *count) {
    int64_t buckets = drover_as_int(count);
    if (buckets < 1)
        return drover_fail("count must be at least 1");
    return drover_int(checksum(drover_as_bytes(name)) % buckets);
}

DROVER_FILTER("crc32", crc32, DROVER_REQUIRED("data"));
DROVER_FILTER("shard", shard, DROVER_REQUIRED("name"), DROVER_REQUIRED("count"));
