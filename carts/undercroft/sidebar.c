// The hero's state, the foes in sight, and the frame with its reminder of the keys.
#include <string.h>

#include "floors.h"
#include "hero.h"
#include "items.h"
#include "monsters.h"
#include "view.h"

enum { LEFT = VIEW_WIDTH + 2, WIDTH = SCREEN_WIDTH - LEFT - 1, FIRST_FOE_ROW = 13 };

// Its label goes on top, one cell in.
static void draw_bar(int x, int y, int w, float part, int colour) {
    ct_rect(x, y, w, 1, memory_colour(0.6F));
    ct_rect(x, y, fminf(ceilf(part * w), w), 1, colour);
}

static void draw_row(int y, int colour, const char *name, int number) {
    ct_text(LEFT, y, CT_GREY, "%s", name);
    ct_text_aligned(LEFT + WIDTH, y, CT_ALIGN_RIGHT, colour, "%d", number);
}

static void draw_hero(const Hero *hero) {
    float health = (float)hero->health / hero->max_health;
    draw_bar(LEFT, 3, WIDTH, health,
             hero->poison_turns ? CT_PURPLE
             : health < 0.35F   ? CT_RED
                                : CT_FOREST);
    ct_text(LEFT + 1, 3, CT_WHITE, "%s %d/%d", hero->poison_turns ? "Poison" : "Health",
            hero->health, hero->max_health);
    draw_bar(LEFT, 4, WIDTH, (float)hero->experience / hero_next_level(), CT_BLUE);
    ct_text(LEFT + 1, 4, CT_WHITE, "Level %d", hero->level);
    ct_text(LEFT, 6, CT_GREY, "%s", weapon_name());
    ct_text_aligned(LEFT + WIDTH, 6, CT_ALIGN_RIGHT, CT_WHITE, "%d-%d", (hero_power() + 1) / 2,
                    hero_power());
    draw_row(7, CT_WHITE, armour_name(), hero_defence());
    draw_row(8, CT_YELLOW, "Gold", hero->gold);
    for (Item item = DRAUGHT; item < PACK_KINDS; item++) {
        int x = LEFT + 4 * (item - DRAUGHT);
        int colour = hero->pack[item] ? ITEMS[item].colour : DIM;
        ct_cell(x, 10, ITEMS[item].glyph, colour, CT_TRANSPARENT);
        ct_text(x + 1, 10, colour, "%d", hero->pack[item]);
    }
}

static void draw_foes(void) {
    int y = FIRST_FOE_ROW;
    EACH_MONSTER(monster) {
        if (is_seen(monster->at) && y < VIEW_HEIGHT) {
            const Species *species = species_of(monster);
            ct_cell(LEFT, y, species->glyph, species->colour, CT_BLACK);
            draw_bar(LEFT + 2, y, WIDTH - 2, (float)monster->health / species->health, CT_BROWN);
            ct_text(LEFT + 3, y++, CT_WHITE, "%s", species->name);
        }
    }
}

// Returns where the next may go. `room` is what it takes at least.
static int draw_key(int x, int room, CtButton button, const char *meaning) {
    const char *key = ct_button_name(0, button);
    int length = (int)ct_text_size(0, "%s", key).w;
    int width = length + (int)strlen(meaning) + 3;
    ct_rect(x, VIEW_HEIGHT, width, 1, CT_BLACK);
    ct_text(x + 1, VIEW_HEIGHT, CT_PEACH, "%s", key);
    ct_text(x + 2 + length, VIEW_HEIGHT, CT_GREY, "%s", meaning);
    return x + (width - 1 > room ? width - 1 : room);
}

static void draw_frame(void) {
    int ink = memory_colour(1);
    for (int y = 0; y < VIEW_HEIGHT; y++) {
        ct_cell(VIEW_WIDTH, y, y == FIRST_FOE_ROW - 1 ? U'├' : U'│', ink, CT_BLACK);
    }
    for (int x = 0; x < SCREEN_WIDTH; x++) {
        ct_cell(x, VIEW_HEIGHT, x == VIEW_WIDTH ? U'┴' : U'─', ink, CT_BLACK);
        if (x > VIEW_WIDTH) {
            ct_cell(x, FIRST_FOE_ROW - 1, U'─', ink, CT_BLACK);
        }
    }
    int x = draw_key(1, 13, CT_A, nearest_foe() ? "fight" : "explore");
    x = draw_key(x, 10, CT_B, "wait");
    x = draw_key(x, 10, CT_X, "pack");
    x = draw_key(x, 12, CT_Y, "stairs");
    x = draw_key(x, LEFT - 47, CT_SELECT, "map");
    draw_key(x, 0, CT_START, "help");
}

void sidebar_draw(void) {
    ct_bold(true);
    ct_text(LEFT, 0, light_colour((Light){0.3F, 1}, 1), "%s", floor_now()->name);
    ct_bold(false);
    ct_text(LEFT, 1, DIM, "Floor %d of %d", run.depth + 1, FLOOR_COUNT);
    draw_hero(&run.hero);
    draw_foes();
    draw_frame();
}
