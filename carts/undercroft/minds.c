// How each kind of monster spends its turn. Most share one map of the distances to the hero; those
// that move by other rules find a path of their own.
#include "assets.h"
#include "effects.h"
#include "hero.h"
#include "level.h"
#include "light.h"
#include "monsters.h"

enum { SCENT_STEPS = 16, BOW_REACH = 7, TOLL_REACH = 8, BONES_TURNS = 5, MOST_RAISED = 3 };

static int32_t scent[ROWS][COLUMNS]; // The cost of the way to the hero, or -1 if that is too far.

static int steps_away(const Monster *monster) {
    return cell_steps(monster->at, run.hero.at);
}

static void attack(const Monster *monster) {
    hero_hurt(monster->species, species_of(monster)->verb, species_of(monster)->power);
}

// Goes down the scent with a sign of -1, and up it with 1. False when no step does.
static bool follow_scent(Monster *monster, int sign) {
    int here = scent[monster->at.y][monster->at.x];
    int first = ct_random_int(0, 3);
    for (int i = 0; i < 4 && here >= 0; i++) {
        CtCell to = cell_add(monster->at, DIRECTIONS[(first + i) % 4]);
        if (scent[to.y][to.x] >= 0 && (scent[to.y][to.x] - here) * sign > 0 && is_vacant(to)) {
            monster->at = to;
            return true;
        }
    }
    return false;
}

static void follow_path(Monster *monster, int (*cost)(int x, int y)) {
    CtGrid grid = {.columns = COLUMNS, .rows = ROWS, .cost = cost, .max_cost = 24};
    CtCell to;
    if (steps_away(monster) < SCENT_STEPS &&
        ct_find_path(&grid, monster->at, run.hero.at, &to, 1) > 1 && !monster_at(to)) {
        monster->at = to;
    }
}

static void brawl(Monster *monster) {
    if (steps_away(monster) == 1) {
        attack(monster);
    } else {
        follow_scent(monster, -1);
    }
}

static void rat(Monster *monster) {
    bool is_afraid = monster->health <= 2 && monster->charge++ < 3;
    if (!is_afraid || !follow_scent(monster, 1)) {
        brawl(monster);
    }
}

static void bat(Monster *monster) {
    CtCell to = cell_add(monster->at, DIRECTIONS[ct_random_int(0, 3)]);
    if (ct_chance(0.5F) && is_vacant(to)) {
        monster->at = to;
    }
    brawl(monster);
}

static void bones(Monster *monster) {
    if (++monster->charge > BONES_TURNS) {
        monster->species = SKELETON;
        monster->health = SPECIES[SKELETON].health;
        if (is_seen(monster->at)) {
            say(CT_PEACH, "The bones rattle, and stand.");
        }
    }
}

static void spider(Monster *monster) {
    if (steps_away(monster) == 1) {
        attack(monster);
        run.hero.poison_turns = 3;
    } else if (steps_away(monster) <= 3) {
        follow_scent(monster, -1);
        follow_scent(monster, -1);
    }
}

// To a hound another monster is worth a detour, so a pack spreads out and comes from all sides.
static int flanking_cost(int x, int y) {
    return !walking_cost(x, y) ? 0 : monster_at((CtCell){x, y}) ? 8 : 1;
}

static void hound(Monster *monster) {
    if (steps_away(monster) == 1) {
        attack(monster);
    } else if (scent[monster->at.y][monster->at.x] >= 0) {
        follow_path(monster, flanking_cost);
        follow_path(monster, flanking_cost);
    }
}

static int haunting_cost(int x, int y) {
    return is_inside((CtCell){x, y});
}

static void wraith(Monster *monster) {
    if (steps_away(monster) == 1) {
        attack(monster);
        monster->health = (int)fminf(monster->health + 2, SPECIES[WRAITH].health);
    } else {
        follow_path(monster, haunting_cost);
    }
}

static void take_aim(Monster *monster) {
    monster->is_aiming = true;
    monster->aim = run.hero.at;
    ct_play(SND_WARN);
}

static bool is_in_line_of_fire(CtCell from, CtCell aim, CtCell target) {
    CtCell way = {(aim.x > from.x) - (aim.x < from.x), (aim.y > from.y) - (aim.y < from.y)};
    CtCell at = cell_add(from, way);
    for (int steps = 0; steps < BOW_REACH && tile_at(at)->terrain != WALL; steps++) {
        if (cell_equal(at, target)) {
            return true;
        }
        at = cell_add(at, way);
    }
    return false;
}

static void archer(Monster *monster) {
    CtCell hero = run.hero.at;
    bool is_lined_up = monster->at.x == hero.x || monster->at.y == hero.y;
    if (is_lined_up && is_seen(monster->at) && is_in_line_of_fire(monster->at, hero, hero)) {
        take_aim(monster);
    } else {
        follow_scent(monster, -1);
    }
}

static void golem(Monster *monster) {
    if (steps_away(monster) == 1) {
        take_aim(monster);
    } else if (run.turns % 2) {
        follow_scent(monster, -1);
    }
}

static bool raise_the_dead(const Monster *monster, SpeciesId species) {
    int raised = 0;
    EACH_MONSTER(other) {
        raised += other->is_raised && is_seen(other->at);
    }
    if (raised >= MOST_RAISED || !is_seen(monster->at) || !monster_raise(species, monster->at)) {
        return false;
    }
    say(CT_PINK, "The %s calls up a %s.", species_of(monster)->name, SPECIES[species].name);
    ct_play_with(SND_SPELL, 1, 0, 0.5F);
    return true;
}

static void cantor(Monster *monster) {
    if (++monster->charge >= 4 && raise_the_dead(monster, SKELETON)) {
        monster->charge = 0;
    } else if (steps_away(monster) == 1 || steps_away(monster) > 4) {
        brawl(monster);
    } else if (run.turns % 2) {
        follow_scent(monster, 1);
    }
}

// Once it is half dead it tolls more often, and calls up worse.
static void ringer(Monster *monster) {
    bool is_enraged = monster->health < SPECIES[RINGER].health / 2;
    monster->charge++;
    if (monster->charge % (is_enraged ? 3 : 4) == 0 && steps_away(monster) < TOLL_REACH) {
        say(CT_YELLOW, "The great bell swings back.");
        take_aim(monster);
    } else if (monster->charge % 7 != 0 ||
               !raise_the_dead(monster, is_enraged ? WRAITH : SKELETON)) {
        brawl(monster);
    }
}

bool monster_threatens(const Monster *monster, CtCell at) {
    if (!monster->is_aiming) {
        return false;
    }
    if (monster->species == ARCHER) {
        return is_in_line_of_fire(monster->at, monster->aim, at);
    }
    if (monster->species == RINGER) { // A chequerboard, from which any step is an escape.
        return cell_steps(at, monster->aim) % 2 == 0 && cell_steps(at, monster->at) <= TOLL_REACH &&
               is_walkable(at);
    }
    return cell_equal(at, monster->aim);
}

static void let_fly(Monster *monster) {
    bool is_toll = monster->species == RINGER;
    EACH_CELL(at) {
        if (monster_threatens(monster, at)) {
            effect_flash(at, CT_PEACH);
        }
    }
    ct_play(is_toll ? SND_BELL : monster->species == GOLEM ? SND_FIRE : SND_STRIKE);
    if (!monster_threatens(monster, run.hero.at)) {
        say(CT_GREY, "The %s misses.", species_of(monster)->name);
    } else if (is_toll) {
        hero_hurt(RINGER, "deafens", 2 * SPECIES[RINGER].power);
    } else {
        attack(monster);
    }
    monster->is_aiming = false;
    monster->rest_turns = is_toll ? 1 : 2;
}

static void act(Monster *monster) {
    static void (*const MINDS[SPECIES_COUNT])(Monster *) = {
        [RAT] = rat,       [BAT] = bat,       [SKELETON] = brawl, [BONES] = bones,
        [ARCHER] = archer, [SLIME] = brawl,   [SPIDER] = spider,  [HOUND] = hound,
        [GOLEM] = golem,   [WRAITH] = wraith, [CANTOR] = cantor,  [RINGER] = ringer};
    if (monster->frozen_turns > 0) {
        monster->frozen_turns--;
    } else if (monster->rest_turns > 0) {
        monster->rest_turns--;
    } else if (monster->is_aiming) {
        let_fly(monster);
    } else if (monster->is_awake) {
        MINDS[monster->species](monster);
    } else if (is_seen(monster->at) && (monster->species == RINGER || ct_chance(0.3F))) {
        monster_wake(monster);
    }
}

static void lay_scent(void) {
    CtGrid nearby = WALKING;
    nearby.max_cost = SCENT_STEPS;
    ct_find_costs(&nearby, run.hero.at, &scent[0][0]);
}

void monsters_act(void) {
    bool has_scent = false;
    EACH_MONSTER(monster) {
        if (monster->is_awake && !has_scent) {
            lay_scent();
            has_scent = true;
        }
        if (run.outcome == UNDER_WAY) {
            act(monster);
        }
    }
}
