#include "tools/pack/import/sounds/sound_tags.h"

#include "kernel/base/stream.h"
#include "tools/text/words.h"

static bool take_magic(StreamIn *in, const char *magic) {
    uint32_t size = (uint32_t)strlen(magic);
    bool is_there = !in->failed && in->rest.size >= size && !memcmp(in->rest.data, magic, size);
    stream_take(in, is_there ? size : 0);
    return is_there;
}

// Highest digit first, each in a byte. ID3 keeps some to 7 bits.
static uint32_t take_number(StreamIn *in, uint32_t digits, int bits) {
    Bytes bytes = stream_take(in, digits);
    uint32_t number = 0;
    for (uint32_t i = 0; i < bytes.size; i++) {
        number = number << bits | bytes.data[i];
    }
    return number;
}

static Bytes take_up_to(StreamIn *in, uint32_t size) {
    return stream_take(in, min_u32(size, in->rest.size));
}

static void read_comments(StreamIn in, Strings *tags) {
    stream_take(&in, stream_get_u32(&in)); // The encoder's name.
    for (uint32_t count = stream_get_u32(&in); count > 0 && !in.failed; count--) {
        Bytes tag = stream_take(&in, stream_get_u32(&in));
        if (tag.size > 0 && tag.size <= SOUND_TAG_MAX_BYTES) {
            *LIST_ADD(tags) = heap_format("%.*s", WORD_ARGS(tag));
        }
    }
}

// After its mark.
static void read_flac_blocks(StreamIn in, Strings *tags) {
    enum { IS_LAST = 0x80, COMMENTS = 4 };
    for (uint32_t type = 0; !(type & IS_LAST) && stream_has_more(&in);) {
        type = take_number(&in, 1, 8);
        Bytes block = take_up_to(&in, take_number(&in, 3, 8));
        if ((type & ~(uint32_t)IS_LAST) == COMMENTS) {
            read_comments((StreamIn){block, false}, tags);
        }
    }
}

// The comments are the second packet. It starts on the second page, and may fill many.
static void read_ogg_pages(StreamIn in, Strings *tags) {
    enum { FIXED_BYTES = 22, FULL_SEGMENT = 255 };
    Buffer packet = {0};
    int ended = 0;
    while (ended < 2 && take_magic(&in, "OggS")) {
        stream_take(&in, FIXED_BYTES);
        Bytes sizes = stream_take(&in, take_number(&in, 1, 8));
        for (uint32_t i = 0; i < sizes.size && ended < 2; i++) {
            Bytes segment = take_up_to(&in, sizes.data[i]);
            if (ended == 1) {
                buffer_add(&packet, segment.data, segment.size);
            }
            ended += sizes.data[i] < FULL_SEGMENT;
        }
    }
    StreamIn comments = {buffer_bytes(&packet), false};
    if (take_magic(&comments, "\3vorbis") || take_magic(&comments, "OpusTags")) {
        read_comments(comments, tags);
    }
}

// An encoding, a name, a zero and a value. Only ASCII is wanted, so of UTF-16 in either order it is
// enough to join the two bytes, and to drop what is then past 127.
static void read_user_text(Bytes frame, Strings *tags) {
    uint32_t unit = frame.data[0] == 1 || frame.data[0] == 2 ? 2 : 1;
    Buffer tag = {0};
    for (uint32_t at = 1; at + unit <= frame.size; at += unit) {
        uint8_t c = frame.data[at] | frame.data[at + unit - 1];
        if (c < 0x80 && (c || at + unit < frame.size)) {
            buffer_add(&tag, c ? (const char *)&c : "=", 1);
        }
    }
    *LIST_ADD(tags) = buffer_string(&tag);
}

// After its mark. Takes the whole of it.
static void read_id3(StreamIn *file, Strings *tags) {
    enum { HAS_EXTENSION = 0x40 };
    uint32_t version = take_number(file, 2, 8) >> 8;
    uint32_t flags = take_number(file, 1, 8);
    StreamIn in = {take_up_to(file, take_number(file, 4, 7)), false};
    int bits = version >= 4 ? 7 : 8;
    uint32_t width = version >= 3 ? 4 : 3; // Of a frame's name, and of its size.
    if (flags & HAS_EXTENSION) {
        stream_take(&in, take_number(&in, 4, bits) - (version >= 4 ? 4 : 0));
    }
    while (stream_has_more(&in) && in.rest.data[0]) {
        Bytes name = stream_take(&in, width);
        uint32_t size = take_number(&in, width, bits);
        stream_take(&in, version >= 3 ? 2 : 0);
        Bytes frame = stream_take(&in, size);
        if (frame.size > 0 && frame.size <= SOUND_TAG_MAX_BYTES &&
            (word_is(name, "TXXX") || word_is(name, "TXX"))) {
            read_user_text(frame, tags);
        }
    }
}

void sound_tags_read(Bytes start, Strings *tags) {
    StreamIn in = {start, false};
    if (take_magic(&in, "ID3")) {
        read_id3(&in, tags);
    }
    if (take_magic(&in, "fLaC")) {
        read_flac_blocks(in, tags);
    } else {
        read_ogg_pages(in, tags);
    }
}
