// The foes' guns. Every pattern of bullets in the game is a line of one table.
#include "game.h"

typedef struct {
    CtAsset bullet;
    float speed;
    int count;    // Bullets in a volley,
    float fan;    // and the degrees between them. With 0 they make a ring.
    int volleys;  // Volleys in a burst,
    int gap;      // the ticks between them,
    int rest;     // and the ticks after the last.
    bool aims;    // At a ship as each burst begins; else it points left.
    float turn;   // Degrees that the gun turns after each volley,
    float sweep;  // or that it swings to either side.
    float curl;   // Degrees a second that its bullets bend.
    float muzzle; // How far out they start, which keeps them off the face of a boss.
} GunType;

// clang-format off
static const GunType GUNS[] = {
    //                  bullet    speed count fan volleys gap rest
    [GUN_PEA]        = {SPR_EMBER,  42,   1,   0,   1,    0,  110, .aims = true},
    [GUN_BURST]      = {SPR_EMBER,  42,   1,   0,   3,    8,  100, .aims = true},
    [GUN_FAN]        = {SPR_ORB,    36,   3,  22,   2,    9,   90, .aims = true},
    [GUN_RING]       = {SPR_ORB,    26,  10,   0,   1,    0,  130, .turn = 18, .muzzle = 4},
    [GUN_SPIRAL]     = {SPR_ORB,    28,   4,   0,  12,    9,   40, .turn = 9, .muzzle = 5},
    [GUN_WALL]       = {SPR_ORB,    30,   7,  20,   3,    9,   80, .aims = false},
    [GUN_LANCE]      = {SPR_EMBER,  54,   1,   0,   6,    5,  110, .aims = true},
    [GUN_HALO]       = {SPR_ORB,    27,  20,   0,   2,   10,   60, .turn = 2, .muzzle = 10},
    [GUN_WHIP]       = {SPR_ORB,    34,   3,  42,   7,    7,   34, .sweep = 30},
    [GUN_SNOW]       = {SPR_ORB,    23,   6,   0,   5,    9,   14, .turn = 5, .muzzle = 12},
    [GUN_COMB]       = {SPR_GLOBE,  30,   5,  26,   1,    0,   80, .aims = true},
    [GUN_CURL_LEFT]  = {SPR_ORB,    24,  12,   0,   3,   10,   60, .curl = -9, .muzzle = 18},
    [GUN_CURL_RIGHT] = {SPR_EMBER,  24,  12,   0,   3,   10,   60, .curl = 9, .muzzle = 18},
    [GUN_PETALS]     = {SPR_ORB,    22,  14,   0,   4,    9,   34, .turn = 2.5F, .muzzle = 12},
    [GUN_CORONA]     = {SPR_ORB,    15,  20,   0,   5,    8,   26, .turn = -1.2F, .muzzle = 15},
};
// clang-format on

enum { WARM_UP_TICKS = 45, POINT_BLANK = 24 };

CT_COMPONENT(Gun, (GunKind, kind), (int, wait), (int, fired), (float, angle));
CT_COMPONENT(Curl, (float, radians)); // Each tick.

static float radians(float degrees) {
    return degrees * CT_PI / 180;
}

// Dodging by taps is slower than by holding keys, so bullets are slower there too.
static float pace(void) {
    return STAGES[game.stage].bullet_pace * (ct_real_releases() ? 1 : 0.85F);
}

static void fire_volley(const GunType *type, CtVec from, float angle) {
    float step = radians(type->fan > 0 ? type->fan : 360.0F / type->count);
    for (int i = 0; i < type->count; i++) {
        float heading = angle + step * (i - (type->count - 1) / 2.0F);
        CtVec v = ct_vec_from_angle(heading, type->speed * pace());
        CtVec at = ct_vec_add(from, ct_vec_from_angle(heading, type->muzzle));
        CtEntity bullet =
            ct_spawn(at.x, at.y, .vx = v.x, .vy = v.y, .radius = 2, .edge = CT_EDGE_DESTROY);
        ct_add(bullet, Bullet);
        ct_add(bullet, CtSprite, .asset = type->bullet, .layer = LAYER_BULLETS);
        ct_add(bullet, CtCollider, .radius = ct_width(type->bullet) / 2.0F - 1, .layers = BULLETS);
        if (type->curl != 0) {
            ct_add(bullet, Curl, .radians = radians(type->curl) * ct_dt());
        }
    }
}

void gun_fire_once(GunKind kind, CtVec from) {
    fire_volley(&GUNS[kind], from, CT_PI);
}

void gun_mount(CtEntity owner, GunKind kind, float x, float y) {
    if (kind == NO_GUN) {
        return;
    }
    CtEntity gun = ct_spawn(ct_body(owner)->x + x, ct_body(owner)->y + y);
    ct_set_parent(gun, owner);
    ct_add(gun, Gun, .kind = kind, .wait = WARM_UP_TICKS, .angle = CT_PI);
}

void guns_remove(CtEntity owner) {
    for (CtEntity gun; (gun = ct_next_child(owner, 0));) {
        ct_destroy(gun);
    }
}

static void pull_trigger(Gun *gun, CtVec at) {
    const GunType *type = &GUNS[gun->kind];
    if (gun->fired % type->volleys == 0) {
        effect_sound(SND_BULLET, at);
        if (type->aims) {
            gun->angle = ct_vec_angle(ship_direction(at));
        }
    }
    fire_volley(type, at, gun->angle + radians(type->sweep) * sinf(gun->fired * 0.2F));
    gun->angle += radians(type->turn);
    gun->fired++;
    gun->wait = gun->fired % type->volleys == 0 ? type->rest : type->gap;
}

// Nobody could dodge a bullet from off the screen, or from a small foe right beside them.
static bool is_fair(CtEntity gun, CtVec at) {
    CtEntity ship = ship_nearest(at);
    bool is_boss = ct_has(ct_parent(gun), Boss);
    return ship && at.x > 16 && at.x < WIDTH - 4 &&
           (is_boss || ct_vec_distance(at, ct_position(ship)) > POINT_BLANK);
}

void guns_tick(void) {
    CT_EACH(entity, (Gun, gun)) {
        CtVec at = ct_position(entity);
        if (--gun->wait <= 0 && is_fair(entity, at)) {
            pull_trigger(gun, at);
        }
    }
    CT_EACH(bullet, (Curl, curl), (CtBody, body)) {
        CtVec v = ct_vec_rotate((CtVec){body->vx, body->vy}, curl->radians);
        body->vx = v.x;
        body->vy = v.y;
    }
}

void bullets_to_gems(void) {
    CT_EACH(bullet, (Bullet)) {
        pickup_drop(GIFT_GEM, ct_position(bullet));
        ct_destroy(bullet);
    }
}
