// tests/bench/clips.h: four game-like clips of 16 colours, for measuring terminal output.
#ifndef TESTS_BENCH_CLIPS_H
#define TESTS_BENCH_CLIPS_H

#include <stdint.h>

enum { CLIP_WIDTH = 160, CLIP_HEIGHT = 96, CLIP_FRAMES = 240 };
typedef enum { CLIP_STILL, CLIP_HSCROLL, CLIP_VSCROLL, CLIP_PLASMA, CLIP_COUNT } Clip;

extern const char *const CLIP_NAMES[CLIP_COUNT];
extern const uint32_t CLIP_PALETTE[16]; // None is in xterm's 256.

void clip_draw(Clip clip, int t, uint8_t pixels[CLIP_WIDTH * CLIP_HEIGHT]);

#endif
