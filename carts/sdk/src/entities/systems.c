#include <stdio.h>
#include <string.h>

#include "../core/kit.h"

NEEDS_PHASES;

#define SEPARATORS " ,"

static CtSystem *unsorted;
static CtSystem *sorted;

static void append(CtSystem **list, CtSystem *system) {
    while (*list) {
        list = &(*list)->next;
    }
    *list = system;
    system->next = NULL;
}

// The link that points at it, or at the list's end.
static CtSystem **find(CtSystem **list, const char *name, size_t size) {
    while (*list && (strlen((*list)->name) != size || memcmp((*list)->name, name, size) != 0)) {
        list = &(*list)->next;
    }
    return list;
}

void ct_add_system(CtSystem *system) {
    if (*find(&unsorted, system->name, strlen(system->name))) {
        ct_panic("two systems are called %s. Rename one", system->name);
    }
    append(&unsorted, system);
}

static _Noreturn void refuse_cycle(const CtSystem *first, const CtSystem *last) {
    char names[200];
    int size = snprintf(names, sizeof names, "%s", first->name);
    for (const CtSystem *s = last; size < (int)sizeof names; s = s->needed_by) {
        size += snprintf(names + size, sizeof names - size, " before %s", s->name);
        if (s == first) {
            break;
        }
    }
    ct_panic("systems wait for each other in a cycle: %s. Take one out of an `after`", names);
}

static void place(CtSystem *system, CtSystem *needed_by) {
    for (const CtSystem *waiting = needed_by; waiting; waiting = waiting->needed_by) {
        if (waiting == system) {
            refuse_cycle(system, needed_by);
        }
    }
    system->needed_by = needed_by;
    for (const char *name = system->after ? system->after : "";
         *(name += strspn(name, SEPARATORS));) {
        size_t size = strcspn(name, SEPARATORS);
        CtSystem *placed = *find(&sorted, name, size);
        CtSystem *first = placed ? placed : *find(&unsorted, name, size);
        if (!first) {
            ct_panic("the system %s is to run after %.*s, and there is no such system",
                     system->name, (int)size, name);
        }
        if (first->group > system->group) {
            ct_panic(
                "the system %s is to run after %s, which is in a later group. Change a `group`",
                system->name, first->name);
        }
        if (!placed) {
            place(first, system);
        }
        name += size;
    }
    *find(&unsorted, system->name, strlen(system->name)) = system->next;
    append(&sorted, system);
}

void ct_systems_sort(void) {
    while (unsorted) {
        place(unsorted, NULL);
    }
}

static bool is_awake(const CtSystem *system) {
    return (system->while_paused || !ct_world_paused()) &&
           (!system->scene ||
            (ct_scene_runs && ct_scene_runs(system->scene, system->while_paused)));
}

void ct_systems_run(CtGroup group) {
    for (CtSystem *system = sorted; system; system = system->next) {
        if (system->group != group || !is_awake(system)) {
            continue;
        }
        if (system->ticks_to_wait == 0) {
            system->ticks_to_wait = ticks_to_repeat(system->every, &system->ticks_owed);
            system->run();
        }
        system->ticks_to_wait--;
    }
}
