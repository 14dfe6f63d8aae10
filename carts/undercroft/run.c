// The course of a run: its start, its turns, its floors and its save.
#include "run.h"

#include "assets.h"
#include "effects.h"
#include "floors.h"
#include "hero.h"
#include "light.h"
#include "monsters.h"
#include "view.h"

// Raise this when Run changes, so that an old save is passed over.
enum { VERSION = 1 };

Run run;

static void arrive(void) {
    floor_build();
    view_enter_floor();
    ct_music_with(floor_now()->music, 1, 1, true);
    say(CT_PEACH, "%s", floor_now()->greeting);
    if (run.depth == 0) {
        say(CT_PEACH, "%s explores; %s helps.", ct_button_name(0, CT_A),
            ct_button_name(0, CT_START));
    }
    run_save();
}

void run_begin(void) {
    run = (Run){.version = VERSION, .outcome = UNDER_WAY, .hero = hero_new()};
    log_clear();
    arrive();
}

void run_descend(void) {
    run.depth++;
    hero_heal(run.hero.max_health / 3);
    ct_play(SND_STAIRS);
    arrive();
}

void run_end_turn(void) {
    run.turns++;
    light_look();
    monsters_act();
    hero_suffer_poison();
    run_save();
}

int run_score(void) {
    int victory = run.outcome == WON ? 2000 + (int)fmaxf(0, 4000 - run.turns) : 0;
    return run.hero.gold + 10 * run.hero.kills + 200 * run.depth + victory;
}

void run_save(void) {
    ct_save(&run, sizeof run);
}

bool run_load(void) {
    bool fits = ct_save_size() == sizeof run && ct_load(&run, sizeof run) && run.version == VERSION;
    return fits && run.outcome == UNDER_WAY;
}
