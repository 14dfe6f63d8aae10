// tests/support/world.h: a fixture whose cart has a world, with the built-in components.
#ifndef TESTS_SUPPORT_WORLD_H
#define TESTS_SUPPORT_WORLD_H

#include "tests/support/fixture.h"

// The components' numbers. The last is watched, and has one int.
enum { ID_BODY = 1, ID_COLLIDER, ID_SPRITE, ID_LIFETIME, ID_OWN };

// Their items lie above the first 16 KiB of the cart's memory.
void fixture_load_world(Fixture *f);

// These go through the host calls. The second gives NULL on failure.
Handle fixture_spawn(Fixture *f, float x, float y);
void *fixture_add(Fixture *f, Handle entity, int component);
void *fixture_get(Fixture *f, Handle entity, int component);

#endif
