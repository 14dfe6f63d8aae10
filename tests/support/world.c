#include "tests/support/world.h"

#include "tests/support/shell.h"

enum { FIRST_ITEM = 16 * KIB, BYTES_EACH = 128 };

void fixture_load_world(Fixture *f) {
    static const Layout LAYOUTS[] = {
        {"CtBody", sizeof(Body)},
        {"CtCollider", sizeof(Collider)},
        {"CtSprite", sizeof(Look)},
        {"CtLifetime", sizeof(Lifetime)},
        {"Own", 4, .is_watched = 1, .field_count = 1, .fields = {{"n", CT_FIELD_INT, 0, 4, 1}}},
    };
    uint32_t count = f->config.settings.entities;
    uint32_t pages = (FIRST_ITEM + count * BYTES_EACH) / WASM_PAGE_BYTES + 1;
    fixture_load(f, assemble(heap_format(
                        "(import \"cartty\" \"create\" (func (result i32)))"
                        "(import \"cartty\" \"tile_set\" (func (param i32 i32 i32 i32 i32)))"
                        "(memory %u) (func (export \"cart_tick\"))",
                        pages)));
    uint32_t address = FIRST_ITEM;
    for (size_t i = 0; i < COUNT_OF(LAYOUTS); i++) {
        Layout layout = LAYOUTS[i];
        layout.capacity = count;
        layout.address = address;
        address += count * layout.size_bytes;
        ck_assert_ptr_null(world_declare(&f->console.kit.world, &layout));
    }
}

static void *pointer_to(Fixture *f, uint32_t address) {
    return address ? f->console.vm.memory + address : NULL;
}

void *fixture_add(Fixture *f, Handle entity, int component) {
    return pointer_to(f, CT(f, component_add, entity, component));
}

void *fixture_get(Fixture *f, Handle entity, int component) {
    return pointer_to(f, CT(f, component_find, entity, component, CT_FIND_PRESENT));
}

Handle fixture_spawn(Fixture *f, float x, float y) {
    Handle entity = CT(f, create);
    Body *body = fixture_add(f, entity, ID_BODY);
    if (body) {
        *body = (Body){x, y};
    }
    return entity;
}
