// tools/workbench/panels/overlay.h: the pages of the debug overlay, and the outlines of colliders.
#ifndef TOOLS_WORKBENCH_PANELS_OVERLAY_H
#define TOOLS_WORKBENCH_PANELS_OVERLAY_H

#include "tools/workbench/measure/meters.h"
#include "tools/workbench/panels/panel_text.h"

// The latest rows of the log and of the warnings. Zeroed, it is empty.
typedef struct {
    struct {
        char text[4 * PANEL_COLUMNS];
        bool is_warning;
    } rows[PANEL_ROWS - 1];
    uint64_t count;
} LogTail;

void log_tail_add(LogTail *tail, Bytes line, bool is_warning);

void overlay_show_meters(Panel *panel, const Meters *meters, uint32_t tick_rate);
void overlay_show_log(Panel *panel, const LogTail *tail);

// Whether the entity is in the left half of the screen, where a panel would hide it.
bool overlay_is_on_left(const Console *console, Handle entity);

// Adds them to a copy of the console's list, in the room that it has left. `chosen` stands out.
void overlay_add_colliders(DrawList *copy, const Console *console, Handle chosen);

#endif
