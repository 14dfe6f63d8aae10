// Swarm: gather gold motes from the waves, and carry their light to the springs that make them.
// The motes take every entity that the cart has, so the few other things are plain structs.
#ifndef SWARM_H
#define SWARM_H

#include <cartty.h>
#include <cartty/geometry.h>

#include "assets.h"

enum { WIDTH = 640, HEIGHT = 360, BAR_HEIGHT = 16, MAX_SPRINGS = 5 };
enum { LAYER_THINGS = 1, LAYER_TEXT = 2 };

// The frames of a mote. Each colour beats the next, and the last the first.
enum { RED, GOLD, BLUE, COLOURS };

static inline bool beats(int colour, int other) {
    return (colour + 1) % COLOURS == other;
}

typedef struct {
    const char *name;
    int seconds;
    float wave_seconds[COLOURS]; // How long a spring gives each colour.
    int hornets;
    float hornet_speed;
    int spring_count;
    CtVec springs[MAX_SPRINGS];
} Round;

typedef struct {
    CtVec at, heading;
    float light;      // From 0 to 1, which is what a spring needs.
    float flare_wait; // Seconds until it can flare again.
    float safe_for;
} Beacon;

// swarm.c
extern int meetings; // In this tick.
void motes_paint(CtVec at, float radius, int colour);
void motes_dazzle(CtVec at, float radius, float seconds);

// ground.c
void ground_lay(int (*colour_at)(CtVec at));
void ground_flood(CtVec from, float radius);
void ground_sample(int motes);
int ground_allows(const CtBody *where, int colour); // Gives that colour, or else its own.
void ground_draw(void);

// springs.c
void springs_start(const Round *round);
void springs_tick(void);
float springs_pour(CtVec from, float light); // Gives what is left of it.
int springs_wild(void);
void springs_draw(void);

// beacon.c
extern Beacon beacon;
void beacon_start(void);
void beacon_tick(void);
void beacon_sting(void);
void beacon_draw(void);

// hornets.c
void hornets_start(const Round *round);
void hornets_tick(void);
int hornets_scatter(CtVec from, float radius); // Gives how many there were.
void hornets_draw(void);

// rounds.c
extern int score;
void rounds_start(void);
void rounds_retry(void);

// screens.c
extern const CtScene title, victory, defeat;
void title_prepare(void);
void panel(int top, int w, int h);
#define centred(y, colour, ...) \
    ct_text_aligned(WIDTH / 2.0F, y, CT_ALIGN_CENTRE, colour, __VA_ARGS__)

#endif
