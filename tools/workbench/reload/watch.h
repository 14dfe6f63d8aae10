// tools/workbench/reload/watch.h: packs a game's folder again whenever a file that went into it
// changes; or, for a cart file, reads that again. It looks at the files in turn rather than asking
// the kernel to tell it, which also works for any editor's way of saving, and on a network's or a
// virtual machine's disk.
#ifndef TOOLS_WORKBENCH_RELOAD_WATCH_H
#define TOOLS_WORKBENCH_RELOAD_WATCH_H

#include "tools/os/process.h"
#include "tools/player/run/destination.h"

// The packer is a rerun of `cartty` with this argument, the folder, its checks ("none", "report" or
// "stop"), a state that the build must suit or else "", "tried" if a running game will try it or
// else "", and the files that the run will write, which must not be inputs. It receives the palette
// whose indices are to stay, after a byte that counts its colours, and then any drafts. It sends
// the cart, and for each input a stamp of 8 bytes and then the path, with a zero after it.
#define WATCH_PACK_ARGUMENT "--pack-for-watch"
enum { WATCH_CART = RERUN_PRINTED + 1, WATCH_INPUTS };

enum { WATCH_MESSAGE_BYTES = 8192 };

typedef enum { WATCH_NOTHING, WATCH_BUILT, WATCH_FAILED } WatchNews;

typedef struct Watch Watch;

// Packs in this process, in a test's program, which has no such argument. It fills in the messages,
// and memory_map gives the image.
typedef bool WatchPacker(Watch *watch, Bytes *image);

struct Watch {
    const char *path;
    bool is_folder;
    bool is_debugging;
    bool is_recording;
    const char *state; // That the first build must suit, or NULL.
    Destinations results;
    Rerun packer;
    Bytes palette;     // The running cart's, which the caller keeps current.
    bool tries_builds; // The caller loads each at once, so the packer need not.
    Bytes inputs;
    uint64_t stamp; // Of them all, as they were packed,
    uint64_t seen;  // and at the last look.
    int64_t next_look_ns;
    char messages[WATCH_MESSAGE_BYTES]; // The packer's latest, made printable.
    WatchNews latest;
    uint32_t builds; // That have ended, well or not.
    WatchNews waiting;
    Bytes waiting_image;

    // An editor may set these.
    Bytes drafts;           // Flattened. They are read when a build starts.
    bool must_pack;         // Cleared when one does.
    bool is_held;           // The newest build waits, and watch_poll has no news.
    WatchPacker *pack_here; // Or NULL.
};

// The first build starts at the first watch_poll.
void watch_open(Watch *watch, const Options *options);
void watch_close(Watch *watch);

// Never waits. The image of a build is the caller's, until watch_free.
WatchNews watch_poll(Watch *watch, int64_t now_ns, Bytes *image);
void watch_free(Bytes image);

// For a WatchPacker: the list that the child would have sent, from memory_map.
void watch_take_inputs(Watch *watch, Bytes inputs);

// Whether the latest build is of the files as they were at the last look.
static inline bool watch_is_current(const Watch *watch) {
    return !watch->packer.pid && !watch->must_pack && watch->seen == watch->stamp;
}

#endif
