// Everything that lasts from turn to turn. It is one struct with no pointers, which is also the
// save.
#ifndef RUN_H
#define RUN_H

#include <cartty.h>
#include <cartty/grid.h>

enum { COLUMNS = 42, ROWS = 27, FLOOR_COUNT = 6, MAX_MONSTERS = 40 };

typedef enum { WALL, GROUND, STAIRS, WATER, LAVA, MOSS, BRAZIER, FONT, DRY_FONT, TERRAINS } Terrain;

// Those before PACK_KINDS go in the pack. The others take effect when they are picked up.
typedef enum {
    NO_ITEM,
    DRAUGHT,
    FLASK,
    FROST,
    STORM,
    BLINK,
    PACK_KINDS,
    GOLD = PACK_KINDS,
    WEAPON,
    ARMOUR,
    ITEM_KINDS
} Item;

typedef enum {
    NOBODY,
    RAT,
    BAT,
    SKELETON,
    BONES,
    ARCHER,
    SLIME,
    SPIDER,
    HOUND,
    GOLEM,
    WRAITH,
    CANTOR,
    RINGER,
    SPECIES_COUNT
} SpeciesId;

typedef struct {
    uint8_t terrain, item;
    bool is_known;
} Tile;

typedef struct {
    SpeciesId species; // NOBODY in a free slot.
    CtCell at;
    int health;
    int rest_turns, frozen_turns;
    int charge; // Turns toward its special move.
    bool is_awake;
    bool is_raised; // It rises no more, and gives no experience.
    bool is_aiming; // Its next move is a blow, at the tiles that `aim` stands for.
    CtCell aim;
} Monster;

typedef struct {
    CtCell at;
    int health, max_health, poison_turns;
    int level, experience, boons_due;
    int might, guard;   // From boons.
    int weapon, armour; // How many of each have been found.
    int gold, kills;
    int pack[PACK_KINDS];
} Hero;

typedef enum { NOT_BEGUN, UNDER_WAY, LOST, WON } Outcome;

typedef struct {
    int version;
    Outcome outcome;
    int depth; // From 0.
    int turns;
    SpeciesId killer;
    bool has_met[SPECIES_COUNT];
    Hero hero;
    CtCell stairs;
    bool is_chasing;
    CtCell quarry; // Where the foe that the hero is after was last seen.
    Monster monsters[MAX_MONSTERS];
    Tile tiles[ROWS][COLUMNS];
} Run;

extern Run run;

void run_begin(void);
void run_descend(void);
void run_end_turn(void); // The hero has acted, and now the world does.
int run_score(void);
void run_save(void);
bool run_load(void); // False unless a run is under way.

#endif
