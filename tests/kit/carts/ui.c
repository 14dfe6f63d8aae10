#include <cartty/ui.h>

#include "check.h"

static CtMenu menu = {.items = {"One", "Two", "Three"}};
static CtDialogue dialogue = {.lines = 1, .speed = 60};

void cart_tick(void) {
    static const int CHOICES[] = {-1, -1, -1, -1, 1, CT_MENU_BACK, -1, 2};
    uint32_t tick = ct_ticks();
    if (tick < 8) {
        ct_assert(ct_menu_tick(&menu) == CHOICES[tick] && menu.selected == "02011122"[tick] - '0');
        ct_assert(ct_menu_tick(&(CtMenu){0}) < 0);
        ct_menu_draw(&menu, 80, 48);
    }
    if (tick == 10) {
        ct_dialogue_open(&dialogue, "Owl", "é is one letter, and this line is just too long\fLast");
    }
    ct_assert(ct_dialogue_tick(&dialogue) == (tick >= 10 && tick <= 17));
    ct_dialogue_draw(&dialogue);
    switch (tick) {
    case 10: ct_assert(dialogue.typed - dialogue.page == 2); break;
    case 12: ct_assert(dialogue.typed == dialogue.end); break;
    case 13: ct_assert(!strncmp(dialogue.page, "just too", 8)); break;
    case 15: ct_assert(!strcmp(dialogue.page, "Last")); break;
    case 18: done();
    }
}
