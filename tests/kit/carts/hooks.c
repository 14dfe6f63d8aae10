#include <cartty/systems.h>

#include "check.h"

CT_COMPONENT(Bomb, (char, name, 2), (CtEntity, sets_off));

static CtEntity a, b, c;

static void say(const char *what, CtEntity entity) {
    note(what);
    note(ct_get(entity, Bomb)->name);
}

static void attach(CtEntity entity) {
    say("attach", entity);
}

static void begin(CtEntity entity) {
    say("begin", entity);
}

static void detach(CtEntity entity) {
    say("detach", entity);
    ct_destroy(ct_get(entity, Bomb)->sets_off);
}

static void expire(CtEntity entity) {
    note(ct_alive(entity) ? "alive" : "expired");
}

CT_HOOKS(Bomb, .attach = attach, .begin = begin, .detach = detach);
CT_HOOKS(CtLifetime, .detach = expire);

void cart_init(void) {
    ct_add(a = ct_create(), Bomb, .name = "a");
    ct_add(b = ct_create(), Bomb, "b", a);
    ct_add(c = ct_create(), Bomb, .name = "c");
    ct_remove(c, Bomb);
    EXPECT_TRAIL("attach a attach b attach c");
}

void cart_tick(void) {
    switch (ct_ticks()) {
    case 0:
        EXPECT_TRAIL("detach c begin a begin b");
        ct_add(a, Bomb, .name = "d");
        ct_remove(a, Bomb);
        ct_add(a, Bomb, .name = "e");
        EXPECT_TRAIL("detach a attach d detach d attach e");
        break;
    case 1:
        EXPECT_TRAIL("begin e");
        ct_add(b, CtLifetime, 0);
        break;
    case 2: EXPECT_TRAIL("detach b detach e expired"); break;
    case 3: EXPECT_TRAIL(""), done();
    }
}
