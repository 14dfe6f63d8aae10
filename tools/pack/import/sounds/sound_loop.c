#include "tools/pack/import/sounds/sound_loop.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

// In frames. NAN where the file does not say.
typedef struct {
    double start;
    double end; // The first that is not in it.
    double length;
} Loop;

// A number of frames, or a time such as 12.5 or 1:02.5.
static double frame_in(const char *text, uint32_t rate) {
    double time = 0;
    char *end = NULL;
    for (const char *part = text; isdigit((unsigned char)*part); part = end + 1) {
        time = time * 60 + strtod(part, &end);
        if (*end != ':') {
            return *end ? NAN : strpbrk(text, ":.") ? round(time * rate) : time;
        }
    }
    return NAN;
}

// Engines differ over LOOPSTART, LOOP_START and LOOP-START, so files do too.
static double *field_for(Loop *loop, Bytes name) {
    if (name.size < 5 || !word_is(bytes_slice(name, 0, 4), "loop")) {
        return NULL;
    }
    uint32_t skipped = name.data[4] == '_' || name.data[4] == '-' ? 5 : 4;
    name = bytes_slice(name, skipped, name.size - skipped);
    return word_is(name, "start")    ? &loop->start
           : word_is(name, "end")    ? &loop->end
           : word_is(name, "length") ? &loop->length
                                     : NULL;
}

static void read_tag(Loop *loop, Where where, const char *tag, uint32_t rate) {
    uint32_t equals = (uint32_t)strcspn(tag, "=");
    double *field = tag[equals] ? field_for(loop, (Bytes){(const uint8_t *)tag, equals}) : NULL;
    if (!field) {
        return;
    }
    Bytes value = word_trim(bytes_of_string(tag + equals + 1));
    *field = frame_in(heap_format("%.*s", WORD_ARGS(value)), rate);
    if (isnan(*field)) {
        report_warning(where,
                       "the tag %s is left out. Give a number of frames, or a time such as 1:02.5.",
                       tag);
    }
}

static Loop samplers_loop(Where where, SNDFILE *file) {
    SF_INSTRUMENT sampler = {0};
    if (!sf_command(file, SFC_GET_INSTRUMENT, &sampler, sizeof sampler) || sampler.loop_count < 1) {
        return (Loop){NAN, NAN, NAN};
    }
    if (sampler.loop_count > 1 || sampler.loops[0].mode != SF_LOOP_FORWARD ||
        sampler.loops[0].count > 1) {
        report_warning(where, "a sound has one loop, which runs forward until the game ends it, so "
                              "the first plays that way. Save the file with such a loop.");
    }
    return (Loop){sampler.loops[0].start, sampler.loops[0].end, NAN};
}

void sound_loop_find(Sound *sound, Where where, SNDFILE *file, const Strings *tags) {
    Loop loop = {NAN, NAN, NAN};
    EACH(tag, tags) {
        read_tag(&loop, where, *tag, sound->rate);
    }
    if (isnan(loop.start) && isnan(loop.end) && isnan(loop.length)) {
        loop = samplers_loop(where, file);
    }
    double start = isnan(loop.start) ? 0 : loop.start;
    double end = loop.length > 0 ? start + loop.length : loop.end > 0 ? loop.end : sound->frames;
    if (start > 0 && start >= fmin(end, sound->frames)) {
        report_warning(where,
                       "the loop from frame %.0f to %.0f holds none of the sound's %u frames, so "
                       "the whole sound loops. Correct it.",
                       start, end, sound->frames);
        return;
    }
    if (end > sound->frames + 1.0) { // Editors differ by one over which frame is the end.
        report_warning(where,
                       "the loop ends at frame %.0f, and the sound at %u, so it loops from there. "
                       "Correct it.",
                       end, sound->frames);
    }
    sound->loop_start = (uint32_t)start;
    sound->tail = sound->frames - (uint32_t)fmin(end, sound->frames);
}
