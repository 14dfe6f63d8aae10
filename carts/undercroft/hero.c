#include "hero.h"

#include "assets.h"
#include "effects.h"
#include "items.h"
#include "level.h"
#include "monsters.h"

static Hero *const hero = &run.hero;

Hero hero_new(void) {
    return (Hero){.health = 30, .max_health = 30, .level = 1, .pack = {[DRAUGHT] = 1, [FLASK] = 1}};
}

int hero_power(void) {
    return 4 + 2 * hero->weapon + hero->might;
}

int hero_defence(void) {
    return hero->armour + hero->guard;
}

int hero_next_level(void) {
    return 6 + 5 * hero->level + hero->level * hero->level;
}

int roll_damage(int power) {
    return ct_random_int((power + 1) / 2, power);
}

static void strike(Monster *monster) {
    bool is_helpless = !monster->is_awake || monster->frozen_turns > 0;
    say(CT_WHITE, "You %s the %s.", is_helpless ? "smite" : "hit", species_of(monster)->name);
    ct_play_with(SND_STRIKE, 1, 0, is_helpless ? 0.7F : 1);
    monster_hurt(monster, roll_damage(hero_power()) * (is_helpless ? 2 : 1));
}

static bool drink(Tile *font) {
    if (hero->health == hero->max_health) {
        say(CT_GREY, "The font will heal you once. You do not need it yet.");
        return false;
    }
    font->terrain = DRY_FONT;
    say(CT_CYAN, "You drink the font dry, and your wounds close.");
    hero_heal(hero->max_health);
    ct_play(SND_HEAL);
    return true;
}

static void walk(CtCell to) {
    hero->at = to;
    ct_play_with(SND_STEP, 1, 0, tile_at(to)->terrain == WATER ? 3 : run.turns % 2 ? 1 : 1.2F);
    item_pick_up(tile_at(to));
    if (tile_at(to)->terrain == STAIRS) {
        say(CT_YELLOW, "Stairs lead down from here. %s takes them.", ct_button_name(0, CT_Y));
    }
}

bool hero_step(CtCell to) {
    Monster *monster = monster_at(to);
    if (monster) {
        strike(monster);
    } else if (tile_at(to)->terrain == FONT) {
        return drink(tile_at(to));
    } else if (is_walkable(to)) {
        walk(to);
    } else {
        return false;
    }
    return true;
}

void hero_heal(int points) {
    hero->health = (int)fminf(hero->max_health, hero->health + points);
    hero->poison_turns = 0;
}

void hero_hurt(SpeciesId attacker, const char *verb, int power) {
    int damage = (int)fmaxf(1, roll_damage(power) - ct_random_int(0, hero_defence()));
    say(CT_RED, "The %s %s you.", SPECIES[attacker].name, verb);
    effect_flash(hero->at, CT_RED);
    effect_number(hero->at, CT_RED, damage);
    ct_play(SND_HURT);
    hero->health = (int)fmaxf(0, hero->health - damage);
    if (hero->health == 0) {
        run.outcome = LOST;
        run.killer = attacker;
        say(CT_WHITE, "Your torch goes out.");
    }
}

// Poison never takes the last point.
void hero_suffer_poison(void) {
    if (hero->poison_turns > 0) {
        hero->poison_turns--;
        hero->health -= hero->health > 1;
    }
}

void hero_learn(int experience) {
    for (hero->experience += experience; hero->experience >= hero_next_level(); hero->level++) {
        hero->experience -= hero_next_level();
        hero->boons_due++;
    }
}

void hero_take_boon(Boon boon) {
    int growth = boon == VIGOUR ? 10 : 3;
    hero->boons_due--;
    hero->might += boon == MIGHT;
    hero->guard += boon == GUARD;
    hero->max_health += growth;
    hero_heal(growth + 5);
    say(CT_GREEN, "You are %s for it.",
        boon == VIGOUR  ? "hardier"
        : boon == MIGHT ? "stronger"
                        : "warier");
    run_save();
}
