#include "tools/workbench/panels/panel_text.h"

#include <stdio.h>

#include "kernel/base/utf8.h"
#include "kernel/base/width.h"

// Backends read them all.
static const uint32_t RGB[256] = {
#define COLOUR(name, rgb) rgb,
#include "kernel/host/colours.def"
};

void panel_begin(Panel *panel, int rows, const char *title, const char *keys) {
    panel->rows = rows;
    panel->rgb = RGB;
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < PANEL_COLUMNS; x++) {
            panel->cells[y][x] = (ArtCell){' ', INK_WHITE, y ? INK_BLACK : INK_NAVY, false};
        }
    }
    panel_print(panel, (Point){1, 0}, INK_YELLOW, "%s", title);
    panel_print(panel, (Point){PANEL_COLUMNS - 1 - (int)strlen(keys), 0}, INK_GREY, "%s", keys);
}

int panel_print(Panel *panel, Point at, Ink ink, const char *format, ...) {
    char buffer[4 * PANEL_COLUMNS + 1];
    va_list args;
    va_start(args, format);
    vsnprintf(buffer, sizeof buffer, format, args);
    va_end(args);
    for (Bytes rest = bytes_of_string(buffer);
         rest.size && at.x < PANEL_COLUMNS && at.y < panel->rows; at.x++) {
        uint32_t codepoint = utf8_take(&rest);
        ArtCell *cell = &panel->cells[at.y][at.x];
        cell->codepoint = codepoint == '\t' ? ' '
                          : unicode_is_control(codepoint) || unicode_width(codepoint) != 1
                              ? '?'
                              : codepoint;
        cell->fg = (uint8_t)ink;
    }
    return at.x;
}

void panel_highlight(Panel *panel, int row) {
    for (int x = 0; x < PANEL_COLUMNS; x++) {
        panel->cells[row][x].bg = INK_PURPLE;
    }
    // For a terminal with no colours.
    panel_print(panel, (Point){0, row}, INK_YELLOW, ">");
}
