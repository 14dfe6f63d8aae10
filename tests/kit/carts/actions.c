#include <cartty/actions.h>

#include "check.h"

CT_ACTION(jump, CT_BUTTON_ACTION);
CT_ACTION(fire, CT_BUTTON_ACTION);
CT_ACTION(accept, CT_BUTTON_ACTION);
CT_ACTION(climb, CT_1D_ACTION);
CT_ACTION(run, CT_1D_ACTION);
CT_ACTION(walk, CT_2D_ACTION);
CT_ACTION(aim, CT_2D_ACTION);
CT_ACTION(look, CT_2D_ACTION);

CT_CONTEXT(playing, {&jump, CT_FROM_BUTTON(CT_A)}, {&jump, CT_FROM_KEY(' ')},
           {&fire, CT_FROM_BUTTON(CT_B)}, {&fire, CT_FROM_AXIS(CT_RIGHT_TRIGGER)},
           {&walk, CT_FROM_DIRECTIONS, .scale = 2},
           {&walk, CT_FROM_KEY('w'), .player = 3, .swizzle = true, .negate = true},
           {&climb, CT_FROM_BUTTON(CT_UP)}, {&climb, CT_FROM_BUTTON(CT_RIGHT)},
           {&climb, CT_FROM_AXIS(CT_LEFT_STICK_X), .dead_zone = -1}, {&run, CT_FROM_DIRECTIONS},
           {&aim, CT_FROM_MOUSE}, {&look, CT_FROM_MOUSE_MOTION});
CT_CONTEXT(talking, {&accept, CT_FROM_BUTTON(CT_A)});
CT_EXCLUSIVE_CONTEXT(paused, {&accept, CT_FROM_BUTTON(CT_START)});

static bool is(int player, const CtAction *action, float x, float y) {
    return near(ct_action_vec(player, action).x, x) && near(ct_action_vec(player, action).y, y);
}

static void check_triggers(uint32_t tick) {
    ct_assert(ct_action_down(0, &jump) == ("-#######--#---"[tick] == '#'));
    ct_assert(ct_action_pressed(0, &jump) == ("-#--------#---"[tick] == '#'));
    ct_assert(ct_action_released(0, &jump) == ("--------#--#--"[tick] == '#'));
    ct_assert(ct_action_held(0, &jump, 0.5F) == ("------#-------"[tick] == '#'));
    ct_assert(ct_action_repeats(0, &jump, 0.3F, 0.2F) == ("-#--#-#---#---"[tick] == '#'));
    ct_assert(ct_action_pressed(2, &jump) == (tick == 11) && !ct_action_down(4, &jump) &&
              !ct_action_down(-1, &jump));
    if (tick == 3) {
        ct_assert(!ct_action_buffered(0, &jump, 0.1F) && ct_action_buffered(0, &jump, 0.2F) &&
                  !ct_action_buffered(0, &jump, 0.2F));
    }
}

static void overfill(void) {
    static CtContext many[CT_MAX_CONTEXTS];
    for (int i = 0; i < CT_MAX_CONTEXTS; i++) {
        ct_context_push(&many[i]);
    }
}

void cart_init(void) {
    ct_context_pop(NULL);
    ct_context_push(&playing);
}

void cart_tick(void) {
    if (ct_ticks() < 14) {
        check_triggers(ct_ticks());
    }
    switch (ct_ticks()) {
    case 13:
        ct_assert(is(0, &walk, 1.4142F, -1.4142F) && ct_action_value(0, &climb) == 1 &&
                  ct_action_value(0, &run) == 1);
        break;
    case 14: ct_assert(is(0, &walk, 0, 0) && near(ct_action_value(0, &climb), 20.0F / 127)); break;
    case 15:
        ct_assert(is(0, &walk, -2, 0) && ct_down(0, CT_LEFT) && ct_action_pressed(0, &walk));
        break;
    case 16: ct_assert(ct_action_pressed(0, &fire) && ct_action_value(0, &fire) == 1); break;
    case 18: ct_assert(is(0, &aim, 33, 36) && is(0, &look, 3, -4) && is(1, &aim, 0, 0)); break;
    case 20: ct_assert(ct_action_pressed(0, &jump)), ct_context_push(&talking); break;
    case 21:
        ct_assert(ct_action_released(0, &jump) && ct_action_down(0, &fire));
        ct_assert(ct_action_down(0, &accept) && !ct_action_pressed(0, &accept));
        ct_context_push(&paused);
        break;
    case 22:
        ct_assert(!ct_action_down(0, &fire) && !ct_action_down(0, &accept)),
            ct_context_pop(&talking), ct_context_pop(NULL);
        break;
    case 23: ct_assert(ct_action_down(0, &jump) && !ct_action_pressed(0, &jump)); break;
    case 26: ct_assert(is(3, &walk, 0, -1) && ct_pressed(1, CT_UP)), overfill(), done();
    }
}
