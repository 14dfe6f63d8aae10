#include "tools/pack/files/cache.h"

#include "kernel/base/hash.h"
#include "tools/os/clock.h"
#include "tools/os/environment.h"
#include "tools/os/file_changes.h"
#include "tools/os/process.h"
#include "tools/os/scratch.h"
#include "tools/pack/files/source.h"

enum { DAY_SECONDS = 24 * 60 * 60, KEPT_DAYS = 30 };

static bool is_older(const char *path, int days) {
    return file_info(path).written_at < calendar_seconds() - (int64_t)days * DAY_SECONDS;
}

static void remove_if_old(void *dir, const char *name) {
    const char *path = path_join(dir, name);
    static const char *const KINDS[] = {".asset", ".object", ".toolchain", ".module", ".lines"};
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (strstr(name, KINDS[i]) && is_older(path, KEPT_DAYS)) {
            file_remove(path);
        }
    }
}

// At most once a day, since it looks at every entry.
static void prune(const char *dir) {
    const char *marker = path_join(dir, "pruned");
    Error err;
    if (is_older(marker, 1) && directory_list(dir, remove_if_old, (void *)dir, &err)) {
        file_save(marker, BYTES_OF(""), &err);
    }
}

const char *cache_open(void) {
    Path root;
    Text text = TEXT_OVER(root.text);
    if (!environment_add_folder(&text, "XDG_CACHE_HOME", ".cache")) {
        return NULL;
    }
    const char *dir = heap_format("%s/cartty", root.text);
    directory_make(dir, true, &(Error){0});
    new_files_sweep(dir);
    prune(dir);
    return dir;
}

// An entry ends with a checksum that starts from its seal, so only the program that wrote it, and
// only for the same content, finds it whole.
CacheEntry cache_entry(const char *dir, const char *recipe, const char *extension,
                       uint64_t content) {
    FileInfo program = file_info(process_own_path(""));
    if (!dir || !content || program.kind != FILE_PLAIN) {
        return (CacheEntry){0};
    }
    return (CacheEntry){
        heap_format("%s/%016llx.%s", dir, (unsigned long long)key_of(recipe), extension),
        hash_bytes(&program.stamp, sizeof program.stamp, content)};
}

bool cache_recall(CacheEntry entry, Buffer *kept) {
    if (!entry.path || !source_peek(entry.path, kept) || kept->size < sizeof entry.seal) {
        return false;
    }
    kept->size -= sizeof entry.seal;
    if (get_u64(kept->data + kept->size) != hash_bytes(kept->data, kept->size, entry.seal)) {
        return false;
    }
    if (is_older(entry.path, 1)) {
        file_touch(entry.path);
    }
    return true;
}

// Not synced, since the checksum tells of a write that was cut short.
void cache_remember(CacheEntry entry, const Buffer *kept) {
    NewFile file;
    Error err;
    if (entry.path && new_file_open(&file, entry.path, &err)) {
        uint64_t checksum = hash_bytes(kept->data, kept->size, entry.seal);
        new_file_write(&file, kept->data, kept->size);
        new_file_write(&file, &checksum, sizeof checksum);
        scratch_commit(&file, &err);
    }
}
