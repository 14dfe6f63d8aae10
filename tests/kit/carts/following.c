// A body runs, is followed, and stops, at many speeds and lags. On the screen it only ever drifts
// one way and then holds its pixel, and the scenery never moves backward.
#include "check.h"

enum { RUN_TICKS = 360, SETTLED_TICKS = 300, TRIAL_TICKS = 720 };

static const float SPEEDS[] = {70, -70, 7, 23.7F, -45, 60, 133, -410};
static const float LAGS[] = {0, 0.05F, 0.15F, 0.2F, 0.45F, 1};

enum { SPEED_COUNT = sizeof SPEEDS / sizeof *SPEEDS, LAG_COUNT = sizeof LAGS / sizeof *LAGS };

static CtEntity hero;

typedef struct {
    float camera, on_screen;
} Axis;

static float subpixels(float at) {
    return floorf(at * 256);
}

static void check(Axis *last, float body, float camera, float speed, int middle, int age) {
    Axis now = {camera, floorf(body) - floorf(camera)};
    float drift = (now.on_screen - last->on_screen) * speed;
    ct_assert(age == 0 || (now.camera - last->camera) * speed >= 0);
    ct_assert(age == 0 || (age < RUN_TICKS ? drift >= 0 : drift <= 0));
    if (age >= SETTLED_TICKS && age < RUN_TICKS) {
        // With equal fractions, the frames between ticks are steady too.
        ct_assert(drift == 0 && subpixels(body) - subpixels(camera) == 256 * now.on_screen);
    }
    ct_assert(age < TRIAL_TICKS - 1 || now.on_screen == (float)middle);
    *last = now;
}

void cart_tick(void) {
    int trial = (int)ct_ticks() / TRIAL_TICKS;
    int age = (int)ct_ticks() % TRIAL_TICKS;
    float speed = SPEEDS[trial % SPEED_COUNT];
    if (trial == SPEED_COUNT * LAG_COUNT) {
        done();
    } else if (age == 0) {
        hero = ct_spawn(200.3F, 48.6F, .vx = speed, .vy = -speed / 3);
        ct_camera_follow(hero, 0);
    } else if (age == 1) {
        ct_camera_follow(hero, LAGS[trial / SPEED_COUNT]);
    } else if (age == RUN_TICKS) {
        ct_body(hero)->vx = ct_body(hero)->vy = 0;
    }
}

void cart_draw(void) {
    static Axis across, down;
    int age = (int)ct_ticks() % TRIAL_TICKS;
    float speed = SPEEDS[ct_ticks() / TRIAL_TICKS % SPEED_COUNT];
    check(&across, ct_body(hero)->x, ct_camera_position().x, speed, 80, age);
    check(&down, ct_body(hero)->y, ct_camera_position().y, -speed, 48, age);
}
