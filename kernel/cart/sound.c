#include "kernel/cart/sound.h"

static uint64_t data_bytes(const Sound *s) {
    switch (s->encoding) {
    case ENCODING_PCM: return 2 * (uint64_t)s->frames * s->channels;
    case ENCODING_ADPCM:
        return ((uint64_t)s->frames + ADPCM_BLOCK_FRAMES - 1) / ADPCM_BLOCK_FRAMES *
               ADPCM_BLOCK_BYTES * s->channels;
    case ENCODING_SCORE:
        return s->instrument_count && s->rate == SCORE_RATE
                   ? (uint64_t)s->instrument_count * INSTRUMENT_BYTES +
                         (uint64_t)s->note_count * NOTE_BYTES
                   : UINT64_MAX;
    default: return UINT64_MAX;
    }
}

// A word about the end of the loop may follow the notes or the samples.
static bool has_last_word(const Sound *s, Bytes bytes) {
    return bytes.size >= SOUND_HEADER_BYTES + sizeof(int32_t) &&
           bytes.size - SOUND_HEADER_BYTES - sizeof(int32_t) == data_bytes(s);
}

Sound sound_of(Bytes bytes) {
    const uint8_t *at = bytes.data;
    Sound s = {get_u32(at),
               get_u32(at + 4),
               get_u32(at + 8),
               get_u32(at + 12),
               get_u32(at + 16),
               get_u32(at + 20),
               get_u32(at + 24),
               get_u32(at + 28),
               at + SOUND_HEADER_BYTES,
               0,
               0};
    int32_t last = has_last_word(&s, bytes) ? get_i32(at + bytes.size - sizeof last) : 0;
    s.end_trim = s.encoding == ENCODING_SCORE ? last : 0;
    s.tail = s.encoding == ENCODING_SCORE ? 0 : (uint32_t)last;
    return s;
}

static bool is_last_word_valid(const Sound *s) {
    if (s->encoding != ENCODING_SCORE) {
        return s->tail < s->frames - s->loop_start;
    }
    return s->end_trim >= -FRAME_ONE && s->end_trim <= FRAME_ONE && s->frames > s->loop_start + 1;
}

bool sound_is_valid(Bytes bytes) {
    if (bytes.size < SOUND_HEADER_BYTES) {
        return false;
    }
    Sound s = sound_of(bytes);
    return s.rate >= 1 && s.rate <= SOUND_MAX_RATE && s.channels >= 1 && s.channels <= 2 &&
           s.frames <= SOUND_MAX_FRAMES && (s.loop_start < s.frames || s.loop_start == 0) &&
           s.millibeats <= SOUND_MAX_MILLIBEATS &&
           (has_last_word(&s, bytes) ? is_last_word_valid(&s)
                                     : bytes.size - SOUND_HEADER_BYTES == data_bytes(&s));
}

Instrument instrument_default(void) {
    return (Instrument){
#define FIELD(name, fallback, ...) .name = (fallback),
#include "kernel/cart/instrument.def"
    };
}

Instrument score_instrument(const Sound *score, uint32_t index) {
    const uint8_t *start = score->data + (size_t)index * INSTRUMENT_BYTES;
    const uint8_t *at = start;
    Instrument instrument;
#define FIELD(name, fallback, least, most, unit)           \
    instrument.name = clamp_int(get_i32(at), least, most); \
    at += sizeof(int32_t);
#include "kernel/cart/instrument.def"
    ENSURE(at <= start + INSTRUMENT_AT_ARPEGGIO);
    at = start + INSTRUMENT_AT_ARPEGGIO;
    instrument.arpeggio_steps = min_int(at[0], ARPEGGIO_MAX_STEPS);
    instrument.arpeggio_repeats = at[1] != 0;
    memcpy(instrument.arpeggio, at + 2, ARPEGGIO_MAX_STEPS);
    memcpy(instrument.table, start + INSTRUMENT_AT_TABLE, TABLE_STEPS);
    return instrument;
}

Note score_note(const Sound *score, uint32_t index) {
    const uint8_t *at = score->data + (size_t)score->instrument_count * INSTRUMENT_BYTES +
                        (size_t)index * NOTE_BYTES;
    return (Note){get_u32(at),
                  get_u32(at + 4),
                  min_u32(get_u32(at + 8), 20000 * HZ_ONE),
                  (uint8_t)min_u32(at[12], score->instrument_count - 1),
                  at[13] % SCORE_TRACKS,
                  (uint8_t)min_int(at[14], 100)};
}
