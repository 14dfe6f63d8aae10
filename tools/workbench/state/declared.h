// tools/workbench/state/declared.h: the state that a cart declares with CT_STATE, and the SDK for
// itself. The cart lists it in its own memory, and the list is as untrusted as the rest.
#ifndef TOOLS_WORKBENCH_STATE_DECLARED_H
#define TOOLS_WORKBENCH_STATE_DECLARED_H

#include "kernel/console/console.h"

enum { DECLARED_MOST = 512, DECLARED_NAME_BYTES = 96 };

// As in <cartty/macros.h>.
enum { FIELD_FUNCTION = 100, FIELD_POINTER, FIELD_NEEDED };

typedef struct {
    char name[DECLARED_NAME_BYTES]; // The SDK's own have a space in them.
    Layout layout;                  // Its items and their fields lie within the memory.
} Declared;

typedef struct {
    Declared all[DECLARED_MOST];
    uint32_t count;
} DeclaredList;

void declared_read(DeclaredList *list, const Console *console);

// The kinds of component in the same form, in the order of the world's sets.
void declared_read_components(DeclaredList *list, const Console *console);

// Where one struct is gone, and one that is new has just its fields, gives the old one the new
// name.
void declared_follow_renames(DeclaredList *old, const DeclaredList *fresh);

// Gives a field that is a struct, and lies at `address`, as a layout with an item for each element.
// False if it is no struct or a forged one. `depth` counts the structs around it.
bool declared_read_nested(Layout *layout, const Console *console, const Field *field,
                          uint32_t address, int depth);

const Layout *declared_find(const DeclaredList *list, const char *name); // Or NULL.

#endif
