// tools/web/core.h: all that passes between an exported page's script and the core, but for
// page_show and the functions of kernel/input.h, which the script calls on web_queue().
#ifndef TOOLS_WEB_CORE_H
#define TOOLS_WEB_CORE_H

#include "kernel/input.h"

// The page's. The bytes last only during the call.
typedef enum {
    PAGE_LOG,
    PAGE_WARNING,
    PAGE_ERROR,
    PAGE_ENDING,
    PAGE_QUESTION, // And its answers, each after a form feed. The page calls web_answer.
    PAGE_READY,    // The save has been chosen. The page calls web_start.
} PageNews;
void page_tell(PageNews news, const uint8_t *text, uint32_t size);
void page_download(const uint8_t *replay, uint32_t size);

// The page's localStorage. Reading gives -1 for a key that is not there.
int32_t page_read(const char *key, uint8_t *into, uint32_t room);
bool page_write(const char *key, const uint8_t *bytes, uint32_t size, bool appends);
bool page_move(const char *key, const char *new_key);
void page_remove(const char *key);
bool page_key(uint32_t index, char *into, uint32_t room);
double page_time(void); // Seconds since 1970.

#pragma GCC visibility push(default)

// Each gives a PAGE_ERROR when it fails. The page grows the memory to hold what it passes, and
// leaves that there. A replay starts at once.
bool web_open(const uint8_t *image, uint32_t size, uint8_t *block, uint32_t block_bytes);
bool web_watch(const uint8_t *replay, uint32_t size);

void web_answer(uint32_t answer);
uint32_t web_count_earlier(void);
void web_offer_earlier(void);
void web_read_scores(void); // When another tab has changed them.

void web_start(uint64_t seed);

// Runs the ticks that are due, and shows a frame if anything changed. Time is the game's own, which
// stands still in a pause. False when the menu was asked for.
bool web_frame(double passed_ms);

// Runs up to that many ticks of a replay, as fast as it can.
void web_skip(uint32_t ticks);

// Hands the game so far to page_download.
void web_download_replay(void);

InputQueue *web_queue(void);
void web_point(float across, float down); // From 0 to 1.

// Mixes WEB_SOUND_FRAMES more of stereo sound, at MIXER_RATE.
enum { WEB_SOUND_FRAMES = 512 };
const int16_t *web_mix(void);

uint32_t web_ticks(void);
uint64_t web_hash(void);

#pragma GCC visibility pop

#endif
