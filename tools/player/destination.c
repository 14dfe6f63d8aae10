#include "tools/player/destination.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kernel/travel/envelope.h"
#include "tools/player/block.h"
#include "tools/player/files.h"
#include "tools/player/folder.h"
#include "tools/player/inside.h"

static const char *const KIND_NAMES[] = {
    [RESULT_CART] = "a cart",
    [RESULT_PNG] = "a PNG",
    [RESULT_GIF] = "a GIF",
    [RESULT_WAV] = "a WAV",
    [RESULT_STATE] = "a state",
    [RESULT_REPLAY] = "a replay",
    [RESULT_TRACE] = "a trace",
    [RESULT_PAGE] = "an exported page",
    [RESULT_PROGRAM] = "an exported game",
    [RESULT_DATA] = "this data",
};

static bool has_at(Bytes file, uint32_t offset, const char *mark) {
    return range_fits(offset, strlen(mark), file.size) &&
           memcmp(file.data + offset, mark, strlen(mark)) == 0;
}

static bool is_of_kind(Bytes file, ResultKind kind) {
    static const char IN_PAGE[] = "<script id=\"cart\" type=\"application/octet-stream\"";
    switch (kind) {
    case RESULT_CART: return has_at(file, 0, CART_MAGIC);
    case RESULT_PNG: return has_at(file, 0, "\x89PNG");
    case RESULT_GIF: return has_at(file, 0, "GIF8");
    case RESULT_WAV: return has_at(file, 0, "RIFF") && has_at(file, 8, "WAVE");
    case RESULT_STATE: return envelope_is_of(STORED_STATE, file);
    case RESULT_REPLAY: return envelope_is_of(STORED_REPLAY, file);
    case RESULT_TRACE: return has_at(file, 0, "{\"traceEvents\"");
    case RESULT_PAGE:
        return has_at(file, 0, "<!DOCTYPE html>") &&
               memmem(file.data, file.size, IN_PAGE, strlen(IN_PAGE));
    case RESULT_PROGRAM: return inside_find(file, &(Bytes){0});
    default: return false;
    }
}

static bool may_replace(const char *path, ResultKind kind, Error *err) {
    enum { HEAD_BYTES = 16 };
    Arena *arena = block_arena();
    size_t mark = arena->used;
    uint8_t head[HEAD_BYTES];
    Bytes file = {0};
    // An hour of sound is more than can be loaded.
    bool is_whole = kind == RESULT_PAGE || kind == RESULT_PROGRAM;
    bool is_read = is_whole ? file_load(path, arena, &file, err)
                            : file_read_start(path, head, sizeof head, &file, err);
    bool is_same = is_read && is_of_kind(file, kind);
    if (is_whole) {
        file_unload(file, arena, mark);
    }
    return is_same ||
           (is_read && error_set(err, ERR_USAGE,
                                 "%s: this file is not %s, so it is not replaced. Write to "
                                 "another, or remove it first.",
                                 path, KIND_NAMES[kind]));
}

bool destination_check(const char *path, ResultKind kind, Error *err) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && S_ISFIFO(status.st_mode)) {
        return true; // Opening and closing it would end its reader.
    }
    bool replaces = exists && S_ISREG(status.st_mode);
    if (replaces && status.st_size && !may_replace(path, kind, err)) {
        return false;
    }
    if (replaces && access(path, W_OK) != 0 && errno != ETXTBSY) {
        return file_failed(err, path, "write", errno);
    }
    new_files_sweep_beside(path);
    NewFile file;
    bool ok = new_file_open(&file, path, err);
    new_file_discard(&file);
    return ok;
}

static void note_game_file(void *is_game, const char *name) {
    const char *dot = strrchr(name, '.');
    *(bool *)is_game |= !strcmp(name, "cart.ini") || (dot && !strcmp(dot, ".c"));
}

bool destination_check_assets(const char *path, Error *err) {
    static const char ASSETS[] = "/assets/";
    Path real;
    bool is_game = false;
    char *at = realpath(path, real.text);
    for (; at && !is_game && (at = strstr(at, ASSETS)); at++) {
        at[1] = '\0';
        directory_list(real.text, note_game_file, &is_game);
        at[1] = ASSETS[1];
    }
    return !is_game || error_set(err, ERR_USAGE, "%s: " DESTINATION_IS_SOURCE, path);
}

Destinations destinations_of(const Options *o) {
    const struct {
        const char *path;
        ResultKind kind;
    } named[] = {{o->save_state, RESULT_STATE}, {o->shot, RESULT_PNG}, {o->wav, RESULT_WAV},
                 {o->record, RESULT_REPLAY},    {o->gif, RESULT_GIF},  {o->trace, RESULT_TRACE}};
    Destinations given = {0};
    for (size_t i = 0, count = 0; i < COUNT_OF(named); i++) {
        if (named[i].path) {
            given.paths[count] = named[i].path;
            given.kinds[count++] = named[i].kind;
        }
    }
    return given;
}

static bool is_same(const char *a, const char *b) {
    return b && (!strcmp(a, b) || files_are_same(a, b));
}

bool destinations_check(const Options *o, Error *err) {
    Destinations given = destinations_of(o);
    for (size_t i = 0; given.paths[i]; i++) {
        const char *path = given.paths[i];
        // A state may take the place of the one that it went on from.
        if (is_same(path, o->cart) || is_same(path, o->input) || is_same(path, o->replay) ||
            (given.kinds[i] != RESULT_STATE && is_same(path, o->load_state))) {
            return error_set(err, ERR_USAGE, "%s: this run reads that file. Write to another.",
                             path);
        }
        for (size_t j = 0; j < i; j++) {
            if (is_same(path, given.paths[j]) && strncmp(path, "/dev/", 5) != 0) {
                return error_set(err, ERR_USAGE, "%s: two results would go there. Name another.",
                                 path);
            }
        }
        if (!destination_check_assets(path, err) || !destination_check(path, given.kinds[i], err)) {
            return false;
        }
    }
    return true;
}
