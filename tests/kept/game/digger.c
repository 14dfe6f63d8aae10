// Uses every section of the state (entities, particles, changed tiles, sound, cameras, a save and
// high scores) and each kind of asset that the bundled games lack.
#include <cartty.h>
#include <cartty/save.h>

#include "assets.h"

enum { TILE = 8, SPEED = 40 };

CT_SAVED(Progress, (int, games), (int, dug));

static Progress progress;
static CtEntity mole;

void cart_init(void) {
    ct_load_fields(Progress, &progress);
    ct_log("game %d, with %d dug", ++progress.games, progress.dug);
    ct_save_fields(Progress, &progress);
    mole = ct_spawn(20, 20);
    ct_add(mole, CtSprite, .asset = SPR_MOLE);
    ct_animate(mole, "");
    ct_add(mole, CtCollider, .radius = 3);
    CtEntity pup = ct_spawn(0, 0);
    ct_add(pup, CtSprite, .asset = SPR_MOLE, .flip_x = true);
    ct_add(pup, CtOffset, .x = -9, .y = -2);
    ct_set_parent(pup, mole);
    char motto[32] = "";
    ct_read(DAT_MOTTO, 0, motto, sizeof motto - 1);
    ct_log("%s", motto);
    ct_music(SND_TUNE);
    ct_play(SND_RUMBLE);
}

static void dig(float x, float y) {
    int column = (int)x / TILE;
    int row = (int)y / TILE;
    if (ct_tile(MAP_SOIL, column, row) >= 0) {
        ct_tile_set(MAP_SOIL, 0, column, row, -1);
        ct_burst(x, y, .count = 6, .speed = 50, .gravity = 90, .colours = {CT_YELLOW, CT_BROWN});
        ct_play(SND_DIG);
        ct_palette_set(CT_PINK, 0xF07BB0 ^ (ct_random() & 0x1F1F1F));
        progress.dug++;
        ct_save_fields(Progress, &progress);
    }
}

void cart_tick(void) {
    CtBody *body = ct_body(mole);
    body->vx = (float)(SPEED * (ct_down(0, CT_RIGHT) - ct_down(0, CT_LEFT)));
    body->vy = (float)(SPEED * (ct_down(0, CT_DOWN) - ct_down(0, CT_UP)));
    dig(body->x, body->y);
    if (ct_pressed(0, CT_A)) {
        CtEntity stone = ct_spawn(body->x, body->y);
        ct_add(stone, CtSprite, .asset = SPR_MOLE, .flip_y = true);
        ct_add(stone, CtLifetime, .seconds = 1);
        ct_body(stone)->vx = (float)(ct_random() % 81 - 40);
        ct_tone(CT_SAW, 880, 110, 0.8F, 0.3F);
        ct_play(SND_KNOCK);
        ct_score_submit(progress.dug);
    }
}

void cart_draw(void) {
    float bob = (float)(ct_ticks() / 20 % 2);
    ct_clear(CT_NAVY);
    ct_camera(0, -16);
    ct_map(MAP_SOIL, 0, 0);
    ct_layer(1);
    ct_smooth(&progress, 2, bob);
    ct_text(2, 2 + bob, CT_WHITE, "game %d dug %d", progress.games, progress.dug);
    ct_font(FNT_MARKS);
    ct_text(130, 2, CT_YELLOW, "ABBA");
}
