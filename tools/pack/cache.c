#include "tools/pack/cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "kernel/base/hash.h"
#include "tools/pack/formats.h"
#include "tools/pack/parcel.h"
#include "tools/pack/progress.h"
#include "tools/player/environment.h"
#include "tools/player/files.h"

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
        if (strstr(entry->d_name, ".asset") && is_older(path, KEPT_DAYS)) {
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

// One entry for each file and way of cutting it, which a change to the file replaces.
static const char *entry_path(const char *dir, const PackedAsset *asset) {
    const AssetConfig *c = &asset->config;
    const char *recipe =
        heap_format("%s %s %d %d %d %d %u %d", path_absolute(asset->path),
                    asset->tiled_project ? path_absolute(asset->tiled_project) : "", c->cut.frame.x,
                    c->cut.frame.y, c->cut.margin, c->cut.spacing, c->millibeats, c->font_size);
    return heap_format("%s/%016llx.asset", dir, (unsigned long long)key_of(recipe));
}

// An entry ends with a checksum that starts from this, so only the program that wrote it, and
// only for the same content, finds it whole.
static uint64_t seal_for(const PackedAsset *asset) {
    struct stat program;
    uint64_t content = source_hash(asset->path);
    if (!content || stat("/proc/self/exe", &program) != 0) {
        return 0;
    }
    const int64_t facts[] = {program.st_size, program.st_mtim.tv_sec, program.st_mtim.tv_nsec};
    return hash_bytes(facts, sizeof facts, content);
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

static bool recall(const char *path, uint64_t seal, Buffer *parcel) {
    if (!source_peek(path, parcel) || parcel->size < sizeof seal) {
        return false;
    }
    parcel->size -= sizeof seal;
    if (get_u64(parcel->data + parcel->size) != hash_bytes(parcel->data, parcel->size, seal) ||
        !inputs_are_unchanged(buffer_bytes(parcel))) {
        return false;
    }
    if (is_older(path, 1)) {
        utimensat(AT_FDCWD, path, NULL, 0);
    }
    return true;
}

// Not synced, since the checksum tells of a write that was cut short.
static void remember(const char *path, uint64_t seal, const Buffer *parcel) {
    char *temporary = heap_format("%s.XXXXXX", path);
    int fd = mkostemp(temporary, O_CLOEXEC);
    if (fd < 0) {
        return;
    }
    uint64_t checksum = hash_bytes(parcel->data, parcel->size, seal);
    bool ok =
        write_all(fd, parcel->data, parcel->size) && write_all(fd, &checksum, sizeof checksum);
    if (close(fd) != 0 || !ok || rename(temporary, path) != 0) {
        unlink(temporary);
    }
}

// After a failure the parcel has only the inputs.
static bool convert(const PackedAsset *asset, Buffer *parcel) {
    PackedAsset made = *asset;
    progress_converting(asset->path);
    source_record(&made.inputs);
    bool ok = asset->format->import(&made, NULL);
    source_record(NULL);
    *parcel = parcel_wrap(ok ? &made : &(PackedAsset){.inputs = made.inputs});
    return ok;
}

bool cache_import(const char *dir, PackedAsset *asset) {
    HeapMark mark = heap_mark();
    uint64_t seal = dir ? seal_for(asset) : 0;
    const char *path = seal ? entry_path(dir, asset) : NULL;
    Buffer parcel = {0};
    bool ok = path && recall(path, seal, &parcel);
    if (!ok) {
        int warnings = report_warning_count();
        ok = convert(asset, &parcel);
        // What warns is not kept, so that it warns every time.
        if (ok && path && report_warning_count() == warnings) {
            remember(path, seal, &parcel);
        }
    }
    heap_free_since(mark, parcel.data);
    parcel_unwrap(buffer_bytes(&parcel), asset);
    heap_free(parcel.data);
    return ok;
}
