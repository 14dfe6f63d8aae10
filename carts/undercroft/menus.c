// What opens over the game: the pack, the choice of a boon, the map and the instructions.
#include <cartty/ui.h>
#include <stdio.h>

#include "assets.h"
#include "hero.h"
#include "items.h"
#include "level.h"
#include "scenes.h"
#include "view.h"

static const CtStyle STYLE = {.text = CT_GREY, .background = CT_BLACK, .accent = CT_YELLOW};

static CtMenu pack_menu = {.title = "Your pack"};
static CtMenu boon_menu = {.title = "You gain a level",
                           .items = {[VIGOUR] = "Vigour  7 more health",
                                     [MIGHT] = "Might   1 more damage",
                                     [GUARD] = "Guard   1 more armour"}};

static void draw_clear_of_hero(CtMenu *menu) {
    bool is_high = view_place(run.hero.at).y < VIEW_HEIGHT / 2;
    ct_menu_draw_styled(menu, VIEW_WIDTH / 2, is_high ? VIEW_HEIGHT - 4 : 4, STYLE);
}

static void pack_enter(void) {
    static char lines[PACK_KINDS][64];
    for (Item item = DRAUGHT; item < PACK_KINDS; item++) {
        snprintf(lines[item], sizeof lines[item], "%d %-16s %s", run.hero.pack[item],
                 ITEMS[item].name, ITEMS[item].help);
        pack_menu.items[item - DRAUGHT] = lines[item];
    }
    pack_menu.selected = 0;
}

static void pack_tick(void) {
    int choice = ct_menu_tick(&pack_menu);
    if (choice >= 0 && item_use(DRAUGHT + choice)) {
        run_end_turn();
    }
    if (choice != CT_MENU_WAITING || ct_pressed(0, CT_X)) {
        ct_scene_pop();
    }
}

static void pack_draw(void) {
    draw_clear_of_hero(&pack_menu);
}

static void boons_enter(void) {
    ct_play(SND_LEVEL);
}

// It opens in the middle of a fight, so at first it ignores the keys that were meant for that.
static void boons_tick(void) {
    int choice = ct_scene_ticks() < 30 ? CT_MENU_WAITING : ct_menu_tick(&boon_menu);
    if (choice >= 0) {
        hero_take_boon(choice);
        ct_scene_pop();
    }
}

static void boons_draw(void) {
    draw_clear_of_hero(&boon_menu);
}

static void close_on_a_button(void) {
    for (CtButton button = CT_A; button <= CT_SELECT; button++) {
        if (ct_pressed(0, button)) {
            ct_scene_pop();
            return;
        }
    }
}

static int chart_colour(CtCell at) {
    if (at.y >= ROWS || !tile_at(at)->is_known) {
        return CT_BLACK;
    }
    if (cell_equal(at, run.hero.at)) {
        return CT_WHITE;
    }
    switch (tile_at(at)->terrain) {
    case STAIRS: return CT_YELLOW;
    case FONT: return CT_CYAN;
    case WALL: return memory_colour(1.4F);
    case WATER:
    case LAVA: return light_colour((Light){0, 1}, 0.5F);
    default: return tile_at(at)->item ? CT_GREEN : memory_colour(0.35F);
    }
}

// Half blocks put two tiles in a cell.
static void chart_draw(void) {
    enum { LEFT = (VIEW_WIDTH - COLUMNS) / 2, TOP = 2 };
    ct_box(0, 0, VIEW_WIDTH, VIEW_HEIGHT, CT_BOX_ROUND, CT_GREY, CT_BLACK);
    for (int y = 0; y < ROWS; y += 2) {
        for (int x = 0; x < COLUMNS; x++) {
            ct_cell(LEFT + x, TOP + y / 2, U'▀', chart_colour((CtCell){x, y}),
                    chart_colour((CtCell){x, y + 1}));
        }
    }
    ct_text(LEFT + 3, VIEW_HEIGHT - 2, CT_WHITE, "▄ you");
    ct_text(LEFT + 11, VIEW_HEIGHT - 2, CT_YELLOW, "▄ stairs");
    ct_text(LEFT + 22, VIEW_HEIGHT - 2, CT_CYAN, "▄ font");
    ct_text(LEFT + 31, VIEW_HEIGHT - 2, CT_GREEN, "▄ items");
}

static void help_draw(void) {
    const struct {
        int colour;
        const char *sign, *meaning;
    } LINES[] = {
        {CT_PEACH, ct_directions_name(0), "Walk. Walk into a foe to strike it."},
        {CT_PEACH, ct_button_name(0, CT_A), "Explore, or close with the nearest foe and strike."},
        {CT_PEACH, ct_button_name(0, CT_B), "Wait a turn. Let them come to you."},
        {CT_PEACH, ct_button_name(0, CT_X), "Open your pack."},
        {CT_PEACH, ct_button_name(0, CT_Y), "Go to the stairs, and again to descend."},
        {CT_PEACH, ct_button_name(0, CT_SELECT), "See the map."},
        {0, "", ""},
        {CT_RED, "//", "A heavy blow lands on red tiles. Step off!"},
        {CT_PEACH, "rz", "A foe that sleeps, or is frozen, takes double."},
        {CT_CYAN, "{}", "A font heals you fully, once. Walk into it."},
        {CT_GREEN, "! ?", "Flasks and scrolls go in your pack. Use them."},
        {CT_WHITE, "/ [", "Each floor hides a better weapon or armour."},
        {CT_WHITE, ">>", "Stairs. There is no way back up."},
    };
    ct_rect(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, CT_BLACK);
    ct_box(3, 1, SCREEN_WIDTH - 6, SCREEN_HEIGHT - 2, CT_BOX_DOUBLE, CT_BROWN, CT_BLACK);
    centred(1, CT_YELLOW, " How to play ");
    for (size_t i = 0; i < sizeof LINES / sizeof *LINES; i++) {
        ct_text_aligned(20, 3 + i, CT_ALIGN_RIGHT, LINES[i].colour, "%s", LINES[i].sign);
        ct_text(23, 3 + i, CT_GREY, "%s", LINES[i].meaning);
    }
    centred(17, CT_WHITE, "Nothing moves until you do, and time heals no wounds.");
    centred(18, CT_WHITE, "Every turn is saved: quit when you like, and continue later.");
    centred(SCREEN_HEIGHT - 2, CT_PEACH, " Press %s ", ct_button_name(0, CT_A));
}

CT_SCENE(pack, .enter = pack_enter, .tick = pack_tick, .draw = pack_draw);
CT_SCENE(boons, .enter = boons_enter, .tick = boons_tick, .draw = boons_draw);
CT_SCENE(chart, .tick = close_on_a_button, .draw = chart_draw);
CT_SCENE(help, .tick = close_on_a_button, .draw = help_draw);
