// Recorded sound, through libsndfile. It is stored at its own rate, in one or two channels.
#include <math.h>
#include <sndfile.h>

#include "audio/adpcm.h"
#include "tools/pack/import/sounds/sound.h"
#include "tools/pack/import/sounds/sound_loop.h"
#include "tools/pack/import/sounds/sound_tags.h"

enum { READ_FRAMES = 4096, LONGEST_EXACT_BYTES = MIB };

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

bool sound_check_length(const PackedAsset *asset, double sample_bytes) {
    return sample_bytes <= RECORDING_MAX_BYTES ||
           report_error(asset_where(asset), "the sound has over %d MiB of samples. Shorten it.",
                        RECORDING_MAX_BYTES / MIB);
}

bool sound_store_recording(PackedAsset *asset, Sound sound, Buffer *samples) {
    if (!sound_check_length(asset, (double)samples->size)) {
        return false;
    }
    sound.frames = (uint32_t)(samples->size / sizeof(int16_t) / sound.channels);
    sound.encoding = samples->size > LONGEST_EXACT_BYTES ? ENCODING_ADPCM : ENCODING_PCM;
    sound.millibeats = asset->config.millibeats ? asset->config.millibeats : sound.millibeats;
    sound_store_header(&asset->bytes, &sound);
    if (sound.encoding == ENCODING_PCM) {
        buffer_add(&asset->bytes, samples->data, samples->size);
    } else {
        AdpcmState states[2] = {{0}};
        buffer_align(samples, sizeof(int16_t) * ADPCM_BLOCK_FRAMES * sound.channels);
        for (size_t frame = 0; frame < sound.frames; frame += ADPCM_BLOCK_FRAMES) {
            for (size_t channel = 0; channel < sound.channels; channel++) {
                adpcm_encode(&states[channel],
                             (const int16_t *)samples->data + frame * sound.channels + channel,
                             sound.channels, buffer_add(&asset->bytes, NULL, ADPCM_BLOCK_BYTES));
            }
        }
    }
    if (sound.tail) {
        buffer_add_u32(&asset->bytes, sound.tail);
    }
    heap_free(samples->data);
    return true;
}

static Bytes chunk_named(SNDFILE *file, const char name[4]) {
    SF_CHUNK_INFO chunk = {.id_size = 4};
    memcpy(chunk.id, name, 4);
    SF_CHUNK_ITERATOR *found = sf_get_chunk_iterator(file, &chunk);
    if (!found || sf_get_chunk_size(found, &chunk) || chunk.datalen > RECORDING_MAX_BYTES) {
        return BYTES_OF("");
    }
    chunk.data = heap_take(chunk.datalen, 1);
    return sf_get_chunk_data(found, &chunk) ? BYTES_OF("") : (Bytes){chunk.data, chunk.datalen};
}

// A WAV may hold 24 bits in the low three of every four bytes, which libsndfile misreads.
static bool read_padded_24(SNDFILE *file, const SF_INFO *info, Buffer *out) {
    enum { AT_BLOCK_BYTES = 12, AT_BITS = 14, PLAIN_PCM = 1 };
    Bytes format = (info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_WAV ? chunk_named(file, "fmt ")
                                                                        : BYTES_OF("");
    if (format.size < 16 || get_u16(format.data) != PLAIN_PCM ||
        get_u16(format.data + AT_BITS) != 24 ||
        get_u16(format.data + AT_BLOCK_BYTES) != 4 * info->channels) {
        return false;
    }
    Bytes data = chunk_named(file, "data");
    size_t count = min_u32(data.size / 4, (uint32_t)(info->frames * info->channels));
    float *levels = heap_take(count, sizeof *levels);
    for (size_t i = 0; i < count; i++) {
        uint8_t top = data.data[4 * i + 3];
        if (top != 0 && top != 0xFF) {
            return false; // They are in the high three, or are floats, and libsndfile is right.
        }
        levels[i] = (float)(int32_t)(get_u32(data.data + 4 * i) << 8) / 0x1p31F;
    }
    add_frames(out, levels, count / (size_t)info->channels, info->channels);
    return count > 0;
}

static bool read_all(SNDFILE *file, const SF_INFO *info, Where where, Buffer *out) {
    if (info->samplerate > SOUND_MAX_RATE) {
        return report_error(where, "the rate is %d Hz, and the limit is %d. Resample it.",
                            info->samplerate, SOUND_MAX_RATE);
    }
    if (read_padded_24(file, info, out)) {
        return true;
    }
    float *levels = heap_take((size_t)READ_FRAMES * info->channels, sizeof *levels);
    for (sf_count_t got = 0; out->size <= RECORDING_MAX_BYTES &&
                             (got = sf_readf_float(file, levels, READ_FRAMES)) > 0;) {
        add_frames(out, levels, (size_t)got, info->channels);
    }
    return sf_error(file) == SF_ERR_NO_ERROR ||
           report_error(where, "the sound is damaged: %s Export it again.", sf_strerror(file));
}

static Strings tags_of(SNDFILE *file, const char *path) {
    enum { SEARCHED_BYTES = 32 * MIB }; // They come first, but may follow a cover's picture.
    uint8_t *start = heap_take(SEARCHED_BYTES, 1);
    Strings tags = {0};
    sound_tags_read((Bytes){start, (uint32_t)source_peek_start(path, start, SEARCHED_BYTES)},
                    &tags);
    heap_free(start);
    sound_tags_read(chunk_named(file, "id3 "), &tags);
    sound_tags_read(chunk_named(file, "ID3 "), &tags);
    return tags;
}

bool weigh_sound(const PackedAsset *asset, uint64_t *least_bytes) {
    SF_INFO info = {0};
    SNDFILE *file = sf_open(asset->path, SFM_READ, &info);
    if (!file) {
        return true;
    }
    sf_close(file);
    double frames = info.frames == SF_COUNT_MAX ? 0 : (double)info.frames; // That means unknown.
    double sample_bytes = frames * min_int(info.channels, 2) * sizeof(int16_t);
    if (!sound_check_length(asset, sample_bytes)) {
        return false;
    }
    *least_bytes = (uint64_t)(sample_bytes > LONGEST_EXACT_BYTES ? sample_bytes / 4 : sample_bytes);
    return true;
}

bool import_sound(Packer *packer, PackedAsset *asset, const Assets *all) {
    (void)packer, (void)all;
    Where where = asset_where(asset);
    SF_INFO info = {0};
    SNDFILE *file = sf_open(asset->path, SFM_READ, &info);
    if (!file) {
        return report_error(where, "cannot read this as a sound: %s Export it again as WAV.",
                            sf_strerror(NULL));
    }
    Buffer samples = {0};
    bool ok = read_all(file, &info, where, &samples);
    Sound sound = {.rate = (uint32_t)info.samplerate,
                   .channels = (uint32_t)min_int(info.channels, 2)};
    if (ok) {
        Strings tags = tags_of(file, asset->path);
        sound.frames = (uint32_t)(samples.size / sizeof(int16_t) / sound.channels);
        sound_loop_find(&sound, where, file, &tags);
    }
    sf_close(file);
    return ok && sound_store_recording(asset, sound, &samples);
}
