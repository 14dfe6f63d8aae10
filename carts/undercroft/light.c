#include "light.h"

#include <string.h>

#include "floors.h"
#include "level.h"

enum { SIGHT = 13, TORCH_REACH = 7 };

// The palette has a ramp from dark to bright for each blend, and one more for what is remembered.
enum { FIRST_COLOUR = 16, BLENDS = 7, STEPS = 28, MEMORY_RAMP = BLENDS };

static bool seen[ROWS][COLUMNS];
static float torch[ROWS][COLUMNS], glow[ROWS][COLUMNS];

static struct {
    CtCell at;
    int reach;
    float strength;
    bool has_lit[ROWS][COLUMNS]; // The field of view gives some cells twice.
} lamp;

static float falloff(CtCell from, int x, int y, int reach) {
    float distance = sqrtf((x - from.x) * (x - from.x) + (y - from.y) * (y - from.y));
    return fmaxf(0, 1 - distance / reach);
}

static void shine_on(int x, int y) {
    if (!lamp.has_lit[y][x]) {
        lamp.has_lit[y][x] = true;
        glow[y][x] = fminf(1, glow[y][x] + lamp.strength * falloff(lamp.at, x, y, lamp.reach));
    }
}

// Nothing that glows moves, so this is done once for a floor.
void light_enter_floor(void) {
    static const struct {
        int reach;
        float strength;
    } LAMPS[TERRAINS] = {[BRAZIER] = {6, 1},   [LAVA] = {4, 0.25F}, [MOSS] = {3, 0.3F},
                         [WATER] = {2, 0.16F}, [FONT] = {3, 0.6F},  [STAIRS] = {3, 0.6F}};
    memset(glow, 0, sizeof glow);
    EACH_CELL(at) {
        Terrain terrain = tile_at(at)->terrain;
        if (LAMPS[terrain].reach) {
            lamp = (__typeof__(lamp)){
                .at = at, .reach = LAMPS[terrain].reach, .strength = LAMPS[terrain].strength};
            ct_field_of_view(&SEEING, at, lamp.reach, shine_on);
        }
    }
    light_mix_palette(floor_now()->glow);
    light_look();
}

// Beyond the torch, only what glows can be seen.
static void see(int x, int y) {
    torch[y][x] = falloff(run.hero.at, x, y, TORCH_REACH);
    if (torch[y][x] > 0 || glow[y][x] > 0.1F) {
        seen[y][x] = run.tiles[y][x].is_known = true;
    }
}

void light_look(void) {
    memset(seen, 0, sizeof seen);
    ct_field_of_view(&SEEING, run.hero.at, SIGHT, see);
}

bool is_seen(CtCell at) {
    return seen[at.y][at.x];
}

Light light_at(CtCell at) {
    return (Light){torch[at.y][at.x], glow[at.y][at.x]};
}

static void set_ramp(int ramp, uint32_t rgb) {
    for (int step = 0; step < STEPS; step++) {
        uint32_t mixed = ct_lerp_rgb(ct_palette_get(CT_BLACK), rgb, (float)step / (STEPS - 1));
        ct_palette_set(FIRST_COLOUR + ramp * STEPS + step, mixed);
    }
}

void light_mix_palette(uint32_t glow_rgb) {
    for (int blend = 0; blend < BLENDS; blend++) {
        set_ramp(blend, ct_lerp_rgb(0xFFAC44, glow_rgb, (float)blend / (BLENDS - 1)));
    }
    set_ramp(MEMORY_RAMP, 0x747E9C);
}

static int ramp_colour(int ramp, float brightness) {
    return FIRST_COLOUR + ramp * STEPS +
           (int)((brightness < 1 ? brightness : 1) * (STEPS - 1) + 0.5F);
}

int light_colour(Light light, float reflects) {
    float sum = light.torch + light.glow + 0.001F;
    int blend = (int)(light.glow / sum * (BLENDS - 1) + 0.5F);
    return ramp_colour(blend, (0.25F + 0.8F * (sum < 1.1F ? sum : 1.1F)) * reflects);
}

int memory_colour(float reflects) {
    return ramp_colour(MEMORY_RAMP, 0.48F * reflects);
}

// From a table, so that drawing takes no random numbers from the game.
float light_flicker(int source) {
    static const float WAVER[] = {1, 0.96F, 1, 1.03F, 0.98F, 0.93F, 0.98F, 1.02F, 1, 0.95F, 1.04F};
    return WAVER[(ct_ticks() / 9 + source * 4) % 11];
}
