// tools/workbench/editors/toolkit/keys.h: keys by name, such as "Ctrl-S", "Shift-Left" or "b". The
// tables of actions spell them so, and the hints and the manual show what the tables have.
#ifndef TOOLS_WORKBENCH_EDITORS_TOOLKIT_KEYS_H
#define TOOLS_WORKBENCH_EDITORS_TOOLKIT_KEYS_H

#include "kernel/console/desk.h"

const char *key_name(DeskEvent event); // In the packer's heap.

// Its place among names that spaces divide, or -1.
int key_find(const char *names, const char *name);

// The character that it types, or zero.
uint32_t key_character(DeskEvent event);

#endif
