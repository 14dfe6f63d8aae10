// tools/pack/files/packer.h: one run of the packer: what was asked of it, what it has found wrong,
// and how far it has come. Whatever reads a file is given this, so that the file can be recorded
// and watched. Zeroed, it is ready for an ordinary pack.
#ifndef TOOLS_PACK_FILES_PACKER_H
#define TOOLS_PACK_FILES_PACKER_H

#include "tools/pack/data/asset.h"

// Is told of each file and folder that packing depends on, before it is read, and whether it is
// there or not; also of those that are only listed.
typedef void SourceObserver(void *user, const char *path, bool is_read);

// output.h keeps this.
typedef struct {
    bool is_showing; // A line is on the terminal, for the next to replace.
    bool has_told_of_more_errors;
    size_t done;
    size_t total;
    int64_t due_ms;
} Progress;

// What an editor has not yet saved, to be read in the place of the file.
typedef struct {
    const char *path;
    Bytes content;
} Draft;

typedef LIST(Draft) Drafts;

// What C code does about an overrun of an array, or the like.
typedef enum { CHECKS_NONE, CHECKS_REPORT, CHECKS_STOP, CHECKS_KINDS } Checks;

typedef struct {
    Checks checks;
    bool is_verbose;       // It names every file that is converted or compiled, however quick.
    bool is_quiet;         // It prints nothing.
    bool is_tried_later;   // By a reload, which finds what is wrong with a script by itself.
    bool is_for_watch;     // The cart is only played, and is never written.
    bool keeps_functions;  // For a profile, which cannot tell a function from those inlined in it.
    Bytes running_palette; // See palette_finish.
    Drafts drafts;
    SourceObserver *observe; // May be NULL.
    void *user;
    Text *printed; // If it is set, it takes what would go to standard error.

    Report report;
    Progress progress;
    Inputs *recorded; // While it is set, each file that is read is added to it.
} Packer;

static inline Where packer_where(Packer *packer, const char *path) {
    return (Where){&packer->report, path, 0};
}

#endif
