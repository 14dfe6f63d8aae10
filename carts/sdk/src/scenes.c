// Scenes are left as a tick ends and entered as the next begins, so the old one's entities are
// cleared away before the new one makes any.
#include "kit.h"

NEEDS_PHASES;

enum { MAX_SCENES = 8, MAX_CHANGES = 16, TOP_LAYER = 15 };

typedef enum { GO, PUSH, POP } Change;

static const CtScene *scenes[MAX_SCENES];
static int scene_count;
int ct_scene_depth; // How many of those have been entered.

static struct {
    Change change;
    const CtScene *scene;
} changes[MAX_CHANGES];
static int change_count;
static bool was_replaced;

KEEP(scenes, CT_FIELD_NEEDED_, 4);
KEEP_BYTES(scene_count);
KEEP_BYTES(ct_scene_depth);
KEEP_BYTES(was_replaced);

static void ask(Change change, const CtScene *scene) {
    if (change_count == MAX_CHANGES) {
        WARN_ONCE(
            "more than 16 changes of scene were asked for in one tick, and the rest were dropped.");
        return;
    }
    // So that a loop which finds several reasons to end the game asks once.
    if (change == GO && change_count && changes[change_count - 1].change == GO) {
        change_count--;
    }
    changes[change_count].change = change;
    changes[change_count++].scene = scene;
}

void ct_scene_go(const CtScene *scene) {
    ask(GO, scene);
}

void ct_scene_push(const CtScene *scene) {
    ask(PUSH, scene);
}

void ct_scene_pop(void) {
    ask(POP, NULL);
}

const CtScene *ct_scene(void) {
    return ct_scene_depth ? scenes[ct_scene_depth - 1] : NULL;
}

static void set_depth(int depth) {
    ct_scene_depth = depth;
    ct_scope(depth);
    ct_pause_world(depth > 1);
}

static void leave_top(void) {
    const CtScene *scene = scenes[--scene_count];
    if (scene_count < ct_scene_depth && scene->leave) {
        scene->leave();
    }
    scenes[scene_count] = NULL;
    if (scene_count >= ct_scene_depth) {
        return;
    }
    ct_destroy_scope(ct_scene_depth);
    IF_LINKED(ct_hooks_detach);
    // What those hooks made goes too.
    ct_destroy_scope(ct_scene_depth);
    IF_LINKED(ct_timers_end_scope, ct_scene_depth);
    was_replaced |= scene_count == 0;
    set_depth(scene_count);
}

void ct_scenes_switch(void) {
    while (change_count > 0) {
        Change change = changes[0].change;
        const CtScene *scene = changes[0].scene;
        __builtin_memmove(changes, changes + 1, --change_count * sizeof *changes);
        for (int leaving = change == GO ? scene_count : change == POP && scene_count > 0;
             leaving > 0; leaving--) {
            leave_top();
        }
        if (scene && scene_count == MAX_SCENES) {
            WARN_ONCE(
                "8 scenes are stacked up, so another was not pushed. Pop one, or use ct_scene_go.");
        } else if (scene) {
            scenes[scene_count++] = scene;
        }
    }
}

void ct_scenes_enter(void) {
    if (was_replaced) {
        was_replaced = false;
        ct_cut();
        ct_clear_particles();
        IF_LINKED(ct_camera_reset);
    }
    while (ct_scene_depth < scene_count) {
        set_depth(ct_scene_depth + 1);
        if (ct_scene()->enter) {
            ct_scene()->enter();
        }
    }
}

void ct_scenes_tick(void) {
    if (ct_scene() && ct_scene()->tick) {
        ct_scene()->tick();
    }
}

void ct_scenes_draw(void) {
    for (int i = 0; i < ct_scene_depth; i++) {
        ct_layer(i == 0 ? 0 : TOP_LAYER);
        if (scenes[i]->draw) {
            scenes[i]->draw();
        }
    }
    ct_layer(0);
}
