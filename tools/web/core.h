// tools/web/core.h: all that passes between an exported page's script and the core, but for
// page_show and the functions of kernel/input.h, which the script calls on web_queue().
#ifndef TOOLS_WEB_CORE_H
#define TOOLS_WEB_CORE_H

#include "kernel/input.h"
#include "kernel/travel/envelope.h"

// The page's. The bytes last only during the call.
typedef enum { PAGE_LOG, PAGE_WARNING, PAGE_ERROR, PAGE_ENDING } PageNews;
void page_tell(PageNews news, const uint8_t *text, uint32_t size);
void page_store(StoredKind kind, const uint8_t *file, uint32_t size);

#pragma GCC visibility push(default)

// Each gives a PAGE_ERROR when it fails. The page grows the memory to hold what it passes, and
// leaves that there. A replay starts at once; a save counts from the next start.
bool web_open(const uint8_t *image, uint32_t size, uint8_t *block, uint32_t block_bytes);
bool web_load(StoredKind kind, const uint8_t *file, uint32_t size);

void web_start(uint64_t seed);

// Runs the ticks that are due, and shows a frame if anything changed. Time is the game's own, which
// stands still in a pause. False when the menu was asked for.
bool web_frame(double passed_ms);

// Runs up to that many ticks of a replay, as fast as it can.
void web_skip(uint32_t ticks);

// Hands the game so far to page_store.
void web_store_replay(void);

InputQueue *web_queue(void);
void web_point(float across, float down); // From 0 to 1.

// Mixes WEB_SOUND_FRAMES more of stereo sound, at MIXER_RATE.
enum { WEB_SOUND_FRAMES = 512 };
const int16_t *web_mix(void);

uint32_t web_ticks(void);
uint64_t web_hash(void);

#pragma GCC visibility pop

#endif
