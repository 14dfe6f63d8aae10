#include "tools/workbench/measure/profile.h"

#include "kernel/base/hash.h"
#include "kernel/cart/lines.h"
#include "kernel/vm/sites.h"

enum { ROWS = 20, NAME_BYTES_SHOWN = 100 };

void profile_begin(Profiler *profile, Console *console) {
    uint64_t code = hash_bytes(console->cart->code.data, console->cart->code.size, 0);
    if (code != profile->code) {
        memset(profile->costs, 0, console->module.function_count * sizeof *profile->costs);
        profile->first_tick = console->ticks;
        profile->code = code;
    }
    console->vm.meter.costs = profile->costs;
}

static void add_cut(Text *text, Bytes untrusted) {
    text_add_printable(text, (Bytes){untrusted.data, min_u32(untrusted.size, NAME_BYTES_SHOWN)});
}

// The first line that has code of its own, rather than inlined.
static bool find_place(const Console *console, uint32_t function, Place *place) {
    SiteWalk walk = sites_of(&console->module, function);
    for (uint32_t site = sites_next(&walk); site; site = sites_next(&walk)) {
        uint32_t number = lines_find(console->cart->lines, site);
        while (lines_place(console->cart->lines, number, place) && place->inlined_at) {
            number = place->inlined_at;
        }
        if (lines_place(console->cart->lines, number, place) && place->line) {
            return true;
        }
    }
    return false;
}

static void print_row(const Console *console, uint32_t function, uint64_t cost, uint64_t total,
                      Log *log) {
    char buffer[8 * NAME_BYTES_SHOWN];
    Text name = TEXT_OVER(buffer);
    add_cut(&name, console->module.functions[function].name);
    if (name.length == 0) {
        text_add(&name, "function %u", function);
    }
    Place place;
    if (find_place(console, function, &place)) {
        text_add(&name, " (");
        add_cut(&name, place.file);
        text_add(&name, ":%u)", place.line);
    }
    unsigned thousandths = (unsigned)((double)cost * 1000 / (double)total + 0.5);
    log_result(log, "%3u.%u%% %13llu  %s", thousandths / 10, thousandths % 10,
               (unsigned long long)cost, buffer);
}

void profile_print(Profiler *profile, Console *console, Log *log) {
    uint64_t *costs = profile->costs;
    uint32_t count = console->module.function_count;
    uint64_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += costs[i];
    }
    console->vm.meter.costs = NULL;
    log_result(log,
               profile->first_tick
                   ? " share  instructions  function, since the code changed at tick %u"
                   : " share  instructions  function",
               profile->first_tick);
    for (int row = 0; row < ROWS; row++) {
        uint32_t hottest = 0;
        for (uint32_t i = 1; i < count; i++) {
            hottest = costs[i] > costs[hottest] ? i : hottest;
        }
        if (costs[hottest]) {
            print_row(console, hottest, costs[hottest], total, log);
        }
        costs[hottest] = 0;
    }
}
