// A game of turns, made of characters: take the gold in the dark, while the rats come for you.
#include <cartty.h>
#include <cartty/grid.h>
#include <string.h>

#include "assets.h"

enum { COLUMNS = 80, ROWS = 22, SIGHT = 9 };

// Components and these keep their values when the code changes under `cartty run . --watch`.
CT_STATE(game, (int, x), (int, y), (int, health), (int, gold), (int, turns),
         (bool, known, COLUMNS *ROWS));
CT_COMPONENT(Rat, (int, x), (int, y), (bool, is_awake));

static const CtGrid CAVE = {.map = MAP_CAVE};
static bool seen[ROWS][COLUMNS];

static void see(int x, int y) {
    if (x < COLUMNS && y < ROWS) {
        seen[y][x] = game.known[y * COLUMNS + x] = true;
    }
}

void cart_init(void) {
    ct_map_reset(MAP_CAVE);
    game = (__typeof__(game)){.health = 5};
    CT_EACH(entity, (Rat, rat)) {
        ct_destroy(entity);
    }
    CT_EACH_OBJECT(place, MAP_CAVE, "hero") {
        game.x = (int)place.x;
        game.y = (int)place.y;
    }
    CT_EACH_OBJECT(place, MAP_CAVE, "rat") {
        ct_add(ct_create(), Rat, .x = (int)place.x, .y = (int)place.y);
    }
}

static CtEntity rat_at(int x, int y) {
    CT_EACH(entity, (Rat, rat)) {
        if (rat->x == x && rat->y == y) {
            return entity;
        }
    }
    return 0;
}

static void move_rats(void) {
    CT_EACH(entity, (Rat, rat)) {
        CtCell step;
        int steps = rat->is_awake ? ct_find_path(&CAVE, (CtCell){rat->x, rat->y},
                                                 (CtCell){game.x, game.y}, &step, 1)
                                  : -1;
        if (steps == 1) {
            game.health--;
            ct_tone(CT_NOISE, 400, 100, 0.1F, 0.4F);
        } else if (steps > 1 && !rat_at(step.x, step.y)) {
            rat->x = step.x;
            rat->y = step.y;
        }
    }
}

static void take_turn(int x, int y) {
    if (rat_at(x, y)) {
        ct_destroy(rat_at(x, y));
    } else if (ct_tile_flags(MAP_CAVE, x, y) & CT_SOLID) {
        return;
    } else {
        game.x = x;
        game.y = y;
    }
    if (ct_tile(MAP_CAVE, game.x, game.y) == '$') {
        ct_tile_set(MAP_CAVE, 0, game.x, game.y, -1);
        ct_tone(CT_SQUARE, 900, 1400, 0.1F, 0.3F);
        game.gold++;
    }
    game.turns++;
    move_rats();
}

void cart_tick(void) {
    if (game.health <= 0 && ct_pressed(0, CT_A)) {
        cart_init();
    }
    for (CtButton button = CT_LEFT; button <= CT_DOWN; button++) {
        if (game.health > 0 && ct_repeated(0, button)) {
            take_turn(game.x + (button == CT_RIGHT) - (button == CT_LEFT),
                      game.y + (button == CT_DOWN) - (button == CT_UP));
        }
    }
    memset(seen, 0, sizeof seen);
    ct_field_of_view(&CAVE, (CtCell){game.x, game.y}, SIGHT, see);
}

void cart_draw(void) {
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            if (game.known[y * COLUMNS + x]) {
                int tile = ct_tile(MAP_CAVE, x, y);
                int lit = tile == '$' ? CT_YELLOW : tile == '#' ? CT_PEACH : CT_GREY;
                ct_cell(x, y, tile < 0 ? '.' : tile, seen[y][x] ? lit : CT_NAVY, CT_BLACK);
            }
        }
    }
    CT_EACH(entity, (Rat, rat)) {
        if (rat->x < COLUMNS && rat->y < ROWS && seen[rat->y][rat->x]) {
            rat->is_awake = true;
            ct_cell(rat->x, rat->y, 'r', CT_RED, CT_BLACK);
        }
    }
    ct_bold(true);
    ct_cell(game.x, game.y, '@', CT_WHITE, CT_BLACK);
    ct_text(1, ROWS, CT_CYAN,
            game.health > 0 ? "Health %d   Gold %d   Turn %d   %s move and strike"
                            : "Health %d   Gold %d   Turn %d   The rats have won. %s starts again",
            game.health, game.gold, game.turns,
            game.health > 0 ? ct_directions_name(0) : ct_button_name(0, CT_A));
}
