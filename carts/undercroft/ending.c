// The end of a run, either way.
#include "assets.h"
#include "floors.h"
#include "monsters.h"
#include "scenes.h"
#include "view.h"

static int place; // Among the best scores, or -1.

void ending_record(void) {
    place = run_score() > 0 ? ct_score_submit(run_score()) : -1;
    ct_music_with(0, 1, 1, false);
    ct_play_with(SND_BELL, 1, 0, run.outcome == WON ? 1.5F : 0.7F);
    if (run.outcome == WON) {
        ct_log("Finished in %d turns, with %d points", run.turns, run_score());
    }
}

static void ending_enter(void) {
    if (run.outcome == WON) {
        ct_music(SND_DAWN);
    }
}

static void ending_tick(void) {
    if (ct_scene_ticks() > 45 && (ct_pressed(0, CT_A) || ct_pressed(0, CT_START))) {
        ct_scene_go(&title);
    }
}

static void ending_draw(void) {
    bool has_won = run.outcome == WON;
    CtAsset picture = has_won ? SPR_SUNRISE : SPR_GRAVE;
    ct_sprite(picture, 0, (SCREEN_WIDTH - ct_width(picture)) / 2.0F, 1, 0);
    if (has_won) {
        centred(12, CT_YELLOW, "The bell cracks from lip to crown.");
        centred(13, CT_WHITE,
                "The dead lie down where they stand. You climb into the morning,\n"
                "lock the door behind you, and go to see to the candles.");
    } else {
        centred(12, CT_RED, "%s, floor %d: slain by the %s.", floor_now()->name, run.depth + 1,
                SPECIES[run.killer].name);
        centred(14, CT_WHITE, "Tonight the bell will ring for you too.");
    }
    centred(16, CT_GREY, "Level %d  ·  %d slain  ·  %d gold  ·  %d turns", run.hero.level,
            run.hero.kills, run.hero.gold, run.turns);
    centred(18, CT_YELLOW, place == 0 ? "Score %d, the best yet" : "Score %d", run_score());
    centred(21, CT_GREY, "Press %s", ct_button_name(0, CT_A));
}

CT_SCENE(ending, .enter = ending_enter, .tick = ending_tick, .draw = ending_draw);
