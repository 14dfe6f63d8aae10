// tools/web/workbench/workbench.h: all that passes between the script of workbench.html and the
// program, which is `cartty edit` with a canvas for its window. The script also has what
// tools/os/web/workbench/script.h and screen.h ask for.
#ifndef TOOLS_WEB_WORKBENCH_WORKBENCH_H
#define TOOLS_WEB_WORKBENCH_WORKBENCH_H

#include "tools/web/controls.h"

#pragma GCC visibility push(default)

// In a worker: `cartty` with those arguments, which each end with a zero. Gives the exit status.
int web_main(char *args, uint32_t size);

// The path must last. A failure goes to page_fail.
WebPlayer *web_open(const char *dir);

// Does what is due. False when the author asks to quit; it can still go on.
bool web_frame(WebPlayer *web);

// In the device's pixels. `density` is how many of those a dot should take.
void web_resize(WebPlayer *web, int width, int height, int density);

// A key as kernel/console/desk.h has it. False when it is the game's.
bool web_key(WebPlayer *web, int32_t key, int modifiers);
bool web_is_playing(WebPlayer *web);

// For the game: a function key's number, or else a letter with Ctrl. False unless it is the
// console's.
bool web_shortcut(WebPlayer *web, int number, int letter, bool down);

// A DeskEvent of the mouse, at the device's pixels.
void web_mouse(WebPlayer *web, int kind, int code, int modifiers, int x, int y);

void web_set_clipboard(WebPlayer *web, const char *text);
void web_add_file(WebPlayer *web, const char *name, const uint8_t *bytes, uint32_t size);

// Each saves all, and is false if that fails. The second then makes a page or a cart.
bool web_save(WebPlayer *web);
bool web_export(WebPlayer *web, bool is_page);

// Writes down the unsaved work now, since the tab may be about to close.
void web_keep(WebPlayer *web);

// What the editors show, as lines of text.
const char *web_text(WebPlayer *web);

#pragma GCC visibility pop

#endif
