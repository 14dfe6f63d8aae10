// The four stages, wave by wave. Ships fly between y = 12 and y = 92.
#include "game.h"

enum { ROOF = TOP + 11, FLOOR = HEIGHT - 11 }; // Where turrets stand.

// clang-format off
static const Wave BELT[] = {
//  second count kind     path      y     step  gap    gift
    { 1,    5,   DRONE,   WEAVE,    52,     0,  0.45F, GIFT_POWER},
    { 3,    3,   ROCK,    STRAIGHT, 22,    30,  1.2F,  NO_GIFT},
    { 4,    2,   GUNNER,  HOVER,    24,    56,  0.3F,  NO_GIFT},
    { 5,    5,   DRONE,   WEAVE,    44,     0,  0.35F, NO_GIFT},
    { 9,    6,   DRONE,   CROSS,    18,     0,  0.3F,  NO_GIFT},
    {11,    6,   DRONE,   CROSS,    86,     0,  0.3F,  NO_GIFT},
    {14,    1,   POD,     WEAVE,    52,     0,  0,     GIFT_SEEKER},
    {16,    4,   DART,    CHASE,    20,    20,  0.7F,  NO_GIFT},
    {19,    5,   ROCK,    STRAIGHT, 84,   -16,  0.9F,  NO_GIFT},
    {24,    3,   GUNNER,  HOVER,    24,    28,  0.6F,  GIFT_BOMB},
    {28,    7,   DRONE,   LOOP,     24,     0,  0.3F,  NO_GIFT},
    {31,    7,   DRONE,   LOOP,     80,     0,  0.3F,  NO_GIFT},
    {34,    1,   CRUISER, HOVER,    52,     0,  0,     GIFT_HEART},
    {36,    4,   DART,    CHASE,    84,   -20,  0.8F,  NO_GIFT},
    {0},
};

static const Wave MOON[] = {
    { 2,    4,   JELLY,   WEAVE,    28,    14,  0.9F,  NO_GIFT},
    { 5,    3,   TURRET,  GROUND,   FLOOR,  0,  1.5F,  NO_GIFT},
    { 9,    8,   DRONE,   LOOP,     22,     0,  0.3F,  NO_GIFT},
    {11,    3,   GUNNER,  HOVER,    22,    24,  0.4F,  NO_GIFT},
    {13,    4,   MINE,    STRAIGHT, 24,    16,  1,     NO_GIFT},
    {17,    1,   SPINNER, HOVER,    48,     0,  0,     GIFT_BOMB},
    {19,    6,   DART,    CHASE,    16,    12,  0.5F,  NO_GIFT},
    {23,    4,   TURRET,  GROUND,   FLOOR,  0,  1.2F,  NO_GIFT},
    {24,    5,   JELLY,   WEAVE,    66,   -10,  0.9F,  NO_GIFT},
    {27,    1,   CRUISER, HOVER,    36,     0,  0,     NO_GIFT},
    {30,    8,   DRONE,   CROSS,    18,     0,  0.3F,  NO_GIFT},
    {30,    8,   DRONE,   CROSS,    86,     0,  0.3F,  NO_GIFT},
    {34,    2,   SPINNER, HOVER,    28,    44,  1,     NO_GIFT},
    {37,    1,   POD,     WEAVE,    52,     0,  0,     GIFT_HEART},
    {38,    3,   GUNNER,  HOVER,    24,    26,  0.5F,  NO_GIFT},
    {0},
};

static const Wave FOUNDRY[] = {
    { 2,    3,   TURRET,  GROUND,   FLOOR,  0,  1.6F,  NO_GIFT},
    { 3,    3,   TURRET,  GROUND,   ROOF,   0,  1.6F,  NO_GIFT},
    { 4,    1,   POD,     WEAVE,    52,     0,  0,     GIFT_SEEKER},
    { 6,    8,   DRONE,   WEAVE,    38,     0,  0.3F,  NO_GIFT},
    { 8,    8,   DART,    CHASE,    24,     8,  0.4F,  NO_GIFT},
    {12,    2,   CRUISER, HOVER,    34,    36,  1,     GIFT_POWER},
    {16,    8,   DRONE,   CROSS,    24,     0,  0.3F,  NO_GIFT},
    {18,    6,   MINE,    WEAVE,    32,     8,  0.8F,  NO_GIFT},
    {22,   10,   DRONE,   LOOP,     78,     0,  0.25F, NO_GIFT},
    {24,    4,   TURRET,  GROUND,   ROOF,   0,  1.2F,  NO_GIFT},
    {26,    4,   GUNNER,  HOVER,    28,    16,  0.5F,  GIFT_BOMB},
    {31,    4,   TURRET,  GROUND,   FLOOR,  0,  1.2F,  NO_GIFT},
    {32,    3,   SPINNER, HOVER,    30,    22,  1.5F,  NO_GIFT},
    {38,    8,   DART,    CHASE,    80,    -8,  0.4F,  NO_GIFT},
    {39,    4,   JELLY,   WEAVE,    30,    14,  0.8F,  NO_GIFT},
    {41,    1,   CRUISER, HOVER,    52,     0,  0,     GIFT_HEART},
    {0},
};

static const Wave CORONA[] = {
    { 2,   10,   DRONE,   CROSS,    16,     0,  0.25F, GIFT_POWER},
    { 2,   10,   DRONE,   CROSS,    88,     0,  0.25F, NO_GIFT},
    { 6,    6,   ROCK,    STRAIGHT, 18,    13,  0.6F,  NO_GIFT},
    { 8,    6,   JELLY,   WEAVE,    76,   -10,  0.7F,  NO_GIFT},
    {13,    3,   SPINNER, HOVER,    24,    28,  0.7F,  GIFT_SEEKER},
    {18,   10,   DART,    CHASE,    16,     8,  0.35F, NO_GIFT},
    {22,    3,   CRUISER, HOVER,    24,    28,  1,     GIFT_BOMB},
    {28,    7,   MINE,    WEAVE,    76,    -8,  0.6F,  NO_GIFT},
    {32,    5,   GUNNER,  HOVER,    20,    16,  0.4F,  GIFT_HEART},
    {34,   10,   DRONE,   LOOP,     22,     0,  0.25F, NO_GIFT},
    {36,    2,   SPINNER, HOVER,    30,    44,  0,     NO_GIFT},
    {41,    1,   POD,     WEAVE,    52,     0,  0,     GIFT_HEART},
    {0},
};

const Stage STAGES[STAGE_COUNT] = {
    {.name = "The Shattered Belt", .waves = BELT, .bullet_pace = 0.9F, .music = SND_BELT,
     .boss = BOSS_PINCER, .boss_second = 46, .boss_music = SND_GUARDIAN,
     .landmark = SPR_PLANET, .far = SPR_CLOUDS, .near = SPR_RUBBLE,
     .shades = {0x0A0A1E, 0x15153A, 0x24245A, 0x38387C, 0x5454A0}},
    {.name = "The Glass Moon", .waves = MOON, .bullet_pace = 1, .music = SND_GLASS,
     .boss = BOSS_MEDUSA, .boss_second = 49, .boss_music = SND_GUARDIAN,
     .landmark = SPR_MOON, .far = SPR_PEAKS, .near = SPR_ICE,
     .shades = {0x04121C, 0x082434, 0x0E3C50, 0x185A6C, 0x2E8490}},
    {.name = "The Foundry", .waves = FOUNDRY, .bullet_pace = 1.1F, .music = SND_FOUNDRY,
     .boss = BOSS_ANVIL, .boss_second = 52, .boss_music = SND_GUARDIAN,
     .far = SPR_TOWERS, .near = SPR_GIRDERS, .has_roof = true,
     .shades = {0x0A0F0C, 0x141F18, 0x223426, 0x384E34, 0x62753F}},
    {.name = "The Corona", .waves = CORONA, .bullet_pace = 1.15F, .music = SND_CORONA,
     .boss = BOSS_ECLIPSE, .boss_second = 49, .boss_music = SND_FINALE,
     .landmark = SPR_DARK_SUN, .far = SPR_CLOUDS, .near = SPR_FLARES,
     .shades = {0x12060C, 0x280A14, 0x46101A, 0x6C1C1C, 0x983420}},
};
// clang-format on
