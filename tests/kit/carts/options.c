#include <cartty/ui.h>

#include "check.h"

static float volume = 0.87F;
static bool shakes;
static CtMenu menu = {
    .items = {"Volume", "Shake"}, .sliders = {&volume}, .toggles = {[1] = &shakes}};
static CtDialogue dialogue = {.lines = 1, .speed = 6000};

static void use_menu(uint32_t tick) {
    int choice = ct_menu_tick(&menu);
    ct_menu_draw(&menu, 80, 48);
    switch (tick) {
    case 1: ct_assert(choice == 0 && volume == 1); break;
    case 2: // It is at its end, and A means nothing to it.
    case 3: ct_assert(choice == CT_MENU_WAITING && volume == 1); break;
    case 4: ct_assert(choice == 0 && volume == 0.9F); break;
    case 6: ct_assert(choice == 1 && shakes); break;
    case 7: ct_assert(choice == 1 && !shakes); break;
    case 8: ct_assert(choice == 0 && volume == 0.5F); break;
    case 9: ct_assert(choice == 0 && volume == 0 && menu.selected == 0); break;
    case 11: ct_assert(choice == CT_MENU_WAITING && volume == 0); break;
    }
}

static void talk_tick(void) {
    uint32_t tick = ct_ticks();
    if (tick < 12) {
        use_menu(tick);
    } else if (tick == 12) {
        ct_dialogue_ask(&dialogue, NULL, "One " CT_INK(CT_RED) "two\fthree" CT_INK_END "?\f", "Yes",
                        "No");
    }
    ct_assert(ct_dialogue_tick(&dialogue) == (tick >= 12 && tick <= 18));
    ct_assert(ct_dialogue_is_open(&dialogue) == (tick >= 12 && tick < 18));
    ct_assert(ct_dialogue_answer(&dialogue) == (tick == 18 ? 1 : -1));
    ct_assert(tick != 15 || dialogue.ink == CT_RED + 1);
    ct_dialogue_draw(&dialogue);
    if (tick == 20) {
        CtMenu wide = {.items = {"No", "Yes, though it takes far more than one line to say so"}};
        ct_menu_draw(&wide, 80, 48);
        ct_assert(wide.x >= 0 && wide.x + wide.w <= 160 && wide.row_h == 13);
        done();
    }
}

CT_SCENE(talk, .tick = talk_tick);

// There is no cart_tick.
void cart_init(void) {
    ct_scene_go(&talk);
}
