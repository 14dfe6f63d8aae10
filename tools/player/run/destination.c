#include "tools/player/run/destination.h"

#include "kernel/history/envelope.h"
#include "tools/os/file_changes.h"
#include "tools/os/new_file.h"
#include "tools/player/run/inside.h"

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
    switch (kind) {
    case RESULT_CART: return has_at(file, 0, CART_MAGIC);
    case RESULT_PNG: return has_at(file, 0, "\x89PNG");
    case RESULT_GIF: return has_at(file, 0, "GIF8");
    case RESULT_WAV: return has_at(file, 0, "RIFF") && has_at(file, 8, "WAVE");
    case RESULT_STATE: return envelope_is_of(STORED_STATE, file);
    case RESULT_REPLAY: return envelope_is_of(STORED_REPLAY, file);
    case RESULT_TRACE: return has_at(file, 0, "{\"traceEvents\"");
    case RESULT_PAGE:
        return has_at(file, 0, CART_PAGE_START) &&
               memmem(file.data, file.size, CART_PAGE_ELEMENT, strlen(CART_PAGE_ELEMENT));
    case RESULT_PROGRAM: return inside_find(file, &(Bytes){0});
    default: return false;
    }
}

static bool may_replace(const char *path, ResultKind kind, Error *err) {
    enum { HEAD_BYTES = 16 };
    Arena none = {0}; // A plain file is mapped.
    uint8_t head[HEAD_BYTES];
    Bytes file = {0};
    // An hour of sound is more than can be loaded.
    bool is_whole = kind == RESULT_PAGE || kind == RESULT_PROGRAM;
    bool is_read = is_whole ? file_load(path, &none, &file, err)
                            : file_read_start(path, head, sizeof head, &file, err);
    bool is_same = is_read && is_of_kind(file, kind);
    if (is_whole) {
        file_unload(file, &none, 0);
    }
    return is_same ||
           (is_read && error_set(err, ERR_USAGE,
                                 "%s: this file is not %s, so it is not replaced. Write to "
                                 "another, or remove it first.",
                                 path, KIND_NAMES[kind]));
}

static void note_game_file(void *is_game, const char *name) {
    const char *dot = strrchr(name, '.');
    *(bool *)is_game |= !strcmp(name, "cart.ini") || (dot && !strcmp(dot, ".c"));
}

static bool is_among_assets(const char *path) {
    static const char ASSETS[] = "/assets/";
    Path whole;
    Text text = TEXT_OVER(whole.text);
    text_add(&text, "%s%s", path[0] == '/' ? "" : "./", path);
    bool is_game = false;
    for (char *at = whole.text; !is_game && (at = strstr(at, ASSETS)); at++) {
        at[1] = '\0';
        directory_list(whole.text, note_game_file, &is_game, &(Error){0});
        at[1] = ASSETS[1];
    }
    return is_game;
}

// A link may lead into the assets, or the assets may be a link. The cart knows its other files
// by their content, since it may have been packed anywhere.
static bool is_source(const char *path, const Cart *cart) {
    Path real;
    return is_among_assets(path) || (file_real_path(path, &real) && is_among_assets(real.text)) ||
           (cart && cart->sources.size && cart_has_source(cart, file_hash(path, CART_MAX_BYTES)));
}

bool destination_check(const char *path, ResultKind kind, const Cart *cart, Error *err) {
    FileInfo info = file_info(path);
    if (info.kind == FILE_PLAIN && is_source(path, cart)) {
        return error_set(err, ERR_USAGE, "%s: " DESTINATION_IS_SOURCE, path);
    }
    return (info.kind != FILE_PLAIN || !info.size_bytes || may_replace(path, kind, err)) &&
           new_file_try(path, err);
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

bool destinations_check(const Options *o, const Cart *cart, Error *err) {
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
        if (!destination_check(path, given.kinds[i], cart, err)) {
            return false;
        }
    }
    return true;
}
