#include "tools/workbench/lua/profile.h"

#include "kernel/base/hash.h"
#include "kernel/console/scripts.h"
#include "tools/text/words.h"
#include "tools/workbench/lua/double.h"

enum { ROWS = 20 };

static LuaFunction *running_function(LuaProfiler *profile) {
    LuaLayout *layout = &profile->layout;
    if (!layout->at[0] && !lua_layout_read(layout, profile->console)) {
        return &profile->rest;
    }
    LuaFrame frame = lua_frame_running(layout);
    uint32_t line = lua_frame_first_line(layout, frame);
    for (uint32_t i = (frame.source + line) * 0x9E3779B1U >> 16; frame.source; i++) {
        LuaFunction *function = &profile->functions[i % COUNT_OF(profile->functions)];
        if (!function->source && profile->count < LUA_PROFILE_FUNCTIONS) {
            profile->count++;
            *function = (LuaFunction){.source = frame.source, .line = line};
            Text path = TEXT_OVER(function->path);
            lua_frame_add_path(layout, frame, &path);
        }
        if (!function->source) {
            break;
        }
        if (function->source == frame.source && function->line == line) {
            return function;
        }
    }
    return &profile->rest;
}

static void share_out(LuaProfiler *profile) {
    uint64_t stops = 0;
    for (uint32_t i = 0; i < profile->debtor_count; i++) {
        stops += profile->debtors[i]->stops;
    }
    for (; profile->debtor_count; profile->debtor_count--) {
        LuaFunction *function = profile->debtors[profile->debtor_count - 1];
        int64_t share =
            (int64_t)((double)profile->owed * ((double)function->stops / (double)stops));
        function->cost += (uint64_t)share;
        profile->owed -= share;
        stops -= function->stops;
        function->stops = 0;
    }
}

// The meter stops at every jump, but is exact only at a call or a return of the module's, and Lua
// goes from one function to another without either. So the functions that ran between two exact
// readings share the cost by their jumps.
static void note(void *user, uint64_t spent) {
    LuaProfiler *profile = user;
    LuaFunction *function = running_function(profile);
    if (!function->stops++) {
        profile->debtors[profile->debtor_count++] = function;
    }
    profile->owed += (int64_t)spent;
    uint32_t depth = profile->console->vm.meter.depth;
    if (depth != profile->depth && profile->owed >= 0) {
        share_out(profile);
    }
    profile->depth = depth;
}

void lua_profile_begin(LuaProfiler *profile, Console *console) {
    int index = asset_find(console->cart, SCRIPTS_ASSET);
    Bytes scripts = index < 0 ? BYTES_OF("") : asset_at(console->cart, (uint32_t)index).bytes;
    uint64_t hash = hash_bytes(scripts.data, scripts.size, 0);
    if (hash != profile->scripts) {
        memset(profile, 0, sizeof *profile);
        profile->scripts = hash;
    }
    profile->console = console;
    profile->first_tick = profile->count ? profile->first_tick : console->ticks;
    profile->layout = (LuaLayout){0};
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
    if (profile->owed > 0) {
        share_out(profile); // A loop that spent the budget may have made no call.
    }
    uint64_t total = profile->rest.cost;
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
    if (profile->rest.cost) {
        print_row(log, profile->rest.cost, total, "the kit, and starting Lua");
    }
    double_close(&twin);
}
