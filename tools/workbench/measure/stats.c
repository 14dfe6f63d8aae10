#include "tools/workbench/measure/stats.h"

#include "tools/text/words.h"

enum { STAT_COUNT = GAUGE_COUNT + 2 * METER_COUNT, STAT_NAME_BYTES = 32 };

typedef struct {
    char buffers[STAT_COUNT][STAT_NAME_BYTES];
    const char *names[STAT_COUNT];
} StatNames;

static const char *const *stat_names(StatNames *room) {
    for (int i = 0; i < STAT_COUNT; i++) {
        Text name = TEXT_OVER(room->buffers[i]);
        if (i < GAUGE_COUNT) {
            text_add(&name, "most_%s", GAUGE_NAMES[i]);
        } else {
            text_add(&name, "%s_%s_us", METER_NAMES[(i - GAUGE_COUNT) / 2],
                     (i - GAUGE_COUNT) % 2 ? "worst" : "median");
        }
        room->names[i] = room->buffers[i];
    }
    return room->names;
}

static unsigned long long stat_value(const Meters *meters, int stat) {
    if (stat < GAUGE_COUNT) {
        return meters->gauges[stat].most;
    }
    const Meter *meter = &meters->meters[(stat - GAUGE_COUNT) / 2];
    return (unsigned long long)((stat - GAUGE_COUNT) % 2 ? meter->worst_ns + 999
                                                         : meter_median_ns(meter) + 999) /
           1000;
}

void stats_print(const Meters *meters, Log *log) {
    const char *const *names = stat_names(&(StatNames){0});
    for (int stat = 0; stat < STAT_COUNT; stat++) {
        log_result(log, "%s: %llu", names[stat], stat_value(meters, stat));
    }
}

static bool read_limit(Bytes word, uint64_t *limit) {
    int scale = word.size
                    ? word_find(bytes_slice(word, word.size - 1, 1), (const char *[]){"k", "m"}, 2)
                    : -1;
    word.size -= scale >= 0;
    bool ok = word_number(word, UINT32_MAX, limit);
    *limit *= scale < 0 ? 1 : scale == 0 ? 1000 : 1000000;
    return ok;
}

// Takes one from the front of a list.
static bool take_budget(const char **list, int *stat, uint64_t *limit, Error *err) {
    const char *const *names = stat_names(&(StatNames){0});
    Bytes whole = {(const uint8_t *)*list, (uint32_t)strcspn(*list, ",")};
    Bytes name = word_trim(bytes_slice(whole, 0, (uint32_t)strcspn(*list, "=,")));
    const uint8_t *equals = memchr(whole.data, '=', whole.size);
    *list += whole.size + ((*list)[whole.size] == ',');
    *stat = max_int(word_find(name, names, STAT_COUNT), word_find(name, GAUGE_NAMES, GAUGE_COUNT));
    if (*stat < 0) {
        char buffer[128];
        Text hint = TEXT_OVER(buffer);
        text_add_suggestion(&hint, name, GAUGE_NAMES, GAUGE_COUNT);
        text_add_suggestion(&hint, name, names, hint.length ? 0 : STAT_COUNT);
        return error_set(err, ERR_USAGE,
                         "--budget has no figure '%.*s'.%s --stats prints them all.",
                         WORD_ARGS(name), buffer);
    }
    return (equals && read_limit(word_trim((Bytes){
                                     equals + 1, (uint32_t)(whole.data + whole.size - equals - 1)}),
                                 limit)) ||
           error_set(err, ERR_USAGE,
                     "--budget takes a name and a whole number, such as draws=2K, not '%.*s'.",
                     WORD_ARGS(whole));
}

bool budget_is_valid(const char *budget, Error *err) {
    int stat = 0;
    uint64_t limit = 0;
    while (*budget) {
        if (!take_budget(&budget, &stat, &limit, err)) {
            return false;
        }
    }
    return true;
}

bool budget_is_met(const char *budget, const Meters *meters, Log *log) {
    const char *const *names = stat_names(&(StatNames){0});
    int stat = 0;
    uint64_t limit = 0;
    bool is_met = true;
    while (*budget && take_budget(&budget, &stat, &limit, &(Error){0})) {
        bool has_no_frames = stat >= GAUGE_COUNT && (stat - GAUGE_COUNT) / 2 == PART_FRAME &&
                             !meters->meters[PART_FRAME].total;
        if (has_no_frames) {
            log_message(log, "%s has a budget, but no frame was drawn. Add --fps 60.", names[stat]);
        } else if (stat_value(meters, stat) > limit) {
            log_message(log, "%s is %llu, over its budget of %llu.", names[stat],
                        stat_value(meters, stat), (unsigned long long)limit);
        }
        is_met &= !has_no_frames && stat_value(meters, stat) <= limit;
    }
    return is_met;
}
