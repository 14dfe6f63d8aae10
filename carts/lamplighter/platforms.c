#include "platforms.h"

#include "hero.h"
#include "lamps.h"
#include "town.h"

// A round trip about `middle`: along `across` by the cosine, and along `down` by the sine.
CT_COMPONENT(Route, (CtVec, middle), (CtVec, across), (CtVec, down), (float, period),
             (float, phase));
CT_COMPONENT(Slate, (CtVec, home), (bool, is_loose));
CT_TAG(Roped);
CT_TAG(Cradle);
CT_TAG(Glimmer);

// The body is the middle of the surface, and the picture hangs from it.
static CtEntity spawn_platform(CtVec at, CtAsset sprite) {
    CtEntity platform = spawn_sprite(at, sprite, LAYER_PLAY);
    ct_get(platform, CtSprite)->y = ct_height(sprite) / 2;
    ct_add(platform, CtCollider, .w = ct_width(sprite), .h = 6, .y = 3, .layers = PLATFORMS);
    return platform;
}

static CtVec route_at(const Route *route, float seconds) {
    CtVec turn = ct_vec_from_angle(2 * CT_PI * (seconds / route->period + route->phase), 1);
    CtVec off = ct_vec_add(ct_vec_scale(route->across, turn.x), ct_vec_scale(route->down, turn.y));
    return ct_vec_add(route->middle, off);
}

static CtEntity spawn_on_route(const CtObject *place, CtAsset sprite, Route route) {
    route.period = ct_property(town_map(), CT_OF_OBJECT, place->index, "seconds", 6);
    CtEntity platform = spawn_platform(route_at(&route, 0), sprite);
    *ct_add(platform, Route) = route;
    return platform;
}

static CtEntity spawn_shuttle(const CtObject *place, CtAsset sprite) {
    CtVec from, to;
    ct_map_point(town_map(), place->index, 0, &from);
    ct_map_point(town_map(), place->index, 1, &to);
    CtVec middle = ct_vec_lerp(from, to, 0.5F);
    return spawn_on_route(place, sprite,
                          (Route){.middle = middle, .across = ct_vec_sub(from, middle)});
}

void barge_spawn(const CtObject *place) {
    spawn_shuttle(place, SPR_BARGE);
}

void hoist_spawn(const CtObject *place) {
    ct_add(spawn_shuttle(place, SPR_CRADLE), Roped);
}

void sails_spawn(const CtObject *place) {
    Route route = {ct_object_middle(place), {place->w / 2, 0}, .down = {0, place->h / 2}};
    for (int quarter = 0; quarter < 4; quarter++) {
        route.phase = quarter / 4.0F;
        ct_add(spawn_on_route(place, SPR_CRADLE, route), Cradle);
    }
}

// A velocity, rather than a new place, tells a rider's CtMover how fast the floor is rising.
CT_SYSTEM(travel, .scene = &level) {
    CT_EACH(platform, (Route, route), (CtBody, body)) {
        CtVec next = route_at(route, scene_seconds());
        body->vx = (next.x - body->x) / ct_dt();
        body->vy = (next.y - body->y) / ct_dt();
    }
}

static void draw_sail(CtVec hub, CtVec end) {
    CtVec root = ct_vec_lerp(hub, end, 0.25F);
    CtVec width = ct_vec_with_length(ct_vec_rotate(ct_vec_sub(end, hub), -CT_PI / 2), 9);
    CtVec outer = ct_vec_add(end, width);
    CtVec inner = ct_vec_add(root, width);
    ct_triangle(root.x, root.y, end.x, end.y, outer.x, outer.y, MIST);
    ct_triangle(root.x, root.y, inner.x, inner.y, outer.x, outer.y, MIST);
    for (int rib = 0; rib <= 4; rib++) {
        CtVec on_spar = ct_vec_lerp(root, end, rib / 4.0F);
        ct_line(on_spar.x, on_spar.y, on_spar.x + width.x, on_spar.y + width.y, WOOD);
    }
    ct_line(hub.x, hub.y, end.x, end.y, STRAW);
    ct_circle(hub.x, hub.y, 3, WOOD);
}

void platforms_draw_rigging(void) {
    CT_EACH(cradle, (Cradle), (Route, route)) {
        draw_sail(route->middle, ct_position(cradle));
    }
    CT_EACH(hoist, (Roped), (Route, route), (CtBody, body)) {
        float pulley_y = route->middle.y - fabsf(route->across.y) - 30;
        ct_line(body->x, body->y - 22, body->x, pulley_y, STRAW);
        ct_circle(body->x, pulley_y, 3, ASH);
        ct_circle(body->x, pulley_y, 1, INK);
        ct_smooth_entity(hoist);
        ct_triangle_outline(body->x, body->y - 22, body->x - 14, body->y, body->x + 13, body->y,
                            STRAW);
        ct_smooth(NULL, 0, 0);
    }
}

void slate_spawn(const CtObject *place) {
    CtVec at = {place->x + place->w / 2, place->y};
    ct_add(spawn_platform(at, SPR_SLATE), Slate, .home = at);
}

static void restore_slate(CtEntity entity) {
    Slate *slate = ct_get(entity, Slate);
    slate->is_loose = false;
    ct_body(entity)->gravity = ct_body(entity)->vy = 0;
    ct_teleport(entity, slate->home.x, slate->home.y);
    ct_get(entity, CtCollider)->layers = PLATFORMS;
    ct_animate(entity, "");
    ct_flash(entity, CREAM, 0.1F);
}

static void drop_slate(CtEntity slate) {
    ct_body(slate)->gravity = GRAVITY;
    ct_get(slate, CtCollider)->layers = DEBRIS;
    ct_burst(ct_body(slate)->x, ct_body(slate)->y, .count = 6, .speed = 25, .radius = 6,
             .gravity = 200, .colours = {MIST, ASH, SLATE}, .layer = LAYER_PLAY);
    ct_entity_after(slate, 1.5F, restore_slate);
}

void glimmer_spawn(const CtObject *place) {
    ct_add(spawn_platform((CtVec){place->x + place->w / 2, place->y}, SPR_GLIMMER), Glimmer);
}

CT_SYSTEM(reveal, .scene = &level) {
    CT_EACH(plank, (Glimmer)) {
        CtVec at = ct_position(plank);
        float distance = lamps_shine_on(at) ? 0 : ct_vec_distance(at, ct_position(hero.entity));
        ct_animate(plank, distance < 36 ? "lit" : distance < 56 ? "faint" : "dark");
    }
}

void spring_spawn(const CtObject *place) {
    CtEntity spring = spawn_sprite(ct_object_middle(place), SPR_SPRING, LAYER_PLAY);
    ct_add(spring, CtCollider, .w = 12, .h = 8, .y = 4, .layers = SPRINGS);
}

void platforms_meet_hero(void) {
    const CtMover *mover = ct_try(hero.entity, CtMover);
    Slate *slate = mover ? ct_try(mover->floor, Slate) : NULL;
    if (slate && !slate->is_loose) {
        slate->is_loose = true;
        ct_animate(mover->floor, "shake");
        ct_entity_after(mover->floor, 0.9F, drop_slate);
        ct_play(SND_CRACK);
    }
    CtEntity spring = ct_touching(hero.entity, SPRINGS);
    if (spring && ct_body(hero.entity)->vy >= 0) {
        hero_launch(SPRING_SPEED);
        ct_animate(spring, NULL); // Or else a second bounce would not start it again.
        ct_animate(spring, "throw");
        ct_play(SND_BOING);
    }
}
