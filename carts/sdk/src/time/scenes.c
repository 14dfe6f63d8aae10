// Scenes are left as a tick ends and entered as the next begins, so the old one's entities are
// cleared away before the new one makes any.
#include "../core/kit.h"

NEEDS_PHASES;

enum { MAX_SCENES = 8, MAX_CHANGES = 16, TOP_LAYER = 15 };

typedef enum { GO, PUSH, POP } Change;

static const CtScene *scenes[MAX_SCENES];
static uint32_t ages[1 + MAX_SCENES]; // In ticks, by scope.
static int scene_count;
static int entered;
static bool is_based; // The lowest scene came by ct_scene_go, so it has paused nothing.

int ct_scope_now;
int ct_lowest_running;

static struct {
    Change change;
    const CtScene *scene;
} changes[MAX_CHANGES];
static int change_count;
static bool was_replaced;

KEEP(scenes, CT_FIELD_NEEDED_, 4);
KEEP_BYTES(ages);
KEEP_BYTES(scene_count);
KEEP_BYTES(entered);
KEEP_BYTES(is_based);
KEEP_BYTES(ct_scope_now);
KEEP_BYTES(ct_lowest_running);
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
    return entered ? scenes[entered - 1] : NULL;
}

uint32_t ct_scene_ticks(void) {
    return ct_scope_now ? ages[ct_scope_now] : ct_ticks();
}

bool ct_scene_runs(const CtScene *scene, bool or_is_paused) {
    bool runs = false;
    for (int scope = or_is_paused ? 1 : larger(ct_lowest_running, 1); scope <= entered; scope++) {
        runs |= scenes[scope - 1] == scene;
    }
    return runs;
}

int ct_use_scope(int scope) {
    int last = ct_scope_now;
    ct_scope(ct_scope_now = scope);
    return last;
}

static void run_in(int scope, void (*function)(void)) {
    if (function) {
        int last = ct_use_scope(scope);
        function();
        ct_use_scope(last);
    }
}

// What cart_tick and systems make belongs to the lowest scene that runs.
static void set_entered(int count) {
    int lowest = entered = count;
    while (lowest > 0 && (scenes[lowest - 1]->is_overlay || (lowest == 1 && is_based))) {
        lowest--;
    }
    if (lowest != ct_lowest_running || count == 0) {
        ct_pause_world(lowest > 0);
    }
    ct_lowest_running = lowest;
    ct_use_scope(larger(lowest, count > 0 && is_based));
    IF_LINKED(ct_actions_forget);
}

static void leave_top(void) {
    int scope = scene_count--;
    if (scope == entered) {
        run_in(scope, scenes[scope - 1]->leave);
        ct_destroy_scope(scope);
        run_in(scope, ct_hooks_detach);
        // What those hooks made goes too.
        ct_destroy_scope(scope);
        IF_LINKED(ct_timers_end_scope, scope);
        was_replaced |= scope == 1 && is_based;
        set_entered(scope - 1);
    }
    scenes[scope - 1] = NULL;
}

void ct_scenes_switch(void) {
    for (int scope = larger(ct_lowest_running, 1); scope <= entered; scope++) {
        ages[scope]++;
    }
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
            is_based = scene_count ? is_based : change == GO;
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
    while (entered < scene_count) {
        set_entered(entered + 1);
        ages[entered] = 0;
        run_in(entered, ct_scene()->enter);
    }
}

void ct_scenes_tick(void) {
    for (int scope = larger(ct_lowest_running, 1); scope <= entered; scope++) {
        run_in(scope, scenes[scope - 1]->tick);
    }
}

void ct_scenes_draw(void) {
    for (int scope = 1; scope <= entered; scope++) {
        ct_layer(scope == 1 && is_based ? 0 : TOP_LAYER);
        run_in(scope, scenes[scope - 1]->draw);
    }
    ct_layer(0);
}

// Tells the console that this cart needs no cart_tick.
__attribute__((export_name("cart_has_scenes"))) void cart_has_scenes(void) {}
