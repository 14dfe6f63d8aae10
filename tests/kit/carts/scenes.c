#include "check.h"

static CtEntity lasting, kept, own, of_menu;
static CtTimer timer;

NOTING(game_tick)
NOTING(game_draw)
NOTING(game_leave)
NOTING(menu_tick)
NOTING(menu_draw)
NOTING(menu_leave)
NOTING(ring)

static void game_enter(void) {
    note("game_enter");
    ct_assert(ct_entity_count() == (kept ? 2 : 1));
    ct_keep(kept = ct_create());
    ct_body(own = ct_spawn(0, 0))->vx = 60;
    timer = ct_after(2.0F / 60, ring);
    while (ct_entity_count() < ct_entity_limit() - 1) {
        ct_create();
    }
}

static void menu_enter(void) {
    note("menu_enter");
    of_menu = ct_create();
}

CT_SCENE(game, .enter = game_enter, .tick = game_tick, .draw = game_draw, .leave = game_leave);
CT_SCENE(menu, .enter = menu_enter, .tick = menu_tick, .draw = menu_draw, .leave = menu_leave);
CT_SCENE(bare);

void cart_init(void) {
    lasting = ct_create();
    ct_scene_pop();
    ct_scene_go(&game);
    ct_assert(!ct_scene());
}

void cart_tick(void) {
    switch (ct_ticks()) {
    case 0: EXPECT_TRAIL("game_enter"), ct_scene_push(&menu); break;
    case 1: EXPECT_TRAIL("game_tick game_draw menu_enter"); break;
    case 3:
        EXPECT_TRAIL("menu_tick game_draw menu_draw menu_tick game_draw menu_draw");
        ct_assert(ct_scene() == &menu && ct_body(own)->x == 1 && ct_alive(of_menu));
        ct_scene_pop();
        break;
    case 4:
        EXPECT_TRAIL("menu_tick game_draw menu_draw menu_leave ring");
        ct_assert(!ct_alive(of_menu) && ct_alive(own));
        timer = ct_after(1, ring);
        ct_scene_push(&menu);
        break;
    case 5:
        ct_assert(ct_body(own)->x == 2), *trail = 0, ct_scene_go(&bare), ct_scene_go(&game);
        break;
    case 6:
        EXPECT_TRAIL("menu_tick game_draw menu_draw menu_leave game_leave game_enter");
        ct_assert(ct_alive(lasting) && !ct_pending(timer - 1) && !ct_world_paused());
        for (int i = 0; i < 8; i++) {
            ct_scene_push(&bare);
        }
        break;
    case 7: ct_scene_go(NULL); break;
    case 8: ct_assert(!ct_scene() && ct_entity_count() == 3 && !ct_pending(timer)), done();
    }
}
