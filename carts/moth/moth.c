// Moth Run: gather sparks to keep your glow alive, dash through bats, and keep clear of the owl.
#include <cartty.h>
#include <math.h>

#include "assets.h"

enum { WIDTH = 160, HEIGHT = 96, MIDDLE = 80, CEILING = 16, GROUND = 84, SUNK = 20 };
enum { LAYER_SKY, LAYER_TOWN, LAYER_HEDGE, LAYER_AIR, LAYER_TEXT };
enum { SKY = 16, COLOURS = 24, LIGHTS = 3 }; // palette.hex has five shades of sky from SKY on.
enum { SPARKS = 1, BATS = 2, OWLS = 4, MOTHS = 8 }; // Layers of colliders.
enum { FULL_GLOW = 900, SPARK_GLOW = 70, BITE_GLOW = 250, MOST_CHAIN = 9 };
enum {
    HOUR_TICKS = 1200,
    DASH_TICKS = 16,
    DASH_REST_TICKS = 45,
    HURT_TICKS = 80,
    MOURN_TICKS = 45
};

CT_COMPONENT(Flutter, (float, phase), (float, sway));

// `dash` counts down to the next one, `hurt` is safety after a bite, and `chain` sparks since it.
CT_STATE(run, (CtEntity, moth), (int, ticks), (int, glow), (int, score), (int, chain), (int, dash),
         (int, hurt));
CT_STATE(night, (float, scroll), (float, sunk));

extern const CtScene title, flight, game_over;

// ---- What flies by

static bool is_flying(void) {
    return ct_scene() == &flight;
}

// It rises by a fifth with each hour of the night.
static float pace(void) {
    return is_flying() ? 1 + 0.2F * run.ticks / HOUR_TICKS : 0.6F;
}

static CtEntity release(CtAsset sprite, uint32_t layer, float x, float y, float speed) {
    CtEntity flier = ct_spawn(x, y, .vx = -speed);
    ct_add(flier, CtSprite, .asset = sprite, .layer = LAYER_AIR);
    ct_add(flier, CtCollider, .radius = layer == OWLS ? 6 : 4, .layers = layer);
    ct_add(flier, CtLifetime, .seconds = (x + 20) / speed);
    ct_animate(flier, "fly");
    return flier;
}

static void release_sparks(void) {
    float y = is_flying() ? ct_random_float(CEILING + 10, GROUND - 16) : GROUND - 6;
    for (int i = 0; i < 3; i++) {
        CtEntity spark = release(SPR_SPARK, SPARKS, WIDTH + 8 + 13 * i, y, 42 * pace());
        ct_add(spark, Flutter, .phase = -i, .sway = 12);
    }
}

static void release_bat(void) {
    float y = ct_random_float(CEILING + 6, GROUND - 6);
    CtEntity bat = release(SPR_BAT, BATS, WIDTH + 10, y, ct_random_float(42, 62) * pace());
    ct_add(bat, Flutter, .sway = ct_random_float(8, 30) * pace());
}

// It starts far off, at the moth's height, which leaves time for a warning.
static void release_owl(void) {
    release(SPR_OWL, OWLS, WIDTH + 150, ct_body(run.moth)->y, 130);
    ct_play(SND_HOOT);
}

// ---- The moth

static bool is_dashing(void) {
    return run.dash > DASH_REST_TICKS - DASH_TICKS;
}

static int pushes(CtButton button) {
    return ct_down(0, button) || ct_terminal_repeats(0, button);
}

static void steer(CtBody *body) {
    int across = pushes(CT_RIGHT) - pushes(CT_LEFT);
    int down = pushes(CT_DOWN) - pushes(CT_UP);
    float glide = ct_real_releases() ? 0.8F : 0.9F; // A mere tap has to carry it some way.
    body->vx = across ? 75 * across : ct_lerp(-9, body->vx, glide); // The wind is against it.
    body->vy = down ? 70 * down : body->vy * glide;
    if (ct_pressed(0, CT_A) && run.dash == 0) {
        run.dash = DASH_REST_TICKS;
        ct_tone(CT_NOISE, 400, 1600, 0.2F, 0.4F);
    }
    if (is_dashing()) {
        body->vx = 130;
        ct_burst(body->x - 6, body->y, .count = 3, .radius = 4, .seconds = 0.3F, .size = 2,
                 .colours = {CT_WHITE, CT_YELLOW, CT_ORANGE}, .layer = LAYER_HEDGE);
    }
    body->x = ct_clamp(body->x, 10, WIDTH - 10);
    body->y = ct_clamp(body->y, CEILING, GROUND);
    run.dash -= run.dash > 0;
    run.hurt -= run.hurt > 0;
}

static void scatter(CtEntity entity, int colour) {
    ct_burst(ct_body(entity)->x, ct_body(entity)->y, .count = 16, .speed = 60, .gravity = 80,
             .colours = {CT_WHITE, colour, colour, CT_PURPLE}, .layer = LAYER_AIR);
}

static void meet_fliers(const CtBody *body) {
    // Sparks are taken from farther off than anything can bite.
    CT_EACH_IN_CIRCLE(spark, body->x, body->y, 8, SPARKS) {
        run.glow = ct_approach(run.glow, FULL_GLOW, SPARK_GLOW);
        run.chain += run.chain < MOST_CHAIN;
        run.score += run.chain;
        ct_play_with(SND_CHIME, 1, 0, 1 + run.chain / (float)MOST_CHAIN);
        scatter(spark, CT_YELLOW);
        ct_destroy(spark);
    }
    CtEntity bat = ct_touching(run.moth, BATS);
    if (bat && is_dashing()) {
        run.score += 20;
        ct_tone(CT_SQUARE, 700, 150, 0.15F, 0.4F);
        ct_camera_shake(1, 0.15F);
        scatter(bat, CT_PINK);
        ct_destroy(bat);
    } else if (run.hurt == 0 && ct_touching(run.moth, BATS | OWLS)) {
        run.glow -= BITE_GLOW;
        run.hurt = HURT_TICKS;
        run.chain = 0;
        ct_tone(CT_NOISE, 900, 100, 0.35F, 0.8F);
        ct_camera_shake(3, 0.3F);
        ct_flash(run.moth, CT_RED, 0.2F);
        scatter(run.moth, CT_RED);
    }
}

// ---- Drawing

// The palette is followed by ever warmer copies of itself. Light moves a pixel on to the next copy.
static void mix_lit_colours(void) {
    for (int colour = 0; colour < COLOURS * LIGHTS; colour++) {
        ct_palette_set(colour + COLOURS, ct_lerp_rgb(ct_palette_get(colour), 0xFFC060, 0.11F));
    }
}

static void draw_light(CtEntity entity, float radius, int rings) {
    const CtBody *body = ct_body(entity);
    ct_smooth_entity(entity);
    for (int ring = rings; ring > 0; ring--) {
        ct_circle(body->x, body->y, radius * (ring + 1) / (rings + 1), CT_SHADE);
    }
}

static void draw_lights(void) {
    uint8_t lit[COLOURS * LIGHTS];
    for (int colour = 0; colour < COLOURS * LIGHTS; colour++) {
        lit[colour] = colour + COLOURS;
    }
    ct_layer(LAYER_AIR);
    ct_remap_table(lit, sizeof lit);
    CT_EACH_IN_RECT(spark, -8, 0, WIDTH + 16, HEIGHT, SPARKS) {
        draw_light(spark, 6, 1);
    }
    if (ct_alive(run.moth) && run.glow > 0) {
        draw_light(run.moth, 8 + 22.0F * run.glow / FULL_GLOW + sinf(ct_ticks() * 0.1F), LIGHTS);
    }
    ct_remap_reset();
}

// Repeats a map for ever. The camera does the scrolling, so it slides between ticks.
static void draw_strip(int layer, CtAsset map, float camera, float y) {
    float first = floorf(camera / ct_width(map)) * ct_width(map);
    ct_layer(layer);
    ct_camera(camera, 0);
    for (int i = -1; i < 2; i++) {
        ct_map(map, first + i * ct_width(map), y);
    }
}

static void draw_night(void) {
    ct_clear(SKY);
    for (int shade = 1; shade < 5; shade++) {
        ct_dither(0.5F);
        ct_rect(0, 8 + 12 * shade, WIDTH, 4, SKY + shade);
        ct_dither(1);
        ct_rect(0, 12 + 12 * shade, WIDTH, HEIGHT, SKY + shade);
    }
    for (int i = 0; i < 24; i++) {
        ct_point(i * i * 37 % WIDTH, 8 + i * 23 % 42,
                 (ct_ticks() / 40 + i) % 6 ? CT_SLATE : CT_WHITE);
    }
    ct_sprite(SPR_MOON, 0, 136, 10, 0);
    draw_strip(LAYER_TOWN, MAP_TOWN, night.scroll * 0.3F,
               HEIGHT - ct_height(MAP_TOWN) + night.sunk);
    draw_strip(LAYER_HEDGE, MAP_HEDGE, night.scroll, HEIGHT - ct_height(MAP_HEDGE));
    draw_lights();
    ct_layer(LAYER_TEXT);
}

#define centred(y, colour, ...) ct_text_aligned(MIDDLE, y, CT_ALIGN_CENTRE, colour, __VA_ARGS__)

// ---- The scenes

static bool confirms(void) {
    return ct_pressed(0, CT_A) || ct_pressed(0, CT_START);
}

static void title_enter(void) {
    run.moth = ct_spawn(14, 18);
    run.glow = FULL_GLOW;
    night.sunk = SUNK;
    ct_add(run.moth, CtSprite, .asset = SPR_MOTH, .layer = LAYER_AIR);
    ct_add(run.moth, Flutter, .sway = 8);
    ct_animate(run.moth, "fly");
    ct_music(SND_DUSK);
}

static void title_tick(void) {
    if (confirms()) {
        ct_scene_go(&flight);
    }
}

static void title_draw(void) {
    draw_night();
    ct_sprite(SPR_LOGO, 0, 28, 12, 0);
    centred(33, CT_WHITE, "Sparks keep your glow alive");
    centred(41, CT_WHITE, "Dash through bats. Dodge the owl");
    centred(49, CT_PEACH, "%s fly   %s dashes", ct_directions_name(0), ct_button_name(0, CT_A));
    centred(61, ct_ticks() / 30 % 2 ? CT_WHITE : CT_CYAN, "Press %s to start",
            ct_button_name(0, CT_A));
    CtScore best;
    if (ct_score_at(0, &best)) {
        centred(2, CT_GREY, "Best: %d by %s", best.points, best.name);
    }
}

static void flight_enter(void) {
    run = (__typeof__(run)){.moth = ct_spawn(30, 44), .glow = FULL_GLOW};
    ct_add(run.moth, CtSprite, .asset = SPR_MOTH, .layer = LAYER_AIR, .depth = 1);
    ct_add(run.moth, CtCollider, .radius = 4, .layers = MOTHS);
    ct_animate(run.moth, "fly");
    ct_tone(CT_TRIANGLE, 330, 880, 0.3F, 0.8F);
    ct_music(SND_NIGHT);
}

static void flight_tick(void) {
    run.ticks++;
    steer(ct_body(run.moth));
    meet_fliers(ct_body(run.moth));
    ct_get(run.moth, CtSprite)->hidden = run.hurt < HURT_TICKS - 12 && run.hurt / 4 % 2;
    if (run.ticks > 120 && ct_chance(0.011F * pace() * pace())) {
        release_bat();
    }
    if (run.ticks > HOUR_TICKS && run.ticks % 400 == 200) {
        release_owl();
    }
    if (run.ticks % HOUR_TICKS == 0) {
        ct_play(SND_BELL);
    }
    if (--run.glow <= 0) {
        ct_keep(run.moth);
        ct_scene_go(&game_over);
    }
}

static void flight_draw(void) {
    draw_night();
    bool is_low = run.glow < FULL_GLOW / 4 && run.ticks / 10 % 2;
    ct_rect(2, 1, 52, 6, CT_BLACK);
    ct_rect(3, 2, 50.0F * run.glow / FULL_GLOW, 4, is_low ? CT_RED : CT_YELLOW);
    if (run.chain > 1) {
        ct_text(58, 2, CT_ORANGE, "x%d", run.chain);
    }
    ct_text_aligned(WIDTH - 2, 2, CT_ALIGN_RIGHT, CT_WHITE, "Score %d", run.score);
    ct_font(CT_FONT_LARGE);
    if (run.ticks % HOUR_TICKS < 100) {
        centred(20, CT_PEACH, "%d O'CLOCK", (run.ticks / HOUR_TICKS + 8) % 12 + 1);
    }
    CT_EACH_IN_RECT(owl, WIDTH + 16, 0, WIDTH, HEIGHT, OWLS) {
        ct_text(WIDTH - 18, ct_body(owl)->y - 4, run.ticks / 5 % 2 ? CT_RED : CT_WHITE, "!!");
    }
}

static void game_over_enter(void) {
    ct_set_scope(run.moth, 1); // It was kept to fall here, and ends with this scene.
    ct_add(run.moth, CtSprite, .asset = SPR_MOTH, .frame = 1, .flip_y = true, .layer = LAYER_TOWN);
    ct_add(run.moth, CtLifetime, .seconds = 3);
    ct_body(run.moth)->gravity = 60;
    if (run.score > 0) {
        ct_score_submit(run.score);
    }
    ct_log("Finished with %d points after %d seconds", run.score, run.ticks / ct_tick_rate());
    ct_tone(CT_SAW, 440, 55, 1.1F, 0.6F);
    ct_music_with(SND_DUSK, 1, 2, true);
}

static void game_over_tick(void) {
    if (ct_scene_ticks() > MOURN_TICKS && confirms()) {
        ct_scene_go(&flight);
    }
}

static void game_over_draw(void) {
    draw_night();
    centred(2, CT_WHITE, "Score %d", run.score);
    CtScore score;
    for (int place = 0; place < 4 && ct_score_at(place, &score); place++) {
        bool is_this_run = score.is_own && score.points == run.score;
        centred(29 + 8 * place, is_this_run ? CT_YELLOW : CT_WHITE, "%d %-11s %5d", place + 1,
                score.name, score.points);
    }
    if (ct_scene_ticks() > MOURN_TICKS) {
        centred(61, CT_CYAN, "Press %s to fly again", ct_button_name(0, CT_A));
    }
    ct_font(CT_FONT_LARGE);
    centred(16, CT_PINK, "GAME OVER");
}

CT_SCENE(title, .enter = title_enter, .tick = title_tick, .draw = title_draw);
CT_SCENE(flight, .enter = flight_enter, .tick = flight_tick, .draw = flight_draw);
CT_SCENE(game_over, .enter = game_over_enter, .tick = game_over_tick, .draw = game_over_draw);

void cart_init(void) {
    mix_lit_colours();
    ct_camera_parallax(LAYER_AIR, 1); // So that it shakes.
    ct_scene_go(&title);
}

void cart_tick(void) {
    night.scroll += pace();
    night.sunk = ct_approach(night.sunk, is_flying() ? 0 : SUNK, 0.5F); // To make room for text.
    if (ct_ticks() % 110 == 0) {
        release_sparks();
    }
    CT_EACH(flier, (Flutter, flutter), (CtBody, body)) {
        flutter->phase += 3.5F * ct_dt();
        body->vy = flutter->sway * cosf(flutter->phase);
    }
}
