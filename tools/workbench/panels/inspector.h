// tools/workbench/panels/inspector.h: lists a game's declared state and its entities, and edits
// their fields.
#ifndef TOOLS_WORKBENCH_PANELS_INSPECTOR_H
#define TOOLS_WORKBENCH_PANELS_INSPECTOR_H

#include "tools/workbench/panels/panel_text.h"
#include "tools/workbench/state/declared.h"

enum { INSPECTOR_ROWS = 4096 }; // Of one thing's fields. An array shows as many as fit.

// A heading, or one value.
typedef struct {
    char name[PANEL_COLUMNS]; // Such as "bag[2].size.x".
    Field field;              // With a count only for text.
    uint32_t address;         // Zero for a heading.
} FieldRow;

// Zeroed, it is at the top of the list. It holds places, not pointers, so the game may change under
// it.
typedef struct {
    int thing; // The declared states, then the entities' slots.
    bool is_open;
    int row;
    bool is_typing;
    char typed[PANEL_COLUMNS];
    const char *complaint;

    DeclaredList declared;
    FieldRow rows[INSPECTOR_ROWS];
    int row_count;
} Inspector;

// Returns whether it changed the cart's memory.
bool inspector_take(Inspector *inspector, Console *console, const InputEvent *event,
                    bool is_read_only);

// For Esc. False when there was nothing to go back from.
bool inspector_go_back(Inspector *inspector);

// Returns the entity that is chosen, or zero.
Handle inspector_show(Inspector *inspector, Console *console, Panel *panel);

#endif
