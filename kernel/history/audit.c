#include "kernel/history/audit.h"

#include "kernel/base/hash.h"
#include "kernel/cart/constants.h"
#include "kernel/history/state.h"

void audit_note(Audit *audit, const Console *console) {
    uint32_t index = (console->ticks - 1) % ROLLBACK_TICKS;
    audit->states[index] = state_hash(console);
    audit->pictures[index] = draw_list_hash(&console->list);
}

// Lets go of each button that is down, and presses some that are up.
static InputRecord wrong_input(const Console *console, uint64_t seed) {
    uint64_t noise = hash_bytes(&console->ticks, sizeof console->ticks, seed);
    InputRecord record = {0};
    for (int button = 0; button <= CT_SELECT; button++) {
        bool is_down = console->input.held[0] >> button & 1;
        if (is_down || noise >> button & 1) {
            record.events[record.count++] =
                (InputEvent){.kind = is_down ? CT_EVENT_RELEASE : CT_EVENT_PRESS, .code = button};
        }
    }
    return record;
}

static const char *what_differs(const Audit *audit, const Console *console, uint32_t tick) {
    uint32_t index = tick % ROLLBACK_TICKS;
    return console->vm.trap                                           ? "faulted"
           : state_hash(console) != audit->states[index]              ? "gave another state"
           : draw_list_hash(&console->list) != audit->pictures[index] ? "gave another picture"
                                                                      : NULL;
}

bool audit_check(Audit *audit, Rollback *rollback, Error *err) {
    Console *console = rollback->timeline->console;
    uint32_t now = console->ticks;
    uint32_t count = min_u32(rollback->ahead, 1 + now % ROLLBACK_TICKS);
    if (count == 0) {
        return true;
    }
    InputRecord records[ROLLBACK_TICKS];
    for (uint32_t i = 0; i < count; i++) {
        records[i] = rollback_held(rollback, now - count + i)->record;
    }
    rollback_go_back(rollback, now - count);
    while (console->ticks != now && !console->vm.trap) {
        InputRecord wrong = wrong_input(console, now);
        rollback_tick(rollback, &wrong);
    }
    if (console->vm.trap != TRAP_INTERRUPTED) {
        rollback_go_back(rollback, now - count);
    }
    for (uint32_t i = 0; i < count && !console->vm.trap; i++) {
        rollback_tick(rollback, &records[i]);
        const char *difference = what_differs(audit, console, now - count + i);
        if (difference && console->vm.trap != TRAP_INTERRUPTED) {
            return error_set(err, ERR_REPLAY_DIFFERS,
                             "tick %u %s when it was run again, after going back from tick %u to "
                             "tick %u. That is a fault in Cartty. Please report it with this cart.",
                             now - count + i, difference, now, now - count);
        }
        audit->reruns++;
    }
    return true;
}
