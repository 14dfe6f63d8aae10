#include "monsters.h"

#include "assets.h"
#include "effects.h"
#include "hero.h"
#include "level.h"
#include "light.h"

// clang-format off
const Species SPECIES[SPECIES_COUNT] = {
    // Name, verb, glyph, colour, health, power, experience, lore.
    [RAT]      = {"rat",        "bites",   'r', CT_PEACH,   6,  3,  2, "A rat. It will run when it is hurt."},
    [BAT]      = {"bat",        "nips",    'b', CT_PINK,    4,  2,  2, "A bat, quick and aimless."},
    [SKELETON] = {"skeleton",   "claws",   's', CT_WHITE,   9,  4,  4, "A skeleton. Break its bones too, or it will rise."},
    [BONES]    = {"bone pile",  NULL,      '%', CT_WHITE,   1,  0,  0, NULL},
    [ARCHER]   = {"archer",     "shoots",  'a', CT_YELLOW,  8,  9,  5, "An archer. Step off the red tiles before it shoots."},
    [SLIME]    = {"slime",      "burns",   'j', CT_GREEN,  20,  5,  7, "A slime. A blow will divide it."},
    [SPIDER]   = {"spider",     "bites",   'x', CT_YELLOW, 12,  5,  7, "A spider. It lies in wait, and its bite is poison."},
    [HOUND]    = {"hound",      "mauls",   'h', CT_ORANGE, 15,  7,  8, "A hound. It is fast, and its howl wakes others."},
    [GOLEM]    = {"golem",      "crushes", 'G', CT_PEACH,  36, 26, 16, "A golem. Dodge its fist, and strike while it recovers."},
    [WRAITH]   = {"wraith",     "drains",  'W', CT_CYAN,   20,  9, 12, "A wraith. Walls are nothing to it."},
    [CANTOR]   = {"cantor",     "strikes", 'C', CT_PINK,   18,  7, 12, "A cantor. It hangs back, and sings up the dead."},
    [RINGER]   = {"Bellringer", "batters", 'B', CT_YELLOW, 190, 14, 0, "The Bellringer turns. Keep off the red when the bell swings!"},
};
// clang-format on

const Species *species_of(const Monster *monster) {
    return &SPECIES[monster->species];
}

Monster *monster_from(Monster *slot) {
    for (; slot < run.monsters + MAX_MONSTERS; slot++) {
        if (slot->species != NOBODY) {
            return slot;
        }
    }
    return NULL;
}

Monster *monster_at(CtCell at) {
    EACH_MONSTER(monster) {
        if (cell_equal(monster->at, at)) {
            return monster;
        }
    }
    return NULL;
}

// Bones can wait until the others are dealt with.
static int remoteness(const Monster *monster) {
    return 2 * cell_steps(monster->at, run.hero.at) + (monster->species == BONES);
}

Monster *nearest_foe(void) {
    Monster *nearest = NULL;
    EACH_MONSTER(monster) {
        if (is_seen(monster->at) && (!nearest || remoteness(monster) < remoteness(nearest))) {
            nearest = monster;
        }
    }
    return nearest;
}

Monster *monster_add(SpeciesId species, CtCell at) {
    for (Monster *slot = run.monsters; slot < run.monsters + MAX_MONSTERS; slot++) {
        if (slot->species == NOBODY) {
            *slot = (Monster){.species = species, .at = at, .health = SPECIES[species].health};
            return slot;
        }
    }
    return NULL;
}

Monster *monster_raise(SpeciesId species, CtCell beside) {
    int first = ct_random_int(0, 3);
    for (int i = 0; i < 4; i++) {
        CtCell at = cell_add(beside, DIRECTIONS[(first + i) % 4]);
        Monster *monster = is_vacant(at) ? monster_add(species, at) : NULL;
        if (monster) {
            monster->is_awake = monster->is_raised = true;
            monster->rest_turns = 1;
            effect_flash(at, CT_PURPLE);
            return monster;
        }
    }
    return NULL;
}

static void howl(CtCell from) {
    say(CT_ORANGE, "The hound howls.");
    ct_play(SND_HOWL);
    EACH_MONSTER(other) {
        other->is_awake |= cell_steps(other->at, from) < 9 && other->species != RINGER;
    }
}

void monster_wake(Monster *monster) {
    if (monster->is_awake) {
        return;
    }
    monster->is_awake = true;
    if (!run.has_met[monster->species]) {
        run.has_met[monster->species] = true;
        say(CT_PEACH, "%s", species_of(monster)->lore);
    }
    if (monster->species == HOUND) {
        howl(monster->at);
    }
}

static void die(Monster *monster) {
    say(CT_GREY, "The %s is destroyed.", species_of(monster)->name);
    ct_play(SND_SLAY);
    if (!monster->is_raised) {
        run.hero.kills++;
        hero_learn(species_of(monster)->experience);
    }
    if (monster->species == RINGER) {
        run.outcome = WON;
    }
    bool leaves_bones = monster->species == SKELETON && !monster->is_raised;
    *monster = (Monster){.species = leaves_bones ? BONES : NOBODY,
                         .at = monster->at,
                         .health = 1,
                         .is_awake = true,
                         .is_raised = true};
}

static void divide(Monster *slime) {
    Monster *half = monster_raise(SLIME, slime->at);
    if (half) {
        half->health = slime->health / 2;
        slime->health -= half->health;
        say(CT_GREEN, "It divides.");
    }
}

void monster_hurt(Monster *monster, int damage) {
    effect_flash(monster->at, CT_SLATE);
    effect_number(monster->at, CT_WHITE, damage);
    monster->health -= damage;
    if (monster->health <= 0) {
        die(monster);
        return;
    }
    monster_wake(monster);
    if (monster->species == SLIME && monster->health >= 8) {
        divide(monster);
    }
}
