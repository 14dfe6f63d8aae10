#include "kernel/console.h"

#include "kernel/base/utf8.h"
#include "kernel/host/host.h"

static const char *const ENTRY_NAMES[ENTRY_COUNT] = {"_initialize", "cart_init", "cart_tick",
                                                     "cart_draw"};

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
        if (type && (type->params.size || type->results.size)) {
            return error_set(err, ERR_CODE_EXPORT,
                             "%s takes arguments or returns a value. Define it as `void %s(void)`.",
                             ENTRY_NAMES[i], ENTRY_NAMES[i]);
        }
        console->entries[i] = entry;
    }
    return console->entries[ENTRY_TICK] ||
           error_set(err, ERR_CODE_EXPORT,
                     "the code has no cart_tick. Define `void cart_tick(void)`, not static, or "
                     "export a function of that name.");
}

bool console_load(Console *console, const Cart *cart, ConsoleHost host, Arena *arena, Error *err) {
    memset(console, 0, sizeof *console);
    console->cart = cart;
    console->host = host;
    VmDesc desc = {
        .memory_bytes = cart->settings.ram_bytes,
        .guard_bytes = cart->settings.guard_bytes,
        .user = console,
        .link = host_link,
        .poll = poll_host,
    };
    if (!module_decode(&console->module, cart->code, arena, err) || !find_entries(console, err) ||
        !vm_init(&console->vm, &console->module, &desc, arena, err)) {
        return false;
    }
    draw_list_init(&console->list, cart, arena);
    voices_init(&console->voices, cart->settings.tick_rate, arena);
    return arena_check(arena, err);
}

static bool run_entry(Console *console, Entry entry) {
    console->running = entry;
    return !console->entries[entry] || !vm_call(&console->vm, console->entries[entry]->index);
}

bool console_start(Console *console, uint64_t seed) {
    console->random = seed;
    draw_list_begin(&console->list);
    vm_set_budget(&console->vm,
                  (int64_t)console->cart->settings.instructions * CONSOLE_INIT_BUDGETS);
    if (vm_start(&console->vm) || !run_entry(console, ENTRY_START) ||
        !run_entry(console, ENTRY_INIT)) {
        return false;
    }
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

bool console_tick(Console *console, const InputRecord *record) {
    ENSURE(!console->vm.trap && record->count <= INPUT_EVENTS_PER_TICK);
    console->record.count = record->count;
    console->record.infers_releases = record->infers_releases;
    memcpy(console->record.events, record->events, record->count * sizeof(InputEvent));
    console->events_read = 0;
    console->cameras_set = 0;
    input_apply(&console->input, record);
    if (console->ticks > 0) {
        voices_advance(&console->voices, console->ticks);
    }
    draw_list_begin(&console->list);

    int64_t budget = console->cart->settings.instructions;
    vm_set_budget(&console->vm, budget);
    bool ok = run_entry(console, ENTRY_TICK) && run_entry(console, ENTRY_DRAW);
    console->instructions_used = budget - vm_budget_left(&console->vm);

    draw_list_end(&console->list);
    warn_of_dropped_draws(console);
    console->ticks += ok;
    return ok;
}

void console_warn(Console *console, Warning warning, const char *format, ...) {
    if (console->warned >> warning & 1 || !console->host.warn) {
        return;
    }
    console->warned |= 1U << warning;
    char raw[512];
    Text formatted = TEXT_OVER(raw);
    text_add(&formatted, "tick %u: ", console->ticks);
    va_list args;
    va_start(args, format);
    text_add_list(&formatted, format, args);
    va_end(args);

    char printable[sizeof raw];
    Text message = TEXT_OVER(printable);
    text_add_printable(&message, text_bytes(&formatted));
    console->host.warn(console->host.user, text_bytes(&message));
}

static void end_log_line(Console *console) {
    // A bad byte grows to the three of U+FFFD.
    char printable[3 * CONSOLE_LOG_LINE_BYTES + 1];
    Text line = TEXT_OVER(printable);
    uint32_t size = console->log_size;
    size -= size > 0 && console->log_line[size - 1] == '\r';
    text_add_printable(&line, (Bytes){console->log_line, size});
    console->log_size = 0;
    if (console->host.log) {
        console->host.log(console->host.user, text_bytes(&line));
    }
}

void console_log_byte(Console *console, uint8_t byte) {
    if (byte == '\n' || console->log_size + utf8_sequence_size(byte) > CONSOLE_LOG_LINE_BYTES) {
        end_log_line(console);
    }
    if (byte != '\n') {
        console->log_line[console->log_size++] = byte;
    }
}

void console_flush_log(Console *console) {
    if (console->log_size) {
        end_log_line(console);
    }
}
