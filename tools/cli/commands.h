// tools/cli/commands.h: the commands of `cartty`. Each takes the arguments after its name, up to a
// NULL, and returns the exit status.
#ifndef TOOLS_CLI_COMMANDS_H
#define TOOLS_CLI_COMMANDS_H

#include "kernel/cart/cart.h"

int command_new(char **args);
int command_pack(char **args);
int command_run(char **args);
int command_replay(char **args);
int command_info(char **args);
int command_doctor(char **args);
int command_listen(char **args);
int command_extract(char **args);
int command_export(char **args);

// A recording comes out as it is stored, and a score as the mixer plays it.
bool sound_write_wav(const Cart *cart, uint32_t asset, const char *path, Error *err);

// What --watch runs: see tools/dev/watch.h.
int command_pack_for_watch(const char *dir, const char *const *results);

// As pack_folder, but it fails if the game is made of one of the files that the command is to
// write. `results` ends with NULL.
bool pack_sparing(const char *dir, const char *const *results, Bytes *image);

// Says what is wrong, quoting `arg` if it is not NULL, and how the command is used.
int usage_error(const char *command, const char *problem, const char *arg);

#endif
