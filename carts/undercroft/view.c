// Draws the part of the floor that is around the hero.
#include "view.h"

#include <string.h>

#include "effects.h"
#include "floors.h"
#include "items.h"
#include "level.h"
#include "monsters.h"

enum { TILES_ACROSS = VIEW_WIDTH / 2, MIDDLE_X = TILES_ACROSS / 2, MIDDLE_Y = VIEW_HEIGHT / 2 };
enum { WAVE_TICKS = 24 };

typedef struct {
    uint32_t left, right;
    float ink, paper; // How much of the light each gives back.
    int colour;       // If not 0, the ink in sight, whatever the light.
} Look;

typedef struct {
    enum { UNKNOWN, REMEMBERED, LIT, THREATENED } state;
    uint32_t left, right;
    int ink, paper;
} Face;

typedef struct {
    const Face *face;
    CtCell at, place;
} Shown;

// Most ticks change no tile, so the faces are kept, with what they were worked out for.
static Face faces[ROWS][COLUMNS];
static Shown shown[TILES_ACROSS * VIEW_HEIGHT]; // The known tiles that are in view.
static int shown_count;
static int faces_turn;
static unsigned waves;
static float flicker;

static CtCell corner; // The tile at the top left.
static const Monster *aimers[MAX_MONSTERS];
static int aimer_count;

void view_enter_floor(void) {
    light_enter_floor();
    memset(faces, 0, sizeof faces);
    faces_turn = -1;
}

CtCell view_place(CtCell tile) {
    return (CtCell){2 * (tile.x - corner.x), tile.y - corner.y};
}

// The same each time for a tile, and without a pattern.
static unsigned grain(CtCell at) {
    unsigned mixed = (at.x * 7919U + at.y * 104729U + run.depth) * 2654435761U;
    return (mixed ^ mixed >> 15) * 2246822519U >> 20;
}

static Look wall_look(CtCell at) {
    float paper = 0.72F + 0.04F * (grain(at) % 4);
    if (floor_now()->is_cave) {
        return (Look){U"░▒░░"[grain(at) / 4 % 4], U"░░▒░"[grain(at) / 16 % 4], 0.35F, paper, 0};
    }
    return (Look){(at.x + at.y) % 2 ? U'┬' : U'┴', U'─', 0.4F, paper, 0};
}

static Look terrain_look(CtCell at, unsigned time) {
    unsigned speck = grain(at);
    unsigned wave = (speck + time) % 4;
    switch (tile_at(at)->terrain) {
    case WALL: return wall_look(at);
    case STAIRS: return (Look){'>', '>', 1.6F, 0.45F, CT_WHITE};
    case WATER: return (Look){"~ ~ "[wave], " ~  "[wave], 0.9F, 0.4F, 0};
    case LAVA: return (Look){"~ ~-"[wave], " ~  "[wave], 1.2F, 0.7F, CT_YELLOW};
    case MOSS: return (Look){"\"',\""[speck % 4], ",\"\"'"[speck / 4 % 4], 1.2F, 0.24F, 0};
    case BRAZIER: return (Look){U"▟▗▟▄"[wave], U"▖▙▙▙"[wave], 1.6F, 0.3F, 0};
    case FONT: return (Look){'{', '}', 1.6F, 0.3F, CT_CYAN};
    case DRY_FONT: return (Look){'{', '}', 0.6F, 0.2F, 0};
    default: return (Look){U'·', speck % 9 ? ' ' : ",.`"[speck / 9 % 3], 0.6F, 0.2F, 0};
    }
}

static bool is_threatened(CtCell at) {
    for (int i = 0; i < aimer_count; i++) {
        if (monster_threatens(aimers[i], at)) {
            return true;
        }
    }
    return false;
}

// Water, lava and flames keep their own colour under the torch.
static Light light_on(CtCell at) {
    Terrain terrain = tile_at(at)->terrain;
    Light light = light_at(at);
    if (terrain == WATER || terrain == LAVA || terrain == BRAZIER || terrain == MOSS) {
        return (Light){0, light.glow + light.torch / 2};
    }
    return (Light){light.torch * flicker, light.glow};
}

static Face with_item(CtCell at, Face face) {
    Item item = tile_at(at)->item;
    return item ? (Face){face.state, ITEMS[item].glyph, ' ', ITEMS[item].colour, face.paper} : face;
}

static Face face_in_sight(CtCell at) {
    if (is_threatened(at)) { // Hatched, so that it also shows without colour.
        return with_item(at, (Face){THREATENED, '/', '/', CT_PEACH, CT_RED});
    }
    Look look = terrain_look(at, waves);
    Light light = light_on(at);
    return with_item(at, (Face){LIT, look.left, look.right,
                                look.colour ? look.colour : light_colour(light, look.ink),
                                light_colour(light, look.paper)});
}

static Face face_in_memory(CtCell at) {
    Look look = terrain_look(at, 0);
    return with_item(at, (Face){REMEMBERED, look.left, look.right, memory_colour(look.ink),
                                look.paper > 0.25F ? memory_colour(look.paper) : CT_BLACK});
}

static void follow_hero(void) {
    corner.x = (int)ct_clamp(run.hero.at.x - MIDDLE_X, -3, COLUMNS - TILES_ACROSS + 3);
    corner.y = (int)ct_clamp(run.hero.at.y - MIDDLE_Y, -2, ROWS - VIEW_HEIGHT + 2);
}

// Nothing happens to a tile while it is out of sight.
static void update_faces(void) {
    aimer_count = shown_count = 0;
    EACH_MONSTER(monster) {
        if (monster->is_aiming) {
            aimers[aimer_count++] = monster;
        }
    }
    CtCell first = {(int)fmaxf(corner.x, 0), (int)fmaxf(corner.y, 0)};
    CtCell past = {(int)fminf(corner.x + TILES_ACROSS, COLUMNS),
                   (int)fminf(corner.y + VIEW_HEIGHT, ROWS)};
    for (CtCell at = first; at.y < past.y; at.y++) {
        for (at.x = first.x; at.x < past.x; at.x++) {
            if (!tile_at(at)->is_known) {
                continue;
            }
            Face *face = &faces[at.y][at.x];
            shown[shown_count++] = (Shown){face, at, view_place(at)};
            if (is_seen(at)) {
                *face = face_in_sight(at);
            } else if (face->state != REMEMBERED) {
                *face = face_in_memory(at);
            }
        }
    }
}

static void draw_shown(const Shown *tile, int paper) {
    const Face *face = tile->face;
    ct_cell(tile->place.x, tile->place.y, face->left, face->ink, paper);
    ct_cell(tile->place.x + 1, tile->place.y, face->right, face->ink, paper);
}

static void draw_tiles(void) {
    unsigned waves_now = ct_ticks() / WAVE_TICKS;
    float flicker_now = light_flicker(0);
    if (faces_turn != run.turns || waves != waves_now || flicker != flicker_now) {
        faces_turn = run.turns;
        waves = waves_now;
        flicker = flicker_now;
        follow_hero();
        update_faces();
    }
    const Shown *end = shown + shown_count;
    for (const Shown *tile = shown; tile < end; tile++) {
        draw_shown(tile, tile->face->paper);
    }
    if (effects_are_flashing()) {
        for (const Shown *tile = shown; tile < end; tile++) {
            int paper = effect_colour(tile->at, CT_TRANSPARENT);
            if (paper != CT_TRANSPARENT && tile->face->state == LIT) {
                draw_shown(tile, paper);
            }
        }
    }
}

static void draw_figure(CtCell at, char glyph, int colour, char sign, int sign_colour) {
    CtCell place = view_place(at);
    // A figure in a wall would be lost against it.
    int paper =
        tile_at(at)->terrain == WALL || tile_at(at)->terrain == LAVA ? CT_NAVY : CT_TRANSPARENT;
    ct_cell(place.x, place.y, glyph, colour, paper);
    ct_cell(place.x + 1, place.y, sign, sign_colour, paper);
}

static void draw_monster(const Monster *monster) {
    const Species *species = species_of(monster);
    if (monster->frozen_turns > 0) {
        draw_figure(monster->at, species->glyph, CT_CYAN, '*', CT_WHITE);
    } else if (monster->is_aiming) {
        draw_figure(monster->at, species->glyph, species->colour, '!', CT_WHITE);
    } else {
        draw_figure(monster->at, species->glyph, species->colour, monster->is_awake ? ' ' : 'z',
                    CT_GREY);
    }
}

void view_draw(void) {
    ct_clip(0, 0, VIEW_WIDTH, VIEW_HEIGHT);
    draw_tiles();
    ct_bold(true);
    EACH_MONSTER(monster) {
        if (is_seen(monster->at)) {
            draw_monster(monster);
        }
    }
    bool is_lit = run.outcome != LOST;
    draw_figure(run.hero.at, '@', is_lit ? CT_WHITE : CT_GREY, is_lit ? '\'' : ' ',
                flicker < 1 ? CT_ORANGE : CT_YELLOW);
    effects_draw();
    ct_bold(false);
    ct_clip_reset();
}
