#include "tools/pack/files/cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "kernel/base/hash.h"
#include "tools/os/environment.h"
#include "tools/os/new_file.h"
#include "tools/os/posix/descriptor.h"
#include "tools/pack/assets/file_types.h"
#include "tools/pack/assets/flat_asset.h"
#include "tools/pack/files/progress.h"

enum { DAY_SECONDS = 24 * 60 * 60, KEPT_DAYS = 30 };

static bool is_older(const char *path, int days) {
    struct stat status;
    return stat(path, &status) != 0 || status.st_mtime < time(NULL) - (time_t)days * DAY_SECONDS;
}

// At most once a day, since it takes as long as the cache is large.
static void prune(const char *dir) {
    const char *marker = path_join(dir, "pruned");
    DIR *entries = is_older(marker, 1) ? opendir(dir) : NULL;
    if (!entries) {
        return;
    }
    for (const struct dirent *entry = NULL; (entry = readdir(entries));) {
        const char *path = path_join(dir, entry->d_name);
        if ((strstr(entry->d_name, ".asset") || strstr(entry->d_name, ".object")) &&
            is_older(path, KEPT_DAYS)) {
            unlink(path);
        }
    }
    closedir(entries);
    Error err;
    file_save(marker, BYTES_OF(""), &err);
}

const char *cache_open(void) {
    char root[PATH_MAX];
    Text text = TEXT_OVER(root);
    if (!environment_add_folder(&text, "XDG_CACHE_HOME", ".cache")) {
        return NULL;
    }
    const char *dir = path_join(root, "cartty");
    mkdir(root, 0700);
    mkdir(dir, 0700);
    prune(dir);
    return dir;
}

// An entry ends with a checksum that starts from its seal, so only the program that wrote it, and
// only for the same content, finds it whole.
CacheEntry cache_entry(const char *dir, const char *recipe, const char *extension,
                       uint64_t content) {
    struct stat program;
    if (!dir || !content || stat("/proc/self/exe", &program) != 0) {
        return (CacheEntry){0};
    }
    const int64_t facts[] = {program.st_size, program.st_mtim.tv_sec, program.st_mtim.tv_nsec};
    return (CacheEntry){
        heap_format("%s/%016llx.%s", dir, (unsigned long long)key_of(recipe), extension),
        hash_bytes(facts, sizeof facts, content)};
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
        utimensat(AT_FDCWD, entry.path, NULL, 0);
    }
    return true;
}

// Not synced, since the checksum tells of a write that was cut short.
void cache_remember(CacheEntry entry, const Buffer *kept) {
    char *temporary = entry.path ? heap_format("%s.XXXXXX", entry.path) : NULL;
    int fd = temporary ? mkostemp(temporary, O_CLOEXEC) : -1;
    if (fd < 0) {
        return;
    }
    uint64_t checksum = hash_bytes(kept->data, kept->size, entry.seal);
    bool ok = write_all(fd, kept->data, kept->size) && write_all(fd, &checksum, sizeof checksum);
    if (close(fd) != 0 || !ok || rename(temporary, entry.path) != 0) {
        unlink(temporary);
    }
}

// One for each file and way of cutting it, which a change to the file replaces.
static CacheEntry entry_for(const char *dir, const PackedAsset *asset) {
    const AssetConfig *c = &asset->config;
    const char *recipe =
        heap_format("%s %s %d %d %d %d %u %d", path_absolute(asset->path),
                    asset->tiled_project ? path_absolute(asset->tiled_project) : "", c->cut.frame.x,
                    c->cut.frame.y, c->cut.margin, c->cut.spacing, c->millibeats, c->font_size);
    return cache_entry(dir, recipe, "asset", dir ? source_hash(asset->path) : 0);
}

static bool inputs_are_unchanged(Bytes parcel) {
    Inputs inputs = parcel_inputs(parcel);
    EACH(input, &inputs) {
        if (source_hash(input->path) != input->hash) {
            return false;
        }
    }
    return true;
}

// After a failure the parcel has only the inputs.
static bool convert(const PackedAsset *asset, Buffer *parcel) {
    PackedAsset made = *asset;
    progress_converting(asset->path);
    source_note(asset->path); // Some libraries open it themselves.
    source_record(&made.inputs);
    bool ok = asset->format->import(&made, NULL);
    source_record(NULL);
    *parcel = parcel_wrap(ok ? &made : &(PackedAsset){.inputs = made.inputs});
    return ok;
}

bool cache_import(const char *dir, PackedAsset *asset) {
    HeapMark mark = heap_mark();
    CacheEntry entry = entry_for(dir, asset);
    Buffer parcel = {0};
    bool ok = cache_recall(entry, &parcel) && inputs_are_unchanged(buffer_bytes(&parcel));
    if (!ok) {
        int warnings = report_warning_count();
        ok = convert(asset, &parcel);
        // What warns is not kept, so that it warns every time.
        if (ok && report_warning_count() == warnings) {
            cache_remember(entry, &parcel);
        }
    }
    heap_free_since(mark, parcel.data);
    parcel_unwrap(buffer_bytes(&parcel), asset);
    heap_free(parcel.data);
    return ok;
}
