// Moth Run: gather sparks to keep your glow alive, and stay away from the bats.
#include <cartty.h>
#include <math.h>

#include "assets.h"

enum { WIDTH = 160, HEIGHT = 96, CEILING = 14, GROUND = 84 };
enum { LAYER_SKY, LAYER_TOWN, LAYER_AIR, LAYER_HEDGE, LAYER_TEXT };
enum { MAX_FLIERS = 32, FULL_GLOW = 900, SPARK_GLOW = 150, BITE_GLOW = 300 };
enum { DASH_TICKS = 14, DASH_REST_TICKS = 50, HURT_TICKS = 80, MOURN_TICKS = 45 };

typedef enum { TITLE, PLAYING, GAME_OVER } Scene;
typedef enum { NOTHING, SPARK, BAT, BURST } Kind;

// Positions are centres.
typedef struct {
    Kind kind;
    float x, y;
    float speed, home_y, sway;
    int age;
} Flier;

static Scene scene;
static int scene_ticks;
static float scroll;

static struct {
    float x, y, dx, dy;
    int glow, score;
    int dash;  // Ticks until it can dash again.
    int hurt;  // Ticks of safety after a bite.
    int chain; // Sparks since the last bite.
} moth;

static Flier fliers[MAX_FLIERS];

static float between(float low, float high) {
    return low + (high - low) * (float)(ct_random() % 1000) / 1000;
}

static float clamp(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}

// From 1 to 2.5 over the first two minutes.
static float pace(void) {
    return scene == PLAYING ? 1 + fminf((float)scene_ticks / 4800, 1.5F) : 0.5F;
}

static bool is_dashing(void) {
    return moth.dash > DASH_REST_TICKS - DASH_TICKS;
}

static void enter(Scene next) {
    scene = next;
    scene_ticks = 0;
}

static void start_game(void) {
    moth = (__typeof__(moth)){.x = 30, .y = 44, .glow = FULL_GLOW};
    for (int i = 0; i < MAX_FLIERS; i++) {
        fliers[i].kind = NOTHING;
    }
    ct_cut();
    ct_tone(CT_TRIANGLE, 330, 880, 0.3F, 0.9F);
    ct_music(SND_NIGHT);
    enter(PLAYING);
}

static void release(Kind kind, float speed, float sway) {
    for (Flier *f = fliers; f < fliers + MAX_FLIERS; f++) {
        if (f->kind == NOTHING) {
            float y = between(CEILING + sway, GROUND - sway);
            *f = (Flier){kind, WIDTH + 10, y, speed, y, sway, 0};
            return;
        }
    }
}

static void steer(void) {
    int across = ct_down(0, CT_RIGHT) - ct_down(0, CT_LEFT);
    int down = ct_down(0, CT_DOWN) - ct_down(0, CT_UP);
    moth.dx += ((float)across * 1.3F - moth.dx) * 0.2F;
    moth.dy += ((float)down * 1.1F - moth.dy) * 0.25F;
    if (ct_pressed(0, CT_A) && moth.dash == 0) {
        moth.dash = DASH_REST_TICKS;
        ct_tone(CT_NOISE, 400, 1600, 0.2F, 0.5F);
    }
    // The night wind carries the moth back after a dash.
    moth.x = clamp(moth.x + (is_dashing() ? 2.6F : moth.dx - 0.15F), 10, WIDTH - 10);
    moth.y = clamp(moth.y + moth.dy, CEILING, GROUND);
    moth.dash -= moth.dash > 0;
    moth.hurt -= moth.hurt > 0;
}

static void meet(Flier *f) {
    if (f->kind == SPARK) {
        moth.glow = moth.glow + SPARK_GLOW < FULL_GLOW ? moth.glow + SPARK_GLOW : FULL_GLOW;
        moth.chain += moth.chain < 9;
        moth.score += moth.chain;
        float hz = 520 + 60 * (float)moth.chain;
        ct_tone(CT_SINE, hz, hz * 1.5F, 0.18F, 1);
    } else if (is_dashing()) {
        moth.score += 5;
        ct_tone(CT_SQUARE, 700, 150, 0.15F, 0.5F);
    } else if (moth.hurt == 0) {
        moth.glow -= BITE_GLOW;
        moth.hurt = HURT_TICKS;
        moth.chain = 0;
        ct_tone(CT_NOISE, 900, 100, 0.35F, 0.9F);
        return;
    } else {
        return;
    }
    f->kind = BURST;
    f->age = 0;
}

static void fly(Flier *f) {
    f->age++;
    f->x -= f->speed;
    if (f->kind == BURST) {
        f->kind = f->age < 12 ? BURST : NOTHING;
        return;
    }
    f->y = f->home_y + sinf((float)f->age * 0.06F) * f->sway;
    float reach = f->kind == SPARK ? 9 : 7;
    if (scene == PLAYING && fabsf(f->x - moth.x) < reach + 2 && fabsf(f->y - moth.y) < reach) {
        meet(f);
    } else if (f->x < -10) {
        f->kind = NOTHING;
    }
}

static void play(void) {
    steer();
    if (scene_ticks > 120 && scene_ticks % 10 == 0 && between(0, 9) < pace() * pace()) {
        release(BAT, between(0.7F, 1.1F) * pace(), between(2, 8 * pace()));
    }
    if (--moth.glow <= 0) {
        if (moth.score > 0) {
            ct_score_submit(moth.score);
        }
        ct_tone(CT_SAW, 440, 55, 1.1F, 0.7F);
        ct_music_with(0, 0, 0.5F, false);
        enter(GAME_OVER);
    }
}

void cart_tick(void) {
    scene_ticks++;
    scroll += pace();
    if (scene_ticks % 55 == 1) {
        release(SPARK, between(0.6F, 0.9F) * pace(), 4);
    }
    for (Flier *f = fliers; f < fliers + MAX_FLIERS; f++) {
        if (f->kind != NOTHING) {
            fly(f);
        }
    }
    bool confirms = ct_pressed(0, CT_A) || ct_pressed(0, CT_START);
    if (scene == PLAYING) {
        play();
    } else if (confirms && (scene == TITLE || scene_ticks > MOURN_TICKS)) {
        start_game();
    } else if (scene == GAME_OVER) {
        moth.y = fminf(moth.y + (float)scene_ticks * 0.04F, GROUND + 4);
    }
}

// Repeats a map for ever. The camera does the scrolling, so it slides between ticks.
static void draw_strip(int layer, CtAsset map, float camera, float y) {
    float width = (float)ct_width(map);
    float first = floorf(camera / width) * width;
    ct_layer(layer);
    ct_camera(camera, 0);
    for (int i = -1; i < 2; i++) {
        ct_map(map, first + (float)i * width, y);
    }
}

static void draw_night(void) {
    ct_clear(CT_NAVY);
    ct_dither(0.5F);
    ct_rect(0, 58, WIDTH, 6, CT_PURPLE);
    ct_dither(1);
    ct_rect(0, 64, WIDTH, HEIGHT - 64, CT_PURPLE);
    for (int i = 0; i < 18; i++) {
        bool bright = (ct_ticks() / 40 + (uint32_t)i) % 6 == 0;
        ct_point((float)(i * i * 37 % WIDTH), (float)(i * 23 % 50 + 2),
                 bright ? CT_WHITE : CT_SLATE);
    }
    ct_circle(136, 22, 8, CT_GREY);
    ct_circle(132, 19, 7, CT_NAVY);
    draw_strip(LAYER_TOWN, MAP_TOWN, scroll * 0.25F, HEIGHT - 40);
    draw_strip(LAYER_HEDGE, MAP_HEDGE, scroll, HEIGHT - 8);
}

static int wing_frame(int ticks) {
    return (int[]){0, 1, 2, 1}[ticks % 4];
}

static void draw_flier(const Flier *f) {
    ct_smooth(f, f->x, f->y);
    if (f->kind == SPARK) {
        ct_sprite(SPR_SPARK, f->age / 8, f->x - 3, f->y - 3, 0);
    } else if (f->kind == BAT) {
        ct_sprite(SPR_BAT, wing_frame(f->age / 6), f->x - 8, f->y - 5, 0);
    } else if (f->kind == BURST) {
        ct_circle_outline(f->x, f->y, (float)f->age, f->age < 6 ? CT_WHITE : CT_ORANGE);
    }
}

static void draw_moth(void) {
    ct_smooth(&moth, moth.x, moth.y);
    if (scene == GAME_OVER) {
        ct_sprite_rotated(SPR_MOTH, 1, moth.x, moth.y, fminf((float)scene_ticks * 0.1F, CT_PI), 1,
                          0);
        return;
    }
    if (is_dashing()) {
        ct_triangle(moth.x - 24, moth.y, moth.x, moth.y - 4, moth.x, moth.y + 4, CT_YELLOW);
    }
    if (moth.hurt / 5 % 2) {
        ct_remap_all(CT_RED);
    }
    ct_sprite(SPR_MOTH, wing_frame(scene_ticks / 4), moth.x - 8, moth.y - 6, 0);
    ct_remap_reset();
}

static void headline(float y, int colour, const char *text) {
    ct_font(CT_FONT_LARGE);
    ct_text_aligned(WIDTH / 2.0F + 1, y + 1, CT_ALIGN_CENTRE, CT_BLACK, "%s", text);
    ct_text_aligned(WIDTH / 2.0F, y, CT_ALIGN_CENTRE, colour, "%s", text);
    ct_font(CT_FONT_SMALL);
}

// The best four; or the best three, and this flight's place if it is lower.
static void draw_scores(float y) {
    enum { ROWS = 4 };
    CtScore score;
    int own = -1;
    for (int place = 0; ct_score_at(place, &score); place++) {
        own = score.is_own && score.points == moth.score ? place : own;
    }
    for (int row = 0; row < ROWS; row++) {
        int place = row == ROWS - 1 && own > row ? own : row;
        if (ct_score_at(place, &score)) {
            ct_text_aligned(WIDTH / 2.0F, y + 8 * (float)row, CT_ALIGN_CENTRE,
                            place == own ? CT_YELLOW : CT_WHITE, "%2d %-11s %5d", place + 1,
                            score.name, score.points);
        }
    }
}

static void draw_text(void) {
    const float middle = WIDTH / 2.0F;
    ct_layer(LAYER_TEXT);
    if (scene == TITLE) {
        ct_sprite_scaled(SPR_MOTH, wing_frame(scene_ticks / 8), 8, 8, 32, 24, 0);
        headline(16, CT_YELLOW, "MOTH RUN");
        ct_text_aligned(middle, 36, CT_ALIGN_CENTRE, CT_WHITE, "Gather sparks. Dash through bats.");
        ct_text_aligned(middle, 44, CT_ALIGN_CENTRE, CT_GREY, "Arrows fly   Z dashes");
        ct_text_aligned(middle, 52, CT_ALIGN_CENTRE, CT_CYAN, "Press Z to start");
        CtScore best;
        if (ct_score_at(0, &best)) {
            ct_text_aligned(middle, 68, CT_ALIGN_CENTRE, CT_YELLOW, "Best: %d by %s", best.points,
                            best.name);
        }
        return;
    }
    bool is_low = moth.glow < FULL_GLOW / 4 && scene_ticks / 10 % 2;
    ct_rect(2, 2, 52, 6, CT_BLACK);
    ct_rect(3, 3, 50 * (float)moth.glow / FULL_GLOW, 4, is_low ? CT_RED : CT_YELLOW);
    ct_text_aligned(WIDTH - 2, 2, CT_ALIGN_RIGHT, CT_WHITE, "Score %d", moth.score);
    if (scene == GAME_OVER) {
        headline(16, CT_PINK, "GAME OVER");
        draw_scores(32);
        if (scene_ticks > MOURN_TICKS) {
            ct_text_aligned(middle, 68, CT_ALIGN_CENTRE, CT_CYAN, "Press Z to fly again");
        }
    }
}

void cart_draw(void) {
    draw_night();
    ct_layer(LAYER_AIR);
    for (const Flier *f = fliers; f < fliers + MAX_FLIERS; f++) {
        if (f->kind != NOTHING) {
            draw_flier(f);
        }
    }
    if (scene != TITLE) {
        draw_moth();
    }
    draw_text();
}
