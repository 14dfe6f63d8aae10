#include <cartty.h>

CT_DESCRIBE_(CtBody, (float, x), (float, y), (float, vx), (float, vy), (float, gravity),
             (float, bounce), (float, radius), (CtEdge, edge));
CT_DEFINE_KIND_(CtBody, INT32_MAX, "");

CtEntity ct_spawn_body(const CtBody *body) {
    CtEntity entity = ct_create();
    ct_add_bytes(entity, &ct_kind_CtBody, body);
    return entity;
}
