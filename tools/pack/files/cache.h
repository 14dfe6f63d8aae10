// tools/pack/files/cache.h: keeps what importers and the compiler make, so that only what has
// changed is made again. Entries lie in $XDG_CACHE_HOME/cartty, and any trouble with them only
// costs time.
#ifndef TOOLS_PACK_FILES_CACHE_H
#define TOOLS_PACK_FILES_CACHE_H

#include "tools/pack/base/heap.h"

// The folder, which it makes and rids of old entries and of what killed packs left half written.
// NULL when there is none to be had.
const char *cache_open(void);

// The entry for a way of making something from a file's present content.
typedef struct {
    const char *path; // NULL when there is to be none.
    uint64_t seal;
} CacheEntry;

// `dir` may be NULL. `content` is a hash of all that matters besides the recipe, or zero.
CacheEntry cache_entry(const char *dir, const char *recipe, const char *extension,
                       uint64_t content);
bool cache_recall(CacheEntry entry, Buffer *kept);
void cache_remember(CacheEntry entry, const Buffer *kept);

#endif
