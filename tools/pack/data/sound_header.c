#include "tools/pack/data/sound_header.h"

void sound_store_header(Buffer *out, const Sound *s) {
    const uint32_t header[] = {s->rate,       s->channels,   s->frames,           s->encoding,
                               s->loop_start, s->millibeats, s->instrument_count, s->note_count};
    buffer_add(out, header, sizeof header);
}
