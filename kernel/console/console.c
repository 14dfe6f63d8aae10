#include "kernel/console/console.h"

#include "kernel/console/scripts.h"
#include "kernel/host/host.h"
#include "kernel/vm/interpret/interpreter.h"
#include "kernel/vm/native/native.h"

static const char *const ENTRY_NAMES[ENTRY_COUNT] = {"_initialize", "cart_init", "cart_tick",
                                                     "cart_draw", "cart_phase"};

static bool poll_host(void *user) {
    const ConsoleHost *host = &((Console *)user)->host;
    return !host->poll || host->poll(host->user);
}

static bool find_entries(Console *console, Error *err) {
    for (int i = 0; i < ENTRY_COUNT; i++) {
        const Export *entry =
            module_export(&console->module, bytes_of_string(ENTRY_NAMES[i]), EXTERN_FUNCTION);
        const FunctionType *type =
            entry ? module_function_type(&console->module, entry->index) : NULL;
        Bytes params = i == ENTRY_PHASE ? (Bytes){(const uint8_t[]){TYPE_I32}, 1} : BYTES_OF("");
        if (type && (!bytes_equal(type->params, params) || type->results.size)) {
            return error_set(err, ERR_CODE_EXPORT,
                             "%s takes %sarguments or returns a value. Define it as `void %s(%s)`.",
                             ENTRY_NAMES[i], params.size ? "other " : "", ENTRY_NAMES[i],
                             params.size ? "int" : "void");
        }
        console->entries[i] = entry;
    }
    return console->entries[ENTRY_TICK] ||
           module_export(&console->module, BYTES_OF("cart_has_scenes"), EXTERN_FUNCTION) ||
           error_set(err, ERR_CODE_EXPORT,
                     "the code has no cart_tick. Define `void cart_tick(void)`, not static, or "
                     "export a function of that name.");
}

static bool imports(const Module *module, const char *name) {
    for (uint32_t i = 0; i < module->import_count; i++) {
        if (bytes_equal(module->imports[i].name, bytes_of_string(name))) {
            return true;
        }
    }
    return false;
}

static bool load_module(Console *console, const Cart *cart, ConsoleHost host, Arena *arena,
                        Error *err) {
    memset(console, 0, sizeof *console);
    console->cart = cart;
    console->host = host;
    return module_decode(&console->module, cart->code, arena, err) && find_entries(console, err);
}

static bool load_pools(Console *console, Arena *arena, Error *err) {
    const Cart *cart = console->cart;
    const Module *module = &console->module;
    console->uses_labels = imports(module, "read_button_name");
    bool has_world = imports(module, "create") || imports(module, "declare") ||
                     imports(module, "emit") || imports(module, "world_paused");
    console->asks_who_is_present = imports(module, "present");
    kit_init(&console->kit, &console->vm, cart, has_world, imports(module, "tile_set"), arena);
    draw_list_init(&console->list, cart, &console->kit.tiles, arena);
    console->kit.world.workers = console->list.workers = console->host.workers;
    voices_init(&console->voices, cart->settings.tick_rate, arena);
    console->save.bytes = arena_take(arena, "save", SAVE_MAX_BYTES);
    return arena_check(arena, err);
}

bool console_load(Console *console, const Cart *cart, ConsoleHost host, Arena *arena, Error *err) {
    size_t mark = arena->used;
    VmDesc desc = {
        .engine = host.engine ? host.engine : &NATIVE,
        .fallback = host.engine ? host.fallback : &INTERPRETER,
        .memory_bytes = cart->settings.ram_bytes,
        .guard_bytes = cart->settings.guard_bytes,
        .user = console,
        .link = host_link,
        .poll = poll_host,
    };
    if (!load_module(console, cart, host, arena, err)) {
        return false;
    }
    size_t before_vm = arena->used;
    if (!vm_init(&console->vm, &console->module, &desc, arena, err)) {
        return false;
    }
    console->vm_bytes = arena->used - before_vm;
    bool ok = load_pools(console, arena, err);
    console->pool_bytes = arena->used - mark;
    return ok;
}

// Compiled code has the memory's size and its guard built in.
bool console_has_code_of(const Console *console, const Cart *cart) {
    const VmDesc *desc = &console->vm.desc;
    return console->vm_bytes && desc->memory_bytes == cart->settings.ram_bytes &&
           desc->guard_bytes == cart->settings.guard_bytes &&
           bytes_equal(console->module.binary, cart->code);
}

// The module is decoded again, since it points into the image.
bool console_load_again(Console *console, const Cart *cart, ConsoleHost host, Arena *arena,
                        Error *err) {
    size_t mark = arena->used;
    size_t vm_bytes = console->vm_bytes;
    Vm vm = console->vm;
    ENSURE(vm_bytes);
    if (!load_module(console, cart, host, arena, err)) {
        return false;
    }
    console->vm = vm;
    console->vm_bytes = vm_bytes;
    vm_detach(&console->vm);
    bool ok = load_pools(console, arena, err);
    console->pool_bytes = vm_bytes + arena->used - mark;
    return ok;
}

bool console_uses_save(const Console *console) {
    const Module *module = &console->module;
    return imports(module, "save") || imports(module, "load") || imports(module, "save_size");
}

bool console_uses_scores(const Console *console) {
    return imports(&console->module, "score_submit") || imports(&console->module, "score_at");
}

static bool run_entry(Console *console, Entry entry) {
    if (!console->entries[entry]) {
        return true;
    }
    Part last = console_enter_part(console, PART_CART);
    Trap trap = vm_call(&console->vm, console->entries[entry]->index);
    if (trap) {
        scripts_explain(console);
    }
    console_enter_part(console, last);
    return !trap;
}

static bool run_phase(Console *console, CtPhase phase) {
    console->vm.stack[0].I32 = phase;
    return run_entry(console, ENTRY_PHASE);
}

bool console_start(Console *console, uint64_t seed) {
    console->is_starting = true;
    console->random = seed;
    draw_list_begin(&console->list);
    vm_set_budget(&console->vm,
                  (int64_t)console->cart->settings.instructions * CONSOLE_INIT_BUDGETS);
    if (vm_start(&console->vm) || !run_entry(console, ENTRY_START) ||
        !run_phase(console, CT_PHASE_START) || !run_entry(console, ENTRY_INIT) ||
        !run_phase(console, CT_PHASE_END)) {
        return false;
    }
    console->is_starting = false;
    kit_end_tick(&console->kit);
    draw_list_end(&console->list);
    if (console->list.count > 0) {
        console_warn(console, WARN_EARLY_DRAW,
                     "what cart_init draws is never shown. Draw it in cart_draw, every tick.");
    }
    return true;
}

static void warn_of_dropped_draws(Console *console) {
    const DrawList *list = &console->list;
    if (list->dropped == DROPPED_DRAWS) {
        console_warn(console, WARN_DRAWS,
                     "the display list is full at %u draws, and the rest were dropped. Raise "
                     "`draws` under [memory] in cart.ini.",
                     list->capacity);
    } else if (list->dropped == DROPPED_DATA) {
        console_warn(console, WARN_DRAW_DATA,
                     "the display list's %uK for text, pixels and pens are full, and later draws "
                     "were dropped. Raise `draws` under [memory] in cart.ini.",
                     list->data_capacity / KIB);
    } else if (list->dropped == DROPPED_WORK) {
        console_warn(console, WARN_DRAW_WORK,
                     "one tick ordered more drawing than a frame has time for, and the rest was "
                     "dropped. Draw fewer large things.");
    }
}

static void draw_world(Console *console) {
    Kit *kit = &console->kit;
    console->voices.left_out = 0;
    draw_set_view(&console->list, 0);
    kit_draw(kit, &console->list);
    if (kit->world.lacked_body) {
        console_warn(
            console, WARN_NO_BODY,
            "an entity has a CtSprite but no CtBody, so it is nowhere, and is not drawn. Make it with ct_spawn.");
    }
    if (kit->sprites.unknown_id) {
        console_warn(
            console, WARN_ASSET,
            "an entity or a particle has %u as its sprite, which is none of this cart's, so it is not drawn. Use the SPR_ constant of a file in assets/.",
            kit->sprites.unknown_id);
    }
}

static bool run_tick(Console *console) {
    Kit *kit = &console->kit;
    if (!run_phase(console, CT_PHASE_PRE) || !run_entry(console, ENTRY_TICK) ||
        !run_phase(console, CT_PHASE_UPDATE)) {
        return false;
    }
    kit_move(kit);
    if (!run_phase(console, CT_PHASE_MOVED)) {
        return false;
    }
    kit_follow(kit);
    if (!run_phase(console, CT_PHASE_POST)) {
        return false;
    }
    kit_animate(kit, &console->list);
    if (!run_phase(console, CT_PHASE_DRAW) || !run_entry(console, ENTRY_DRAW)) {
        return false;
    }
    if (kit_has_world(kit)) {
        draw_world(console);
    }
    if (!run_phase(console, CT_PHASE_END)) {
        return false;
    }
    kit_end_tick(kit);
    return true;
}

bool console_tick(Console *console, const InputRecord *record) {
    ENSURE(!console->vm.trap && record->count <= INPUT_EVENTS_PER_TICK);
    console->record.count = record->count;
    console->record.infers_releases = record->infers_releases;
    memcpy(console->record.events, record->events, record->count * sizeof(InputEvent));
    memset(console->events_read, 0, sizeof console->events_read);
    console->reading = console->voices.left_out = 0;
    console->offers.count = 0;
    console->cameras_set = 0;
    seats_apply(&console->seats, &console->input, record);
    if (console->asks_who_is_present) {
        seats_note_presses(&console->seats, &console->input);
    }
    labels_apply(&console->labels, record);
    scores_apply(&console->scores, record);
    Part last = console_enter_part(console, PART_SOUND);
    if (console->ticks > 0) {
        voices_advance(&console->voices, console->ticks);
    }
    console_enter_part(console, PART_WORLD);
    draw_list_begin(&console->list);

    int64_t budget = console->cart->settings.instructions;
    vm_set_budget(&console->vm, budget);
    bool ok = run_tick(console);
    console->instructions_used = budget - vm_budget_left(&console->vm);

    draw_list_end(&console->list);
    warn_of_dropped_draws(console);
    console_enter_part(console, last);
    console->ticks += ok;
    return ok;
}

bool console_stop(Console *console) {
    vm_set_budget(&console->vm, console->cart->settings.instructions);
    return run_phase(console, CT_PHASE_STOP);
}
