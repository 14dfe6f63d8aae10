// Recorded sound, through libsndfile. It is stored at its own rate, in one or two channels.
#include <math.h>
#include <sndfile.h>

#include "tools/pack/assets.h"

enum { BLOCK_FRAMES = 4096, SOUND_MAX_BYTES = 256 * MIB };

static int16_t to_sample(float level) {
    return isnan(level) ? 0 : (int16_t)lrintf(fminf(fmaxf(level * 32768, INT16_MIN), INT16_MAX));
}

// The front pair comes first in a file of more channels; the others join both at half their level.
static void add_frames(Buffer *out, const float *levels, size_t frames, int channels) {
    int kept = min_int(channels, 2);
    uint8_t *to = buffer_add(out, NULL, frames * kept * sizeof(int16_t));
    for (size_t frame = 0; frame < frames; frame++, levels += channels) {
        float others = 0;
        for (int channel = kept; channel < channels; channel++) {
            others += levels[channel] / 2;
        }
        for (int channel = 0; channel < kept; channel++, to += sizeof(int16_t)) {
            put_i16(to, to_sample(levels[channel] + others));
        }
    }
}

static bool read_all(SNDFILE *file, const SF_INFO *info, Where where, Buffer *out) {
    if (info->samplerate > SOUND_MAX_RATE) {
        return report_error(where, "the rate is %d Hz, and the limit is %d. Resample it.",
                            info->samplerate, SOUND_MAX_RATE);
    }
    buffer_add(out, NULL, SOUND_HEADER_BYTES);
    float *levels = heap_take((size_t)BLOCK_FRAMES * info->channels, sizeof *levels);
    uint32_t frames = 0;
    for (sf_count_t got = 0; (got = sf_readf_float(file, levels, BLOCK_FRAMES)) > 0;) {
        add_frames(out, levels, (size_t)got, info->channels);
        frames += (uint32_t)got;
        if (out->size > SOUND_MAX_BYTES) {
            return report_error(where, "the sound takes over %d MiB. Shorten it.",
                                SOUND_MAX_BYTES / MIB);
        }
    }
    put_i32(out->data, info->samplerate);
    put_i32(out->data + 4, min_int(info->channels, 2));
    put_u32(out->data + 8, frames);
    return sf_error(file) == SF_ERR_NO_ERROR ||
           report_error(where, "the sound is damaged: %s Export it again.", sf_strerror(file));
}

bool import_sound(PackedAsset *asset, const Assets *all) {
    (void)all;
    Where where = {asset->path, 0};
    SF_INFO info = {0};
    SNDFILE *file = sf_open(asset->path, SFM_READ, &info);
    if (!file) {
        return report_error(where, "cannot read this as a sound: %s Export it again as WAV.",
                            sf_strerror(NULL));
    }
    bool ok = read_all(file, &info, where, &asset->bytes);
    sf_close(file);
    return ok;
}
