#include "tools/pack/assets/source_hashes.h"

#include <stdlib.h>

#include "tools/os/file_changes.h"
#include "tools/pack/files/source.h"

typedef struct {
    const char *assets_dir; // Within the game's real path, and with a slash at its end.
    Table seen;
    LIST(uint64_t) hashes;
} Sources;

static bool is_text(const char *path) {
    uint8_t start[4 * KIB];
    return !memchr(start, '\0', source_peek_start(path, start, sizeof start));
}

static void add(Sources *sources, const char *path) {
    if (!path || !strncmp(path_real(path), sources->assets_dir, strlen(sources->assets_dir)) ||
        is_text(path)) {
        return;
    }
    uint64_t hash = file_hash(path, SOURCE_MAX_BYTES);
    if (hash && table_add(&sources->seen, hash)) {
        *LIST_ADD(&sources->hashes) = hash;
    }
}

static int by_value(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

Buffer source_hashes(const Config *config, const Assets *assets) {
    Sources sources = {.assets_dir = path_join(path_real(config->dir), "assets/")};
    add(&sources, config->palette);
    EACH(asset, &assets->list) {
        if (asset->type && asset->inputs.count == 0) {
            add(&sources, asset->path);
        }
        EACH(input, &asset->inputs) {
            add(&sources, input->path);
        }
    }
    if (sources.hashes.count > 0) {
        qsort(sources.hashes.items, sources.hashes.count, sizeof(uint64_t), by_value);
    }
    return sources.hashes.storage;
}
