#include "tools/workbench/reload/watch.h"

#include "kernel/base/hash.h"
#include "tools/os/file.h"
#include "tools/os/memory.h"
#include "tools/text/words.h"

enum { LAST_WORD_BYTES = 512 }; // Declared free after the packer's messages.

#define LOOK_NS (12 * NS_PER_MS)        // Under a tick, since a player looks only when it wakes.
#define LOOK_NS_A_FILE (NS_PER_MS / 10) // So that a large folder takes a few percent of a core.

// Of the inputs, as they were packed or as they are. Also counts them.
static uint64_t stamp_all(const Watch *watch, bool as_packed, int *count) {
    uint64_t all = watch->is_folder ? 0 : file_info(watch->path).stamp;
    for (Bytes rest = watch->inputs; rest.size > sizeof all && !rest.data[rest.size - 1];
         ++*count) {
        const char *path = (const char *)rest.data + sizeof all;
        uint64_t one = as_packed ? get_u64(rest.data) : file_info(path).stamp;
        all = hash_bytes(&one, sizeof one, all);
        uint32_t size = sizeof all + (uint32_t)strlen(path) + 1;
        rest = bytes_slice(rest, size, rest.size - size);
    }
    return all;
}

void watch_free(Bytes image) {
    memory_unmap(image.data, image.size);
}

void watch_open(Watch *watch, const Options *options) {
    *watch = (Watch){.path = options->cart,
                     .is_folder = file_info(options->cart).kind == FILE_DIRECTORY,
                     .is_debugging = options->debug,
                     .is_recording = options->record != NULL,
                     .state = options->load_state,
                     .results = destinations_of(options)};
    watch->seen = stamp_all(watch, false, &(int){0});
    watch->stamp = ~watch->seen;
}

void watch_close(Watch *watch) {
    rerun_close(&watch->packer);
}

static WatchNews fail(Watch *watch, const Error *err) {
    Text text = TEXT_OVER(watch->messages);
    text_add(&text, "%s\n", err->message);
    return WATCH_FAILED;
}

// It has no arena, since a pipe cannot be watched.
static WatchNews read_cart(Watch *watch, Bytes *image) {
    Error err;
    watch->messages[0] = '\0';
    *image = BYTES_OF("");
    FileInfo info = file_info(watch->path);
    bool is_empty = info.kind != FILE_NONE && !info.size_bytes;
    return is_empty || file_load_copy(watch->path, watch->path, &(Arena){0}, image, &err)
               ? WATCH_BUILT
               : fail(watch, &err);
}

// A recording ends at the first reload, and until then must suit the cart that `cartty pack` makes.
static const char *checks_for(const Watch *watch) {
    return watch->is_debugging                           ? "stop"
           : watch->is_recording && !watch->palette.size ? "none"
                                                         : "report";
}

static WatchNews start_packer(Watch *watch) {
    enum { FIRST_RESULT = 6 };
    const char *args[FIRST_RESULT + COUNT_OF(watch->results.paths)] = {
        "cartty",
        WATCH_PACK_ARGUMENT,
        watch->path,
        checks_for(watch),
        watch->state && !watch->palette.size ? watch->state : "",
        watch->tries_builds && watch->palette.size ? "tried" : ""};
    memcpy(args + FIRST_RESULT, watch->results.paths, sizeof watch->results.paths);
    Error err;
    const Bytes given[] = {
        {&(uint8_t){(uint8_t)(watch->palette.size / 3)}, 1}, watch->palette, watch->drafts};
    return rerun_start(&watch->packer, args, given, COUNT_OF(given), watch->path, &err)
               ? WATCH_NOTHING
               : fail(watch, &err);
}

static void take_messages(Watch *watch, const Error *ending) {
    Bytes all = rerun_output(&watch->packer, RERUN_PRINTED);
    Text text = TEXT_OVER(watch->messages);
    Text first = text_over(watch->messages, sizeof watch->messages - LAST_WORD_BYTES);
    for (Bytes rest = all; rest.size;) {
        text_add_printable(&first, line_take(&rest));
        text_add(&first, "\n");
    }
    text.length = first.length;
    if (first.length + 1 == first.capacity) {
        text_add(&text, "\nThere are more messages than these. `cartty pack` shows them.\n");
    }
    if (ending->code != ERR_NONE) {
        text_add(&text, "%s: %s\n", watch->path, ending->message);
    }
    watch_free(all);
}

void watch_take_inputs(Watch *watch, Bytes inputs) {
    if (inputs.size) {
        watch_free(watch->inputs);
        watch->inputs = inputs;
        watch->seen = watch->stamp = stamp_all(watch, true, &(int){0});
    }
}

static WatchNews finish(Watch *watch, bool ok, const Error *ending, Bytes *image) {
    take_messages(watch, ending);
    watch_take_inputs(watch, rerun_output(&watch->packer, WATCH_INPUTS));
    *image = ok ? rerun_output(&watch->packer, WATCH_CART) : BYTES_OF("");
    rerun_close(&watch->packer);
    return ok ? WATCH_BUILT : WATCH_FAILED;
}

static WatchNews build(Watch *watch, uint64_t stamp, Bytes *image) {
    rerun_close(&watch->packer);
    watch->stamp = stamp;
    watch->must_pack = false;
    if (watch->pack_here) {
        return watch->pack_here(watch, image) ? WATCH_BUILT : WATCH_FAILED;
    }
    return watch->is_folder ? start_packer(watch) : read_cart(watch, image);
}

static WatchNews look(Watch *watch, int64_t now_ns, Bytes *image) {
    bool ok = false;
    Error ending;
    if (rerun_has_ended(&watch->packer, "the packer", &ok, &ending)) {
        return finish(watch, ok, &ending, image);
    }
    // A build that is under way may end first, or a long stroke of the brush would never show.
    if (watch->must_pack && !watch->packer.pid) {
        return build(watch, watch->seen = stamp_all(watch, false, &(int){0}), image);
    }
    if (now_ns < watch->next_look_ns) {
        return WATCH_NOTHING;
    }
    int count = 0;
    uint64_t now = stamp_all(watch, false, &count);
    // Two looks must agree, so that a file is not read half written.
    bool has_settled = now == watch->seen;
    watch->seen = now;
    watch->next_look_ns = now_ns + LOOK_NS + (has_settled ? count * LOOK_NS_A_FILE : 0);
    return !has_settled || now == watch->stamp ? WATCH_NOTHING : build(watch, now, image);
}

WatchNews watch_poll(Watch *watch, int64_t now_ns, Bytes *image) {
    Bytes built = {0};
    WatchNews news = look(watch, now_ns, &built);
    if (news != WATCH_NOTHING) {
        watch_free(watch->waiting_image);
        watch->waiting_image = built;
        watch->waiting = watch->latest = news;
        watch->builds++;
    }
    if (watch->is_held || watch->waiting == WATCH_NOTHING) {
        return WATCH_NOTHING;
    }
    *image = watch->waiting_image;
    watch->waiting_image = (Bytes){0};
    watch->waiting = WATCH_NOTHING;
    return watch->latest;
}
