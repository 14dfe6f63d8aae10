// tools/dev/kept.h: the state that a cart declares with CT_STATE, and the SDK for itself. The cart
// lists it in its own memory, and the list is as untrusted as the rest.
#ifndef TOOLS_DEV_KEPT_H
#define TOOLS_DEV_KEPT_H

#include "kernel/console.h"

enum { KEPT_MOST = 512, KEPT_NAME_BYTES = 96 };

// As in <cartty/macros.h>.
enum { FIELD_FUNCTION = 100, FIELD_POINTER, FIELD_NEEDED };

typedef struct {
    char name[KEPT_NAME_BYTES]; // The SDK's own have a space in them.
    Layout layout;              // Its items and their fields lie within the memory.
} Kept;

typedef struct {
    Kept all[KEPT_MOST];
    uint32_t count;
} KeptList;

void kept_read(KeptList *list, const Console *console);

// The kinds of component in the same form, in the order of the world's sets.
void kept_read_components(KeptList *list, const Console *console);

// Where one struct is gone, and one that is new has just its fields, gives the old one the new
// name.
void kept_follow_renames(KeptList *old, const KeptList *fresh);

const Layout *kept_find(const KeptList *list, const char *name); // Or NULL.

#endif
