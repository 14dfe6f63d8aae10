// .sfx files: one note of one instrument. See docs/sound.md.
#include <math.h>

#include "tools/pack/formats/patch.h"
#include "tools/pack/formats/readers.h"

bool effect_parse(TextFile *file, Buffer *out) {
    LIST(Setting) settings = {0};
    for (Setting setting; setting_next(file, &setting);) {
        *LIST_ADD(&settings) = setting;
    }
    Patch patch;
    if (settings.count == 0) {
        return report_error(where_whole(file->where),
                            "there is no sound here. Start with `preset = coin`.");
    }
    if (!patch_read(&patch, settings.items, settings.count)) {
        return false;
    }
    const double frames_per_ms = SCORE_RATE / 1000.0;
    sound_store_header(out,
                       &(Sound){.rate = SCORE_RATE,
                                .channels = 2,
                                .encoding = ENCODING_SCORE,
                                .frames = (uint32_t)lround(
                                    (patch.length_ms + patch.instrument.release) * frames_per_ms),
                                .instrument_count = 1,
                                .note_count = 1});
    patch_store(out, &patch);
    note_store(out, (Note){.length = (uint32_t)lround(patch.length_ms * frames_per_ms),
                           .hz = (uint32_t)lround(patch.hz * HZ_ONE),
                           .volume = 100});
    return true;
}
