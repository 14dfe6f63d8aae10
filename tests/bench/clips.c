#include "tests/bench/clips.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { W = CLIP_WIDTH, H = CLIP_HEIGHT, HUD = 8 };

const char *const CLIP_NAMES[CLIP_COUNT] = {"still", "hscroll", "vscroll", "plasma"};
const uint32_t CLIP_PALETTE[16] = {0x14121E, 0x27305A, 0x6B2D5C, 0x1F7A4D, 0x9C5A34, 0x55505A,
                                   0xB4B9C4, 0xF6F0E2, 0xE0304A, 0xF29A2E, 0xF7E05A, 0x58C84E,
                                   0x4AA8E8, 0x7D6FA8, 0xEE82A6, 0xF4C6A0};

// Rows of hex digits, with spaces between; '.' is transparent.
static const char BRICK[] =
    "99949994 44454445 44454445 55555555 94999499 45444544 45444544 55555555";
static const char GRASS[] =
    "bbbbbbbb bb3bbb3b 3b33b333 43443434 44444444 44494444 44444454 45444444";
static const char DIRT[] =
    "44444444 44544444 44444494 44444444 49444444 44444544 44444444 44444444";
static const char STONE[] =
    "66666665 6dddddd5 6dddddd5 6dd6ddd5 6dddddd5 6dddd5d5 6dddddd5 55555555";
static const char CLOUD[] =
    "........ ...77... ..7777.. .777777. 77777777 77777777 .666666. ........";
static const char FIELD[] =
    "33333333 33b33333 33333333 333333b3 33333333 3b333333 33333333 33333333";
static const char WATER[] =
    "11111111 1cc11111 11111111 11111111 11111cc1 11111111 11111111 11111111";
static const char TREE[] =
    "333bb333 33bbbb33 3bbabbb3 3bbbbb03 33bbb003 33340033 33340333 33333333";
static const char *const WALKER[] = {
    "..8888.. .888888. .ff0f0f. .ffffff. ..2222.. .f2222f. ..2..2.. .00..00.",
    "..8888.. .888888. .ff0f0f. .ffffff. .f2222f. ..2222.. ...22... ...000.."};
static const char *const BLOB[] = {
    "........ ..eeee.. .eeeeee. ee70e70e eeeeeeee ee2222ee .eeeeee. .2.22.2.",
    "..eeee.. .eeeeee. ee70e70e eeeeeeee eee22eee .eeeeee. 2..22..2 ........"};
static const char SHIP[] =
    "...77... ...66... ..6cc6.. ..6cc6.. 8.6666.8 66666666 66.55.66 ...99...";
static const char BULLET[] = ".a. a7a .9.";
static const char DIGITS[] = "75557 26227 71747 71317 55711 74717 74757 71111 75757 75717";

static int64_t noise(int a, int b) {
    uint32_t h = (uint32_t)a * 0x9E3779B1 + (uint32_t)b * 0x85EBCA6B + 0x27D4EB2F;
    h = (h ^ h >> 15) * 0x2C1B3C6D;
    return h ^ h >> 13;
}

static int bounce(int64_t t, int span) {
    return abs((int)(t % (2 * span)) - span);
}

static void blit(uint8_t *pixels, const char *art, int left, int y) {
    for (int x = left; *art; art++, x++) {
        if (*art == ' ') {
            x = left - 1;
            y++;
        } else if (*art != '.' && x >= 0 && x < W && y >= 0 && y < H) {
            pixels[y * W + x] = (uint8_t)(*art <= '9' ? *art - '0' : *art - 'a' + 10);
        }
    }
}

static const char *room_tile(int x, int y) {
    int64_t kind = noise(x, y) % 10;
    return x == 0 || x == 19 || y == 1 || y == 11 ? BRICK
           : kind == 0                            ? STONE
           : kind == 1                            ? TREE
                                                  : FIELD;
}

static const char *platform_tile(int x, int y) {
    int64_t ground = 8 + noise(x / 4, 99) % 3;
    if (y >= ground) {
        return y == ground ? GRASS : DIRT;
    }
    if ((y == 4 || y == 6) && noise(x / 3, y) % 4 == 0) {
        return y == 6 ? BRICK : STONE;
    }
    return y < 4 && noise(x, y) % 9 == 0 ? CLOUD : "";
}

static const char *ground_tile(int x, int y) {
    int64_t kind = noise(x, y) % 12;
    return noise(x / 4, y / 3) % 4 == 0 ? WATER
           : kind == 0                  ? STONE
           : kind == 1                  ? TREE
           : kind == 2                  ? DIRT
                                        : FIELD;
}

static void draw_map(uint8_t *pixels, const char *(*tile_at)(int, int), int camera_x,
                     int camera_y) {
    for (int y = camera_y / 8; y <= (camera_y + H) / 8; y++) {
        for (int x = camera_x / 8; x <= (camera_x + W) / 8; x++) {
            blit(pixels, tile_at(x, y), x * 8 - camera_x, y * 8 - camera_y);
        }
    }
}

static void draw_actors_and_hud(uint8_t *pixels, int t) {
    for (int i = 0; i < 12; i++) {
        blit(pixels, (i % 2 ? BLOB : WALKER)[t / 8 % 2],
             bounce(noise(i, 1) + t * (2 + i % 3) / 3, W - 8),
             HUD + bounce(noise(i, 2) + t * (1 + i % 2) / 3, H - HUD - 24));
    }
    memset(pixels, 0, HUD * W);
    char score[16];
    snprintf(score, sizeof score, "%06d", t / 6 * 10);
    for (int i = 0; i < 6 * 15; i++) {
        int row = i % 15 / 3;
        if ((DIGITS[(score[i / 15] - '0') * 6 + row] - '0') >> (2 - i % 3) & 1) {
            pixels[(1 + row) * W + 2 + 4 * (i / 15) + i % 3] = 7;
        }
    }
    for (int y = 2; y < 5; y++) {
        memset(pixels + y * W + W - 44, 8, (size_t)(40 - t / 12));
    }
}

static void draw_shooter(uint8_t *pixels, int t) {
    draw_map(pixels, ground_tile, 0, CLIP_FRAMES - t);
    for (int i = 0; i < 40; i++) {
        blit(pixels, BULLET, (int)((noise(i, 3) + (t * (i % 5 - 2) >> 1)) % W),
             (int)((noise(i, 4) + t * (i % 4 ? 2 : -3)) % H));
    }
    blit(pixels, SHIP, bounce(t, W - 8), H - 14);
}

// A drifting field whose colours cycle: every pixel changes every frame.
static void draw_plasma(uint8_t *pixels, int t) {
    for (int y = 0; y < H; y++) {
        for (int x = 0; x < W; x++) {
            double v =
                sin(x / 13.0) + sin(y / 9.0) + sin((x + y) / 17.0) + sin(hypot(x - 80, y - 48) / 7);
            pixels[y * W + x] =
                (uint8_t)((int)(v * 4 + sin(x / 23.0 - y / 19.0 + t / 20.0) * 4 + 64 + 2 * t) % 16);
        }
    }
}

void clip_draw(Clip clip, int t, uint8_t pixels[CLIP_WIDTH * CLIP_HEIGHT]) {
    if (clip == CLIP_VSCROLL) {
        draw_shooter(pixels, t);
    } else if (clip == CLIP_PLASMA) {
        draw_plasma(pixels, t);
    } else {
        memset(pixels, 12, W * H);
        draw_map(pixels, clip == CLIP_STILL ? room_tile : platform_tile, clip == CLIP_STILL ? 0 : t,
                 0);
        draw_actors_and_hud(pixels, t);
    }
}
