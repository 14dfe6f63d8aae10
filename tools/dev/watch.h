// tools/dev/watch.h: packs a game's folder again whenever a file that went into it changes; or, for
// a cart file, reads that again. It looks at the files in turn rather than asking the kernel to
// tell it, which also works for any editor's way of saving, and on a network's or a virtual
// machine's disk.
#ifndef TOOLS_DEV_WATCH_H
#define TOOLS_DEV_WATCH_H

#include <sys/types.h>

#include "tools/player/destination.h"

// `cartty` with this argument and a folder writes the cart to one descriptor, and to the other, for
// each input, a stamp of 8 bytes and then the path, with a zero after it. Further arguments are
// the files that the run will write, which must not be inputs.
#define WATCH_PACK_ARGUMENT "--pack-for-watch"
enum { WATCH_CART_FD = 3, WATCH_INPUTS_FD = 4 };

enum { WATCH_MESSAGE_BYTES = 8192 };

typedef struct {
    const char *path;
    bool is_folder;
    Destinations results;
    pid_t packer; // Zero unless one is running.
    int fds[3];   // Its messages, cart and inputs.
    Bytes inputs;
    uint64_t stamp; // Of them all, as they were packed,
    uint64_t seen;  // and at the last look.
    int64_t next_look_ns;
    char messages[WATCH_MESSAGE_BYTES]; // The packer's latest, made printable.
} Watch;

typedef enum { WATCH_NOTHING, WATCH_BUILT, WATCH_FAILED } WatchNews;

// The first build starts at the first watch_poll.
void watch_open(Watch *watch, const Options *options, bool is_folder);
void watch_close(Watch *watch);

// Never waits. The image of a build is the caller's, until watch_free.
WatchNews watch_poll(Watch *watch, int64_t now_ns, Bytes *image);
void watch_free(Bytes image);

#endif
