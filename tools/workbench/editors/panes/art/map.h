// tools/workbench/editors/panes/art/map.h: the parts of the pane for maps.
#ifndef TOOLS_WORKBENCH_EDITORS_PANES_ART_MAP_H
#define TOOLS_WORKBENCH_EDITORS_PANES_ART_MAP_H

#include "tools/pack/data/map_writer.h"
#include "tools/workbench/editors/panes/art/canvas.h"

// map_view.c.
extern const Rgb MAP_FLAG_COLOURS[TILE_FLAG_COUNT];
CellArea map_image_of(const CellLook *look, Point size);
void map_draw_layers(Work work);
void map_draw_overview_panel(Work work, Box box);

// map_picker.c.
void map_draw_picker(Work work, Box box);
void map_choose_tile(Editor *editor, int choice);
void map_step_tile(Editor *editor, int forward);
void map_move_in_tiles(Editor *editor, int arrow);
void map_mark_corner(Editor *editor, int unused);
void map_switch_focus(Editor *editor, int unused);
void map_ask_for_sprite(Editor *editor, int unused);

#endif
