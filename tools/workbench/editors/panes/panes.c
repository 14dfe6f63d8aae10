#include "tools/workbench/editors/panes/panes.h"

#include "tools/workbench/editors/panes/art/canvas.h"
#include "tools/workbench/editors/panes/code/code.h"
#include "tools/workbench/editors/panes/sound/sound_panes.h"

const Panes PANES = {
    .files = &FILES_PANE,
    .game = &GAME_PANE,
    .text = &CODE_PANE,
    .of_kind = {[AS_TEXT] = &CODE_PANE,
                [AS_SPRITE] = &SPRITE_PANE,
                [AS_PNG] = &SPRITE_PANE,
                [AS_MAP] = &MAP_PANE,
                [AS_EFFECT] = &EFFECT_PANE,
                [AS_SONG] = &SONG_PANE,
                [AS_PALETTE] = &PALETTE_PANE,
                [AS_SETTINGS] = &SETTINGS_PANE,
                [AS_FOREIGN] = &VIEWER_PANE},
};

static void add_table(Buffer *text, const char *title, const Action *table) {
    buffer_format(text, "### %s\n\n| Keys | What they do |\n|---|---|\n", title);
    for (; table->name; table++) {
        buffer_format(text, *table->keys ? "| `%s` | %s |\n" : "| in the list: %s | %s |\n",
                      *table->keys ? action_keys(table, false) : table->name, table->help);
    }
    buffer_format(text, "\n");
}

const char *panes_manual(void) {
    static const Pane *const LISTED[] = {&FILES_PANE,   &SETTINGS_PANE, &SPRITE_PANE, &MAP_PANE,
                                         &PALETTE_PANE, &EFFECT_PANE,   &SONG_PANE,   &CODE_PANE,
                                         &VIEWER_PANE,  &GAME_PANE};
    Buffer text = {0};
    add_table(&text, "Everywhere", COMMON_ACTIONS);
    for (size_t i = 0; i < COUNT_OF(LISTED); i++) {
        if (LISTED[i] == &SPRITE_PANE) {
            add_table(&text, "Painting sprites and maps", SPRITE_PANE.actions[1]);
        }
        add_table(&text, LISTED[i]->name, LISTED[i]->actions[0]);
        if (LISTED[i] == &SONG_PANE) {
            add_table(&text, "Writing a song", SONG_PANE.actions[1]);
        }
    }
    text.data[text.size - 2] = '\0';
    return buffer_string(&text);
}
