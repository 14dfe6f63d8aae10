#include "tools/workbench/lua/profile.h"

#include "kernel/base/hash.h"
#include "kernel/console/scripts.h"
#include "tools/text/words.h"
#include "tools/workbench/lua/double.h"

enum { ROWS = 20, DEEPEST_SEARCH = 64 };

// As carts/sdk/lua/functions.c lists them: an address, offsets in Lua's structs, and a type's tag.
enum { ATTEMPT, CALL, OUTER_CALL, FUNCTION, TAG_OFFSET, LUA_TAG, PROTO, SOURCE, LINE, CHARACTERS };

static uint32_t word_at(const Vm *vm, uint32_t address) {
    return range_fits(address, sizeof address, vm->memory_size) ? get_u32(vm->memory + address) : 0;
}

// The innermost of the game's own functions, or zero. Its scripts' names start with @.
static uint32_t running_proto(const Vm *vm, const uint32_t *at) {
    uint32_t thread = word_at(vm, word_at(vm, at[ATTEMPT]));
    uint32_t call = thread ? word_at(vm, thread + at[CALL]) : 0;
    for (int depth = 0; call && depth < DEEPEST_SEARCH; depth++) {
        uint32_t value = word_at(vm, call + at[FUNCTION]);
        if ((word_at(vm, value + at[TAG_OFFSET]) & 0xFF) == at[LUA_TAG]) {
            uint32_t proto = word_at(vm, word_at(vm, value) + at[PROTO]);
            if ((word_at(vm, word_at(vm, proto + at[SOURCE]) + at[CHARACTERS]) & 0xFF) == '@') {
                return proto;
            }
        }
        call = word_at(vm, call + at[OUTER_CALL]);
    }
    return 0;
}

static void copy_path(const LuaProfiler *profile, LuaFunction *function) {
    uint32_t start = function->source + profile->layout[CHARACTERS] + 1;
    for (uint32_t i = 0; i + 1 < sizeof function->path; i++) {
        function->path[i] = (char)word_at(profile->vm, start + i);
    }
    function->path[strcspn(function->path, "\t\r\n")] = '\0';
}

static void note(void *user, uint64_t spent) {
    LuaProfiler *profile = user;
    const Vm *vm = profile->vm;
    for (uint32_t i = profile->layout[ATTEMPT] ? LUA_LAYOUT_WORDS : 0; i < LUA_LAYOUT_WORDS; i++) {
        profile->layout[i] = word_at(vm, profile->layout_address + 4 * i); // Once it has started.
    }
    uint32_t proto = running_proto(vm, profile->layout);
    uint32_t source = proto ? word_at(vm, proto + profile->layout[SOURCE]) : 0;
    uint32_t line = word_at(vm, proto + profile->layout[LINE]);
    uint64_t *cost = &profile->rest;
    for (uint32_t i = (source + line) * 0x9E3779B1U >> 16; source; i++) {
        LuaFunction *function = &profile->functions[i % COUNT_OF(profile->functions)];
        if (!function->source && profile->count < LUA_PROFILE_FUNCTIONS) {
            profile->count++;
            *function = (LuaFunction){.source = source, .line = line};
            copy_path(profile, function);
        }
        if (!function->source || (function->source == source && function->line == line)) {
            cost = function->source ? &function->cost : cost;
            break;
        }
    }
    *cost += spent;
}

void lua_profile_begin(LuaProfiler *profile, Console *console) {
    int index = asset_find(console->cart, SCRIPTS_ASSET);
    Bytes scripts = index < 0 ? BYTES_OF("") : asset_at(console->cart, (uint32_t)index).bytes;
    uint64_t hash = hash_bytes(scripts.data, scripts.size, 0);
    if (hash != profile->scripts) {
        memset(profile, 0, sizeof *profile);
        profile->scripts = hash;
    }
    profile->vm = &console->vm;
    profile->first_tick = profile->count ? profile->first_tick : console->ticks;
    profile->layout_address = scripts_address(console, "cart_lua_layout");
    console->vm.meter.note = note;
    console->vm.meter.user = profile;
}

static void print_row(Log *log, uint64_t cost, uint64_t total, const char *name) {
    unsigned thousandths = (unsigned)((double)cost * 1000 / (double)total + 0.5);
    log_result(log, "%3u.%u%% %13llu  %s", thousandths / 10, thousandths % 10,
               (unsigned long long)cost, name);
}

// Moves the costliest to the front, which ends the table's use as one. Returns how many there are.
static int take_hottest(LuaFunction *all, size_t count) {
    int row = 0;
    for (; row < ROWS; row++) {
        for (size_t i = (size_t)row + 1; i < count; i++) {
            if (all[i].cost > all[row].cost) {
                LuaFunction other = all[row];
                all[row] = all[i];
                all[i] = other;
            }
        }
        if (!all[row].cost) {
            break;
        }
    }
    return row;
}

void lua_profile_print(LuaProfiler *profile, Console *console, Log *log) {
    const LuaFunction *all = profile->functions;
    uint64_t total = profile->rest;
    for (size_t i = 0; i < COUNT_OF(profile->functions); i++) {
        total += all[i].cost;
    }
    console->vm.meter = (VmMeter){0};
    int rows = take_hottest(profile->functions, COUNT_OF(profile->functions));
    char buffer[SCRIPTS_MAILBOX_BYTES];
    Text text = TEXT_OVER(buffer);
    text_add(&text, "names\n");
    for (int row = 0; row < rows; row++) {
        text_add(&text, "%s\t%u\n", all[row].path, all[row].line);
    }
    Double twin = {0};
    Bytes names = double_open(&twin, console, (ConsoleHost){0}) && scripts_wake(&twin.console) &&
                          scripts_ask(&twin.console, buffer, INT32_MAX)
                      ? scripts_answer(&twin.console)
                      : BYTES_OF("");
    log_result(log,
               profile->first_tick
                   ? " share  instructions  function, since the code changed at tick %u"
                   : " share  instructions  function",
               profile->first_tick);
    for (int row = 0; row < rows; row++) {
        text = TEXT_OVER(buffer);
        text_add_printable(&text, line_take(&names));
        text_add(&text, " (");
        text_add_printable(&text, bytes_of_string(all[row].path));
        text_add(&text, all[row].line ? ":%u)" : ")", all[row].line);
        print_row(log, all[row].cost, total, buffer);
    }
    if (profile->rest) {
        print_row(log, profile->rest, total, "the kit, and starting Lua");
    }
    double_close(&twin);
}
