#include "progress.h"

#include <cartty/memory.h>

#include "districts.h"

Progress progress;

void progress_load(void) {
    ct_load_fields(Progress, &progress);
    if (progress.district < 0 || progress.district > DISTRICT_COUNT) {
        progress_start_round();
    }
}

void progress_start_round(void) {
    progress.district = progress.ticks = progress.fireflies = progress.lamps = 0;
}

void progress_add(int ticks, int lamps, int fireflies) {
    progress.district++;
    progress.ticks += ticks;
    progress.lamps += lamps;
    progress.fireflies += fireflies;
    if (progress_is_complete()) {
        if (progress.best_ticks == 0 || progress.ticks < progress.best_ticks) {
            progress.best_ticks = progress.ticks;
        }
        if (progress.fireflies > progress.best_fireflies) {
            progress.best_fireflies = progress.fireflies;
        }
    }
    ct_save_fields(Progress, &progress);
}

bool progress_is_complete(void) {
    return progress.district == DISTRICT_COUNT;
}

const char *clock_text(int ticks) {
    int seconds = ticks / ct_tick_rate();
    return ct_frame_text("%d:%02d", seconds / 60, seconds % 60);
}
