// tools/cli/commands.h: the commands of `cartty`. Each is a file with one Command, which has its
// help, its options and its work; main.c lists them.
#ifndef TOOLS_CLI_COMMANDS_H
#define TOOLS_CLI_COMMANDS_H

#include "kernel/cart/cart.h"
#include "tools/os/print.h"
#include "tools/os/process.h"
#include "tools/pack/files/packer.h"
#include "tools/text/arguments.h"

typedef struct {
    const char *name;
    const char *arguments;
    const char *summary;
    const char *details;  // Follows the options in its help. It may be empty.
    const Syntax *syntax; // The options that its help lists, or NULL.
    int (*run)(
        char **args); // Takes the arguments after its name, up to a NULL. Gives the exit status.
} Command;

extern const Command NEW_COMMAND, EDIT_COMMAND, RUN_COMMAND, JOIN_COMMAND, REPLAY_COMMAND,
    PACK_COMMAND, EXPORT_COMMAND, INFO_COMMAND, LISTEN_COMMAND, EXTRACT_COMMAND, DOCTOR_COMMAND;

// Says what is wrong, and how the command is used. Returns EXIT_USAGE.
int usage_error(const Command *command, const char *problem);

// As printf, with no limit on the length. False when standard output has failed.
bool print_text(const char *format, ...) PRINTF_LIKE(1, 2);

// A recording comes out as it is stored, and a score as the mixer plays it.
bool sound_write_wav(const Cart *cart, uint32_t asset, const char *path, Error *err);

// What --browsers runs: see tools/player/links/listener.h.
int gateway_run(void);

// What --watch runs: see tools/workbench/reload/watch.h.
int pack_for_watch(const char *const *args);

// As pack_folder, but it fails if the game is made of one of the files that the command is to
// write. `results` ends with NULL. It prints the report, and gives the exit status.
int pack_sparing(Packer *packer, const char *dir, const char *const *results, Bytes *image);

// After that, for a state or a replay that was made with other checks: packs the image again with
// those. `stored` may be NULL.
void pack_to_suit(const Packer *packer, const char *dir, const char *stored, Bytes *image);

#endif
