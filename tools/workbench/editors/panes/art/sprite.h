// tools/workbench/editors/panes/art/sprite.h: the parts of the pane for sprites.
#ifndef TOOLS_WORKBENCH_EDITORS_PANES_ART_SPRITE_H
#define TOOLS_WORKBENCH_EDITORS_PANES_ART_SPRITE_H

#include "tools/workbench/editors/panes/art/canvas.h"

// sprite_pane.c.
bool sprite_has_characters(Editor *editor);
void sprite_dip(Work work); // Makes the brush anew, from what has been chosen.

// sprite_animations.c.
void sprite_draw_preview(Work work, Box side);
void sprite_show_animation(Editor *editor, int place); // With -1, the next.
void sprite_ask_about_animations(Editor *editor, int unused);

// sprite_typing.c.
void sprite_set_typing(Editor *editor, int is_on);
bool sprite_type(Editor *editor, uint32_t character);
void sprite_type_control(Editor *editor, int erases);
void sprite_paste(Editor *editor, Bytes text);
void sprite_ask_for_character(Editor *editor, int unused);
void sprite_switch_bold(Editor *editor, int unused);

#endif
