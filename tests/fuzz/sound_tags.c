// Fuzzes the reader of a recording's tags.
#include "tools/pack/import/sounds/sound_tags.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Strings tags = {0};
    sound_tags_read((Bytes){data, (uint32_t)size}, &tags);
    EACH(tag, &tags) {
        ENSURE(strlen(*tag) <= SOUND_TAG_MAX_BYTES);
    }
    heap_free_all();
    return 0;
}
