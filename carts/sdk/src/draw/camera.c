#include <math.h>

#include "../core/kit.h"

NEEDS_PHASES;

enum { LAYERS = 16 };

static struct {
    CtEntity entity;
    CtVec target;
    bool has_target;
    bool is_placed; // It goes straight to its first target.
    float lag;
    CtVec at;    // Where the lag puts it.
    CtVec shown; // Within two pixels of that, and in step with the target.
    CtVec last_target;
    CtVec corner, size; // Of the limits.
    float shake;
    uint32_t shake_ticks, shake_left;
} camera;

static float factors[LAYERS] = {1};

static float camera_zoom; // Zero while the cart has not asked for one.

// Until the cart asks something of this camera, the layers are left to ct_camera. Being linked is
// no sign of that, since a Lua cart has all of the kit.
static bool is_wanted;

KEEP_BYTES(is_wanted);
KEEP_BYTES(camera_zoom);
KEEP_BYTES(camera);
KEEP_BYTES(factors);

// A cart that follows only points needs no bodies.
extern CtKind ct_kind_CtBody OPTIONAL; // NOLINT(readability-redundant-declaration)

void ct_camera_follow(CtEntity entity, float lag) {
    is_wanted = true;
    camera.entity = entity;
    camera.has_target = false;
    camera.lag = lag;
}

void ct_camera_look_at(float x, float y, float lag) {
    ct_camera_follow(0, lag);
    camera.target = (CtVec){x, y};
    camera.has_target = true;
}

void ct_camera_limits(float x, float y, float w, float h) {
    is_wanted = true;
    camera.corner = (CtVec){x, y};
    camera.size = (CtVec){w, h};
}

static float shake_now(void) {
    return camera.shake_left ? camera.shake * (float)camera.shake_left / (float)camera.shake_ticks
                             : 0;
}

void ct_camera_shake(float pixels, float seconds) {
    is_wanted = true;
    if (pixels >= shake_now()) {
        camera.shake = pixels;
        camera.shake_left = camera.shake_ticks = ticks_in(seconds);
    }
}

void ct_camera_parallax(int layer, float factor) {
    is_wanted = true;
    if (layer >= 0 && layer < LAYERS) {
        factors[layer] = factor;
    }
}

CtVec ct_camera_position(void) {
    return camera.shown;
}

void ct_camera_zoom(float factor) {
    is_wanted = true;
    camera_zoom = factor > 0 ? ct_clamp(factor, 0.25F, 16) : 1;
}

static float zoom_now(void) {
    return camera_zoom > 0 ? camera_zoom : 1;
}

// How much of the camera's view lies off the screen's top or left side, which has that size.
static float cropped(float screen) {
    return floorf(screen / 2) * (1 - 1 / zoom_now());
}

CtVec ct_screen_to_world(float x, float y) {
    return (CtVec){floorf(camera.shown.x) + cropped((float)ct_screen_width()) + x / zoom_now(),
                   floorf(camera.shown.y) + cropped((float)ct_screen_height()) + y / zoom_now()};
}

void ct_camera_reset(void) {
    camera_zoom = camera_zoom > 0 ? 1 : 0;
    camera = (__typeof__(camera)){0};
}

// Limits that are smaller than the screen lie in its middle.
static float limit(float at, float screen, float low, float size) {
    float view = screen / zoom_now();
    float start = low - cropped(screen);
    // The camera is floored, which must not bring what lies before the limits into view.
    float least = zoom_now() == 1 ? start : ceilf(start);
    return size <= 0     ? at
           : size < view ? start + (size - view) / 2
                         : ct_clamp(at, least, fmaxf(start + size - view, least));
}

// Whole pixels, and from the tick rather than from ct_random, so that shaking changes no game.
static float jolt(uint32_t axis) {
    uint32_t mixed = (ct_ticks() * 2 + axis + 1) * 0x9E3779B1U;
    mixed = (mixed ^ mixed >> 15) * 0x85EBCA77U;
    return rintf(((float)(mixed >> 8) * 0x1p-23F - 1) * shake_now());
}

// The camera and its target are each floored to a pixel, so the target would hop on the screen
// whenever they reached their next pixels in different ticks. Hence the camera takes the same steps
// as the target, and the same fraction of a pixel, for as long as that keeps it near `at`. It never
// moves away from its goal, which would shake the scenery instead.
static float in_step(float shown, float at, float goal, float target, float last_target) {
    if (at == goal) {
        return goal;
    }
    float step = floorf(target) - floorf(last_target);
    float pixel = ct_clamp(floorf(shown) + step, floorf(at) - 1, floorf(at) + 1);
    float fraction = target - floorf(target);
    return goal > shown ? ct_clamp(pixel + fraction, shown, goal)
                        : ct_clamp(pixel + fraction, goal, shown);
}

// To the console's subpixels. Adding whole pixels to such a number rounds nothing.
static CtVec on_subpixels(CtVec at) {
    const float subpixels = 256;
    return (CtVec){floorf(at.x * subpixels) / subpixels, floorf(at.y * subpixels) / subpixels};
}

static void advance(void) {
    const CtBody *body = &ct_kind_CtBody ? ct_try(camera.entity, CtBody) : NULL;
    CtVec screen = {(float)ct_screen_width(), (float)ct_screen_height()};
    if (body) {
        camera.target = (CtVec){body->x, body->y};
        camera.has_target = true;
    }
    camera.target = on_subpixels(camera.target);
    CtVec goal = camera.has_target ? (CtVec){camera.target.x - floorf(screen.x / 2),
                                             camera.target.y - floorf(screen.y / 2)}
                                   : camera.at;
    goal = (CtVec){limit(goal.x, screen.x, camera.corner.x, camera.size.x),
                   limit(goal.y, screen.y, camera.corner.y, camera.size.y)};
    float kept = camera.is_placed && camera.lag > 0 ? camera.lag / (camera.lag + 2 * ct_dt()) : 0;
    // It would otherwise creep toward a whole number from below, and rest one pixel short.
    camera.at.x = fabsf(goal.x - camera.at.x) < 0.05F ? goal.x : ct_lerp(goal.x, camera.at.x, kept);
    camera.at.y = fabsf(goal.y - camera.at.y) < 0.05F ? goal.y : ct_lerp(goal.y, camera.at.y, kept);
    camera.shown = (CtVec){
        in_step(camera.shown.x, camera.at.x, goal.x, camera.target.x, camera.last_target.x),
        in_step(camera.shown.y, camera.at.y, goal.y, camera.target.y, camera.last_target.y)};
    camera.last_target = camera.target;
    camera.is_placed |= camera.has_target;
}

void ct_camera_update(void) {
    if (!is_wanted) {
        ct_layer(0);
        return;
    }
    bool is_paused = ct_world_paused();
    if (!is_paused || !camera.is_placed) {
        advance();
    }
    CtVec shown =
        is_paused ? camera.shown : (CtVec){camera.shown.x + jolt(0), camera.shown.y + jolt(1)};
    camera.shake_left -= !is_paused && camera.shake_left > 0;
    for (int layer = 0; layer < LAYERS; layer++) {
        if (factors[layer] != 0) {
            ct_layer(layer);
            ct_camera(shown.x * factors[layer], shown.y * factors[layer]);
            if (camera_zoom > 0) {
                ct_zoom(camera_zoom);
            }
        }
    }
    ct_layer(0);
}
