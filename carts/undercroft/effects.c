// Flashes on tiles, and numbers above them.
#include "effects.h"

#include "level.h"
#include "monsters.h"
#include "view.h"

enum { FLASH_TICKS = 10, NUMBER_TICKS = 26, MAX_NUMBERS = 12 };

typedef struct {
    CtCell at;
    int colour, number;
    uint32_t until;
} Mark;

static Mark flashes[ROWS][COLUMNS];
static Mark numbers[MAX_NUMBERS];
static uint32_t last_flash_ends;

void effect_flash(CtCell at, int colour) {
    last_flash_ends = ct_ticks() + FLASH_TICKS;
    flashes[at.y][at.x] = (Mark){.colour = colour, .until = last_flash_ends};
}

bool effects_are_flashing(void) {
    return ct_ticks() < last_flash_ends;
}

int effect_colour(CtCell at, int otherwise) {
    const Mark *flash = &flashes[at.y][at.x];
    return flash->until && ct_ticks() < flash->until ? flash->colour : otherwise;
}

// Below the tile if somebody is above it, so as not to hide the fight.
void effect_number(CtCell at, int colour, int number) {
    static unsigned next;
    CtCell above = {at.x, at.y - 1};
    bool is_taken = cell_equal(above, run.hero.at) || monster_at(above);
    numbers[next++ % MAX_NUMBERS] =
        (Mark){{at.x, at.y + (is_taken ? 1 : -1)}, colour, number, ct_ticks() + NUMBER_TICKS};
}

void effects_draw(void) {
    for (const Mark *mark = numbers; mark < numbers + MAX_NUMBERS; mark++) {
        if (ct_ticks() < mark->until && !cell_equal(mark->at, run.hero.at) &&
            !monster_at(mark->at)) {
            CtCell place = view_place(mark->at);
            ct_text(place.x, place.y, mark->colour, "%-2d", mark->number);
        }
    }
}
