#include "audio/source.h"

#include "audio/adpcm.h"

// A forged score could start millions at once.
enum { NOTES_PER_BLOCK = 8 * SCORE_TRACKS };

static bool is_late(const Residency *residency, const uint8_t *at) {
    return residency &&
           atomic_load_explicit(
               &residency->is_late[(size_t)(at - residency->image) / STREAM_CHUNK_BYTES],
               memory_order_relaxed);
}

static const int16_t *decoded_frame(SoundSource *source, uint32_t frame,
                                    const Residency *residency) {
    uint32_t channels = source->sound.channels;
    const uint8_t *block = adpcm_block(&source->sound, frame);
    __auto_type cache = &source->decoded[frame / ADPCM_BLOCK_FRAMES % 2];
    if (UNLIKELY(cache->block != block)) {
        if (is_late(residency, block) ||
            is_late(residency, block + channels * ADPCM_BLOCK_BYTES - 1)) {
            return NULL;
        }
        cache->block = block;
        for (size_t channel = 0; channel < channels; channel++) {
            adpcm_decode(block + channel * ADPCM_BLOCK_BYTES, cache->samples + channel, channels);
        }
    }
    return cache->samples + frame % ADPCM_BLOCK_FRAMES * channels;
}

inline void source_frame(SoundSource *source, uint32_t frame, const Residency *residency,
                         int32_t out[2]) {
    const Sound *sound = &source->sound;
    const uint8_t *at = frame >= sound->frames ? NULL
                        : sound->encoding == ENCODING_PCM
                            ? sound->data + 2 * (size_t)frame * sound->channels
                            : (const uint8_t *)decoded_frame(source, frame, residency);
    out[0] = at ? get_i16(at) : 0;
    out[1] = at ? get_i16(at + 2 * (sound->channels - 1)) : 0;
}

// False at the end of a sound that does not loop.
static bool wrap(SoundSource *source) {
    const Sound *sound = &source->sound;
    uint64_t end = (source->loops ? sound_loop_end(sound) : sound_end(sound)) << 16;
    if (UNLIKELY(source->position >= end) && source->loops && end) {
        uint64_t start = (uint64_t)sound->loop_start << 32;
        source->position = start + (source->position - end) % (end - start);
    }
    return source->position < end;
}

// The first of a recording that is not heard.
static uint32_t end_frame(const SoundSource *source) {
    return source->sound.frames - (source->loops ? source->sound.tail : 0);
}

// The usual case, with no check for each frame: all that the block reads lies in one ADPCM block.
static bool add_within_block(SoundSource *source, int32_t sums[BLOCK_FRAMES][2], uint64_t step,
                             const Residency *residency) {
    uint32_t first = (uint32_t)(source->position >> 32);
    uint64_t last = ((source->position + step * (BLOCK_FRAMES - 1)) >> 32) + 1;
    if (source->sound.encoding != ENCODING_ADPCM || last >= end_frame(source) ||
        first / ADPCM_BLOCK_FRAMES != last / ADPCM_BLOCK_FRAMES) {
        return false;
    }
    const int16_t *samples = decoded_frame(source, first, residency);
    size_t channels = source->sound.channels;
    uint64_t offset = (uint32_t)source->position;
    for (int i = 0; samples && i < BLOCK_FRAMES; i++, offset += step) {
        const int16_t *left = samples + (offset >> 32) * channels;
        const int16_t *right = left + channels - 1;
        int32_t between = (int32_t)((uint32_t)offset >> 17);
        sums[i][0] += left[0] + ((left[channels] - left[0]) * between >> 15);
        sums[i][1] += right[0] + ((right[channels] - right[0]) * between >> 15);
    }
    source->position += step * BLOCK_FRAMES;
    return true;
}

static bool add_recording(SoundSource *source, int32_t sums[BLOCK_FRAMES][2], uint64_t step,
                          const Residency *residency) {
    if (add_within_block(source, sums, step, residency)) {
        return true;
    }
    for (int i = 0; i < BLOCK_FRAMES; i++, source->position += step) {
        if (!wrap(source)) {
            return false;
        }
        uint32_t frame = (uint32_t)(source->position >> 32);
        int32_t between = (int32_t)((uint32_t)source->position >> 17);
        int32_t now[2];
        int32_t next[2] = {0, 0};
        source_frame(source, frame, residency, now);
        if (between) {
            bool wraps = source->loops && frame + 1 == end_frame(source);
            source_frame(source, wraps ? source->sound.loop_start : frame + 1, residency, next);
        }
        sums[i][0] += now[0] + ((next[0] - now[0]) * between >> 15);
        sums[i][1] += now[1] + ((next[1] - now[1]) * between >> 15);
    }
    return true;
}

static uint32_t first_note_from(const Sound *score, uint32_t frame) {
    uint32_t low = 0;
    for (uint32_t high = score->encoding == ENCODING_SCORE ? score->note_count : 0; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (score_note(score, middle).start < frame) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Takes up each track's latest note where it would be by now.
static void resume_notes(SoundSource *source, uint32_t frame) {
    enum { NOTES_SEARCHED = 256 };
    uint32_t resumed = 0;
    for (uint32_t back = 1; back <= min_u32(source->next_note, NOTES_SEARCHED); back++) {
        Note note = score_note(&source->sound, source->next_note - back);
        if (!(resumed >> note.track & 1) && note.start <= frame) {
            Instrument instrument = score_instrument(&source->sound, note.instrument);
            oscillator_start(&source->tracks[note.track], &instrument, note);
            source->tracks[note.track].age = frame - note.start;
            resumed |= 1U << note.track;
        }
    }
}

void source_seek(SoundSource *source, uint32_t frame) {
    source->position = (uint64_t)frame << 32;
    if (source->is_tone) {
        source->tracks[0].age = frame;
        return;
    }
    source->next_note = first_note_from(&source->sound, frame);
    for (int track = 0; track < SCORE_TRACKS; track++) {
        source->tracks[track].length =
            min_u32(source->tracks[track].length, source->tracks[track].age);
    }
    resume_notes(source, frame);
}

static bool add_score(SoundSource *source, int32_t sums[BLOCK_FRAMES][2], uint64_t step,
                      uint32_t rate) {
    const Sound *score = &source->sound;
    uint64_t before_wrap = source->position;
    if (!wrap(source)) {
        return false;
    }
    if (source->position < before_wrap) {
        source->next_note = first_note_from(score, score->loop_start);
    }
    uint32_t frame = (uint32_t)(source->position >> 32);
    for (int i = 0; i < NOTES_PER_BLOCK && source->next_note < score->note_count;
         i++, source->next_note++) {
        Note note = score_note(score, source->next_note);
        if (note.start > frame) {
            break;
        }
        Instrument instrument = score_instrument(score, note.instrument);
        oscillator_start(&source->tracks[note.track], &instrument, note);
    }
    source->position += step * BLOCK_FRAMES;
    for (Oscillator *track = source->tracks; track < source->tracks + SCORE_TRACKS; track++) {
        if (track->is_sounding) {
            oscillator_add(track, sums, rate, source->pitch,
                           (uint32_t)(source->position >> 32) - frame);
        }
    }
    return true;
}

bool source_add(SoundSource *source, int32_t sums[BLOCK_FRAMES][2], uint32_t rate,
                const Residency *residency) {
    uint64_t step =
        ((uint64_t)source->sound.rate * (source->is_tone ? 1 << 16 : source->pitch) << 16) / rate;
    return source->sound.encoding == ENCODING_SCORE ? add_score(source, sums, step, rate)
                                                    : add_recording(source, sums, step, residency);
}
