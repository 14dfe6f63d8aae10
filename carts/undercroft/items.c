#include "items.h"

#include "assets.h"
#include "effects.h"
#include "hero.h"
#include "level.h"
#include "light.h"
#include "monsters.h"

static Hero *const hero = &run.hero;

static bool drink_draught(void) {
    if (hero->health == hero->max_health) {
        say(CT_GREY, "You are not hurt.");
        return false;
    }
    say(CT_GREEN, "The draught is bitter, and warms you through.");
    hero_heal(hero->max_health * 3 / 5);
    effect_flash(hero->at, CT_FOREST);
    ct_play(SND_HEAL);
    return true;
}

static bool has_target(void) {
    if (!nearest_foe()) {
        say(CT_GREY, "No foe is in sight.");
    }
    return nearest_foe() != NULL;
}

static bool throw_flask(void) {
    if (!has_target()) {
        return false;
    }
    CtCell target = nearest_foe()->at;
    say(CT_ORANGE, "The flask bursts into flame.");
    EACH_CELL(at) {
        if (cell_steps(at, target) <= 2 && is_seen(at) && !cell_equal(at, hero->at)) {
            if (monster_at(at)) {
                monster_hurt(monster_at(at), roll_damage(14 + 3 * run.depth));
            }
            effect_flash(at, cell_steps(at, target) < 2 ? CT_YELLOW : CT_ORANGE);
        }
    }
    ct_play(SND_FIRE);
    return true;
}

static bool read_frost(void) {
    if (!has_target()) {
        return false;
    }
    say(CT_CYAN, "Rime races over the stones.");
    EACH_CELL(at) {
        Monster *monster = is_seen(at) ? monster_at(at) : NULL;
        if (monster) {
            monster->frozen_turns = monster->species == RINGER ? 3 : 6;
            monster->is_aiming = false;
        }
        effect_flash(at, monster ? CT_WHITE : CT_BLUE);
    }
    ct_play_with(SND_SPELL, 1, 0, 1.5F);
    return true;
}

static bool read_storm(void) {
    if (!has_target()) {
        return false;
    }
    say(CT_YELLOW, "Lightning leaps from the page.");
    EACH_MONSTER(monster) {
        if (is_seen(monster->at)) {
            for (CtCell at = monster->at; at.y >= 0; at.y--) {
                effect_flash(at, CT_YELLOW);
            }
            monster_hurt(monster, roll_damage(10 + 3 * run.depth));
        }
    }
    ct_play_with(SND_FIRE, 1, 0, 2.5F);
    return true;
}

static int steps_to_danger(CtCell at) {
    int least = COLUMNS + ROWS;
    EACH_MONSTER(monster) {
        int steps = cell_steps(at, monster->at);
        least = steps < least ? steps : least;
    }
    return least;
}

static bool read_blink(void) {
    if (!has_target()) {
        return false;
    }
    int best = 0;
    EACH_CELL(at) {
        int steps = tile_at(at)->is_known && is_walkable(at) ? steps_to_danger(at) : 0;
        if (steps > best) {
            best = steps;
            hero->at = at;
        }
    }
    say(CT_PINK, "The world folds, and you are elsewhere.");
    effect_flash(hero->at, CT_PINK);
    ct_play(SND_SPELL);
    return true;
}

const ItemKind ITEMS[ITEM_KINDS] = {
    [DRAUGHT] = {"healing draught", '!', CT_GREEN, "heals most wounds, and poison", drink_draught},
    [FLASK] = {"fire flask", '!', CT_ORANGE, "burns around the nearest foe", throw_flask},
    [FROST] = {"frost scroll", '?', CT_CYAN, "freezes every foe in sight", read_frost},
    [STORM] = {"storm scroll", '?', CT_YELLOW, "strikes every foe in sight", read_storm},
    [BLINK] = {"blink scroll", '?', CT_PINK, "takes you somewhere safer", read_blink},
    [GOLD] = {.glyph = '$', .colour = CT_YELLOW},
    [WEAPON] = {.glyph = '/', .colour = CT_WHITE},
    [ARMOUR] = {.glyph = '[', .colour = CT_WHITE},
};

// Every other floor has a weapon, and the rest have armour.
const char *weapon_name(void) {
    static const char *const NAMES[] = {"Candlestick", "Iron spade", "Long sword", "Silver maul"};
    return NAMES[hero->weapon];
}

const char *armour_name(void) {
    static const char *const NAMES[] = {"Wool habit", "Leather coat", "Chain shirt",
                                        "Saint's plate"};
    return NAMES[hero->armour];
}

bool item_fits(Item item) {
    return item >= PACK_KINDS || hero->pack[item] < PACK_MOST;
}

static void take(Item item) {
    if (item == GOLD) {
        int coins = roll_damage(20 + 10 * run.depth);
        hero->gold += coins;
        say(CT_YELLOW, "You find %d gold.", coins);
    } else if (item == WEAPON) {
        hero->weapon++;
        say(CT_CYAN, "A better weapon: %s.", weapon_name());
    } else if (item == ARMOUR) {
        hero->armour++;
        say(CT_CYAN, "Better armour: %s.", armour_name());
    } else {
        hero->pack[item]++;
        say(ITEMS[item].colour, "You take a %s, which %s.", ITEMS[item].name, ITEMS[item].help);
    }
    ct_play(item == GOLD ? SND_COIN : SND_FIND);
}

void item_pick_up(Tile *tile) {
    if (tile->item && item_fits(tile->item)) {
        take(tile->item);
        tile->item = NO_ITEM;
    } else if (tile->item) {
        say(CT_GREY, "You have no room for another %s.", ITEMS[tile->item].name);
    }
}

bool item_use(Item item) {
    if (hero->pack[item] == 0) {
        say(CT_GREY, "You have no %s.", ITEMS[item].name);
        return false;
    }
    bool is_used = ITEMS[item].use();
    hero->pack[item] -= is_used;
    return is_used;
}
