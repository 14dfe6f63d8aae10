#include "tools/player/storage/earlier.h"

#include "tools/os/clock.h"
#include "tools/text/words.h"

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, BURST_SECONDS = 10 * MINUTE };

static const struct {
    const char *name;
    const char *words;
} CAUSES[CAUSE_COUNT] = {
    [BY_TRAVEL] = {"travel", "before time travel"},
    [BY_BUILD] = {"build", "before a new build"},
    [BY_COPY] = {"copy", "from another copy"},
    [BY_RESTORING] = {"restore", "before restoring"},
};

FileName earlier_name(const Earlier *earlier) {
    FileName name;
    Text text = TEXT_OVER(name.text);
    text_add(&text, "earlier-%llu-%lld-%u-%s.save", (unsigned long long)earlier->number,
             (long long)earlier->time, (unsigned)earlier->worth, CAUSES[earlier->cause].name);
    return name;
}

// Takes what comes before the next dash, and the dash.
static Bytes take_part(Bytes *rest) {
    const uint8_t *dash = memchr(rest->data, '-', rest->size);
    Bytes part = {rest->data, dash ? (uint32_t)(dash - rest->data) : 0};
    *rest = dash ? bytes_slice(*rest, part.size + 1, rest->size - part.size - 1) : *rest;
    return part;
}

static bool read_name(const char *name, Earlier *earlier) {

    const uint64_t most = UINT64_C(1) << 40; // So that a name fits.
    Bytes rest = bytes_of_string(name);
    uint64_t time = 0;
    take_part(&rest);
    bool has_numbers = word_number(take_part(&rest), most, &earlier->number) &&
                       word_number(take_part(&rest), most, &time) &&
                       word_number(take_part(&rest), EARLIER_MOST_WORTH, &earlier->worth);
    earlier->time = (int64_t)time;
    for (int cause = 0; has_numbers && cause < CAUSE_COUNT; cause++) {
        earlier->cause = (Cause)cause;
        FileName spelt = earlier_name(earlier);
        if (!strcmp(spelt.text, name)) {
            return true;
        }
    }
    return false;
}

static void insert(void *user, const char *name) {
    EarlierList *list = user;
    Earlier earlier;
    if (!read_name(name, &earlier)) {
        return;
    }
    int place = 0;
    while (place < list->count && list->all[place].number > earlier.number) {
        place++;
    }
    list->count = min_int(list->count + 1, COUNT_OF(list->all));
    if (place < list->count) {
        Earlier *at = &list->all[place];
        memmove(at + 1, at, (size_t)(list->count - 1 - place) * sizeof *at);
        *at = earlier;
    }
}

EarlierList earlier_list(const Folder *folder) {
    EarlierList list = {0};
    folder_list(folder, insert, &list);
    return list;
}

void text_add_age(Text *text, int64_t seconds) {
    if (seconds < MINUTE) {
        text_add(text, "just now");
    } else if (seconds < 2 * HOUR) {
        text_add(text, "%d min ago", (int)(seconds / MINUTE));
    } else if (seconds < 2 * DAY) {
        text_add(text, "%d hours ago", (int)(seconds / HOUR));
    } else {
        text_add(text, "%d days ago", (int)(seconds / DAY));
    }
}

void text_add_earlier(Text *text, const Earlier *earlier) {
    text_add_age(text, calendar_seconds() - earlier->time);
    text_add(text, ", %s", CAUSES[earlier->cause].words);
}

bool earlier_add(const Folder *folder, Bytes file, Cause cause, uint32_t worth, Error *err) {
    EarlierList list = earlier_list(folder);
    FileName name = earlier_name(&(Earlier){list.count ? list.all[0].number + 1 : 1,
                                            max_i64(calendar_seconds(), 0), worth, cause});
    return folder_write(folder, name.text, file, err);
}

// Rewinding again and again makes many that add little to the one before. So the one to go is the
// least worth of those that came soon after another of their cause, or else the oldest of all.
static int least_needed(const EarlierList *list) {
    int least = list->count - 1;
    uint64_t least_worth = UINT64_MAX;
    for (int place = list->count - 2; place > 0; place--) {
        const Earlier *one = &list->all[place];
        if (one->cause == one[1].cause && one->time - one[1].time < BURST_SECONDS &&
            one->worth < least_worth) {
            least = place;
            least_worth = one->worth;
        }
    }
    return least;
}

void earlier_thin(const Folder *folder) {
    for (EarlierList list = earlier_list(folder); list.count > EARLIER_KEPT;) {
        int place = least_needed(&list);
        Earlier *at = &list.all[place];
        FileName name = earlier_name(at);
        folder_remove(folder, name.text);
        memmove(at, at + 1, (size_t)(--list.count - place) * sizeof *at);
    }
}
