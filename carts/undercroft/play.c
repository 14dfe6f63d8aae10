// The scene of play: buttons become turns.
#include "effects.h"
#include "hero.h"
#include "level.h"
#include "scenes.h"
#include "travel.h"
#include "view.h"

enum { TICKS_A_STEP = 2, LAST_LOOK_TICKS = 80 };

static enum { STANDING, EXPLORING, LEAVING } journey;
static int ticks_since_end;

static void step(CtCell to) {
    if (hero_step(to)) {
        run_end_turn();
    }
}

static bool stairs_are_known(void) {
    return tile_at(run.stairs)->is_known && tile_at(run.stairs)->terrain == STAIRS;
}

static void travel(void) {
    CtCell to;
    bool has_way = journey == EXPLORING ? step_to_explore(&to) : step_toward(run.stairs, &to);
    if (!has_way) {
        if (journey == EXPLORING && stairs_are_known()) {
            say(CT_GREY, "Nothing is left to explore. %s leads to the stairs.",
                ct_button_name(0, CT_Y));
        } else {
            say(CT_GREY, "There is nowhere to go.");
        }
        journey = STANDING;
        return;
    }
    int health = run.hero.health;
    step(to);
    bool has_arrived = journey == LEAVING && cell_equal(run.hero.at, run.stairs);
    if (has_arrived || run.hero.health < health || step_to_foe(&to)) {
        journey = STANDING;
    }
}

static void fight_or_explore(void) {
    CtCell to;
    if (step_to_foe(&to)) {
        step(to);
    } else {
        journey = EXPLORING;
    }
}

static void make_for_stairs(void) {
    if (!stairs_are_known()) {
        say(CT_GREY, "You have found no stairs.");
    } else if (cell_equal(run.hero.at, run.stairs)) {
        run_descend();
    } else {
        journey = LEAVING;
    }
}

static void obey(CtButton button) {
    switch (button) {
    case CT_A: fight_or_explore(); break;
    case CT_B: run_end_turn(); break;
    case CT_X: ct_scene_push(&pack); break;
    case CT_Y: make_for_stairs(); break;
    case CT_START: ct_scene_push(&help); break;
    case CT_SELECT: ct_scene_push(&chart); break;
    default: step(cell_add(run.hero.at, DIRECTIONS[button]));
    }
}

// Only directions repeat, so that a held key does not walk into the next fight. Any button ends a
// journey, and does no more.
static void read_buttons(void) {
    for (CtButton button = CT_LEFT; button <= CT_SELECT; button++) {
        if (button <= CT_DOWN ? ct_repeated(0, button) : ct_pressed(0, button)) {
            if (journey == STANDING) {
                log_next_turn();
                obey(button);
            } else {
                journey = STANDING;
            }
            return;
        }
    }
}

static void play_enter(void) {
    journey = STANDING;
    ticks_since_end = 0;
}

static void play_tick(void) {
    if (run.outcome != UNDER_WAY) {
        if (ticks_since_end == 0) {
            ending_record();
        }
        if (++ticks_since_end == LAST_LOOK_TICKS) {
            ct_scene_fade(&ending, run.outcome == WON ? CT_WHITE : CT_BLACK, 1);
        }
    } else if (run.hero.boons_due > 0) {
        journey = STANDING;
        ct_scene_push(&boons);
    } else {
        read_buttons();
        if (journey != STANDING && ct_scene_ticks() % TICKS_A_STEP == 0) {
            travel();
        }
    }
}

static void play_draw(void) {
    view_draw();
    sidebar_draw();
    log_draw();
}

CT_SCENE(playing, .enter = play_enter, .tick = play_tick, .draw = play_draw);
