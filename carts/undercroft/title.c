// The title: a doorway in a wall, between two torches. Then the story so far.
#include <cartty/ui.h>

#include "assets.h"
#include "effects.h"
#include "floors.h"
#include "scenes.h"
#include "view.h"

enum { LOGO_TOP = 1, ARCH_TOP = 8, TORCH_ROW = 11, TORCH_OFFSET = 24 };
enum { CONTINUE, BEGIN, HELP };

static CtMenu menu;
static int first_choice;

void cart_init(void) {
    ct_scene_go(&title);
}

void cart_tick(void) {}

static void title_enter(void) {
    static const char *const CHOICES[] = {"Continue", "New descent", "How to play", NULL};
    first_choice = run_load() ? CONTINUE : BEGIN;
    menu = (CtMenu){0};
    for (int i = first_choice; CHOICES[i]; i++) {
        menu.items[i - first_choice] = CHOICES[i];
    }
    light_mix_palette(0xB060FF);
    ct_music_with(SND_VAULTS, 1, 1, true);
}

static void resume(void) {
    view_enter_floor();
    log_clear();
    say(CT_PEACH, "You take up your torch again.");
    ct_music_with(floor_now()->music, 1, 1, true);
    ct_scene_go(&playing);
}

static void title_tick(void) {
    int choice = ct_menu_tick(&menu);
    switch (choice < 0 ? choice : first_choice + choice) {
    case CONTINUE: resume(); break;
    case BEGIN: ct_scene_go(&prologue); break;
    case HELP: ct_scene_push(&help); break;
    default: break;
    }
}

static float shine(int x, int y, int from_x, int from_y, float reach) {
    float across = (x - from_x) / 2.0F;
    return fmaxf(0, 1 - sqrtf(across * across + (y - from_y) * (y - from_y)) / reach);
}

static void draw_wall(void) {
    for (int y = LOGO_TOP + 6; y < SCREEN_HEIGHT; y++) {
        for (int x = 0; x < SCREEN_WIDTH; x += 2) {
            int side = x < SCREEN_WIDTH / 2 ? -1 : 1;
            float torch = shine(x + 1, y, SCREEN_WIDTH / 2 + side * TORCH_OFFSET, TORCH_ROW + 1, 9);
            Light light = {torch * light_flicker(side + 1),
                           shine(x + 1, y, SCREEN_WIDTH / 2, SCREEN_HEIGHT, 14)};
            float fade = fminf(1, (y - LOGO_TOP - 5) / 4.0F);
            int ink = light_colour(light, 0.2F * fade);
            int paper = light_colour(light, 0.55F * fade);
            ct_cell(x, y, (x / 2 + y) % 2 ? U'┬' : U'┴', ink, paper);
            ct_cell(x + 1, y, U'─', ink, paper);
        }
    }
}

static void title_draw(void) {
    draw_wall();
    ct_sprite(SPR_LOGO, 0, (SCREEN_WIDTH - ct_width(SPR_LOGO)) / 2.0F, LOGO_TOP, 0);
    ct_sprite(SPR_ARCH, 0, (SCREEN_WIDTH - ct_width(SPR_ARCH)) / 2.0F, ARCH_TOP, 0);
    ct_sprite(SPR_TORCH, ct_ticks() / 9, SCREEN_WIDTH / 2.0F - TORCH_OFFSET - 2, TORCH_ROW, 0);
    ct_sprite(SPR_TORCH, ct_ticks() / 9 + 1, SCREEN_WIDTH / 2.0F + TORCH_OFFSET - 2, TORCH_ROW, 0);
    ct_menu_draw_styled(&menu, SCREEN_WIDTH / 2, ARCH_TOP + 7,
                        (CtStyle){CT_GREY, CT_BLACK, CT_YELLOW});
    ct_rect(0, SCREEN_HEIGHT - 1, SCREEN_WIDTH, 1, CT_BLACK);
    centred(SCREEN_HEIGHT - 1, CT_PEACH, "%s walk and strike, %s explores and chooses",
            ct_directions_name(0), ct_button_name(0, CT_A));
    CtScore best;
    if (ct_score_at(0, &best)) {
        centred(ARCH_TOP + 3, CT_PEACH, "Best %d", best.points);
    }
}

static void prologue_enter(void) {
    ct_play(SND_BELL);
}

static void prologue_tick(void) {
    if (ct_pressed(0, CT_A) || ct_pressed(0, CT_START)) {
        run_begin();
        ct_scene_go(&playing);
    } else if (ct_pressed(0, CT_B)) {
        ct_scene_go(&title);
    }
}

static void prologue_draw(void) {
    ct_sprite(SPR_BELL, 0, (SCREEN_WIDTH - ct_width(SPR_BELL)) / 2.0F, 1, 0);
    centred(12, CT_WHITE,
            "The abbey's first bell was buried for a reason.\n"
            "For nine nights now it has rung beneath the floor,\n"
            "and each morning another grave is empty.");
    centred(16, CT_PEACH, "You only keep the candles. But you are the one with the key.");
    centred(18, CT_YELLOW, "Go down six floors, and silence the Bellringer.");
    if (first_choice == CONTINUE) {
        centred(21, CT_GREY, "%s gives up your saved run and begins. %s goes back.",
                ct_button_name(0, CT_A), ct_button_name(0, CT_B));
    } else {
        centred(21, CT_GREY, "Press %s", ct_button_name(0, CT_A));
    }
}

CT_SCENE(title, .enter = title_enter, .tick = title_tick, .draw = title_draw);
CT_SCENE(prologue, .enter = prologue_enter, .tick = prologue_tick, .draw = prologue_draw);
