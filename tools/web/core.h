// tools/web/core.h: all that passes between an exported page's script and the core. The core is a
// session, as in the native player; the script gives it input and a moment of each frame, and shows
// the menu as HTML. The script also has what tools/os/web/page.h and gfx/backend/web.h ask for, and
// calls what controls.h declares.
#ifndef TOOLS_WEB_CORE_H
#define TOOLS_WEB_CORE_H

#include "tools/player/session/commands.h"
#include "tools/web/controls.h"

// The script's. The bytes last only during the call, in which it must not call the core.
typedef enum {
    PAGE_LOG,
    PAGE_WARNING,
    PAGE_ERROR,    // Why the call that is under way fails.
    PAGE_ENDING,   // The game is over, for this reason.
    PAGE_QUESTION, // And its answers, each after a form feed. The script calls web_answer.
    PAGE_SLOT,     // What web_choose_slot found.
    PAGE_OFFERS,   // The labels of the cart's own items of the menu, each before a form feed.
    PAGE_KEYS,     // Lines that say which keys play.
    PAGE_PLAYERS,  // Lines that say who is in a shared game.
} PageNews;
void page_tell(PageNews news, const uint8_t *text, uint32_t size);
void page_download(const uint8_t *replay, uint32_t size);

void page_send(const uint8_t *message, uint32_t size); // To the host of a shared game.

#pragma GCC visibility push(default)

// The script grows the memory to hold the bytes that it passes, and leaves them there. The first
// gives NULL when it fails. A replay starts at once. `guest` is NULL unless the page joins a shared
// game. It is then a byte that says whether only to watch, a token, and a name.
WebPlayer *web_open(const uint8_t *image, uint32_t size, uint32_t block_bytes, const uint8_t *guest,
                    uint32_t guest_size);
bool web_watch(WebPlayer *web, const uint8_t *replay, uint32_t size);

// Runs the ticks that are due, and shows a frame if anything changed. False when the menu was asked
// for.
bool web_frame(WebPlayer *web, double now_ms);

// Call before each frame, and as soon as the game may have input again.
void web_steer(WebPlayer *web, bool has_menu, bool runs_back);

void web_command(WebPlayer *web, SessionCommand command);
void web_choose_slot(WebPlayer *web, int slot);
bool web_has_earlier(WebPlayer *web);
bool web_allows_travel(WebPlayer *web);
bool web_allows_states(WebPlayer *web);
void web_describe_game(WebPlayer *web); // Tells of its offers and its keys.
void web_choose_offer(WebPlayer *web, int index);

// An answer of -1 is Esc, which not every question takes. Returns whether it was taken.
bool web_answer(WebPlayer *web, int answer);

// For a function key. False unless it is one of the console's that a page has.
bool web_shortcut(WebPlayer *web, int number, bool down);

// A page that is hidden may never be shown again, so it stores all that it has.
void web_set_hidden(WebPlayer *web, bool is_hidden);

// Hands the game so far to page_download.
void web_download_replay(WebPlayer *web);

void web_point(WebPlayer *web, float across, float down); // From 0 to 1.

// For a finger that lands on the picture, and again if that turns out to be a tap. A tap presses A,
// unless the cart has looked for a click meanwhile.
void web_touch_picture(WebPlayer *web, bool ends_tap);

void web_expect_touch(WebPlayer *web); // The cart then calls its buttons by the page's own.

// For a guest. The script puts each of the host's messages where the first says, and calls the
// second.
uint8_t *web_message_room(WebPlayer *web);
void web_receive(WebPlayer *web, uint32_t size);
void web_lose_line(WebPlayer *web);
void web_describe_players(WebPlayer *web);

uint64_t web_hash(WebPlayer *web);

#pragma GCC visibility pop

#endif
