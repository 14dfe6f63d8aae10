// Uses what Digger lacks: nested saves, slices, shapes, a picture font, keys of its own, zoom,
// volumes, an item in the menu, and several players with views of their own.
// A sails for a day and saves, B enters a score, and X faults.
#include <cartty.h>
#include <cartty/save.h>
#include <string.h>

#include "assets.h"

CT_STRUCT(Port, (char, name, 8), (int, tolls));
CT_SAVED(Logbook, (int, days), (float, miles), (bool, stormy, 3), (Port, ports, 2));
CT_SAVED(Ship, (char, name, 12));

static Logbook book;
static Ship ship;
static float boats[4];

void cart_init(void) {
    ct_load_fields(Logbook, &book);
    ct_load_fields(Ship, &ship);
    ct_log("'%s' after %d days, %.2f miles, storms %d%d%d, '%s' %d, '%s' %d", ship.name, book.days,
           book.miles, book.stormy[0], book.stormy[1], book.stormy[2], book.ports[0].name,
           book.ports[0].tolls, book.ports[1].name, book.ports[1].tolls);
    CtEntity flag = ct_spawn(100, 60);
    ct_add(flag, CtSprite, .asset = SPR_FLAG);
    ct_animate(flag, "wave");
    CtEntity boat = ct_spawn(120, 60);
    ct_add(boat, CtSprite, .asset = SPR_BOAT);
    ct_animate(boat, "bob");
    ct_music(SND_SHANTY);
    ct_volumes(0.5F, 0.75F);
}

// The whole save follows from the number of days.
static void sail(void) {
    int days = ++book.days;
    book = (Logbook){
        days, 12.25F * (float)days, {days & 1, true, days & 2}, {{"Ys", -days}, {"Thule", days}}};
    memcpy(ship.name, "Señora", sizeof "Señora");
    ct_save_fields(Logbook, &book);
    ct_save_fields(Ship, &ship);
    ct_play(SND_BELL);
}

static void log_coast(void) {
    CtSlice panel = ct_slice(SPR_PANEL, 0, "box");
    ct_log("slice %d,%d %dx%d", panel.x, panel.y, panel.w, panel.h);
    CT_EACH_OBJECT(harbour, MAP_COAST, "harbour") {
        ct_log("harbour at %g,%g", ct_object_middle(&harbour).x, ct_object_middle(&harbour).y);
    }
    for (int i = 0; i < 12; i++) {
        int column = i % 6;
        int row = i / 6;
        float x = (float)column * 8;
        float y = (float)row * 4 + 2;
        ct_log("tile %d, flags %u, shapes %u %u", ct_tile(MAP_COAST, column, row),
               ct_tile_flags(MAP_COAST, column, row), ct_map_shape_flags(MAP_COAST, x + 1, y, 0, 0),
               ct_map_shape_flags(MAP_COAST, x + 7, y, 0, 0));
    }
}

static void log_scores(void) {
    CtScore score;
    for (int place = 0; ct_score_at(place, &score); place++) {
        ct_log("score %s=%d%s", score.name, score.points, score.is_own ? "*" : "");
    }
}

void cart_tick(void) {
    if (ct_ticks() == 1) {
        log_scores();
    } else if (ct_ticks() == 10) {
        log_coast();
    }
    for (int player = 0; player < 4; player++) {
        boats[player] += (float)ct_input_x(player);
        if (ct_pressed(player, CT_A)) {
            sail();
            ct_log("%s sails on day %d", ct_player_name(player), book.days);
        }
    }
    if (ct_pressed(0, CT_B)) {
        ct_score_submit(book.days);
    }
    if (ct_menu_item("Fire")) {
        ct_play(SND_CANNON);
    }
    if (ct_pressed(0, CT_X)) {
        ct_panic("sunk on day %d", book.days);
    }
}

void cart_draw(void) {
    ct_clear(CT_NAVY);
    ct_text(4, 4, CT_WHITE, "day %d.", book.days);
    ct_text(4, 16, CT_WHITE, "sail with %s.", ct_button_name(0, CT_A));
    ct_nine_slice(SPR_PANEL, 0, "box", 100, 30, 30, 14);
    ct_map(MAP_COAST, 4, 70);
    ct_font(FNT_DIGITS);
    ct_text(140, 70, CT_YELLOW, "0110");
    ct_layer(1);
    ct_zoom(1.5F);
    for (int player = 0; player < 4; player++) {
        ct_view(player);
        ct_camera(boats[player] / 2, (float)player);
        ct_view(CT_EVERYONE);
        ct_sprite(SPR_BOAT, player, 50 + boats[player], 35 + 5 * (float)player, 0);
    }
}
