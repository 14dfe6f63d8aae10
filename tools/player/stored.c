#include "tools/player/stored.h"

#include "kernel/state.h"
#include "tools/player/files.h"

// A state comes in many small pieces, which are gathered here.
typedef struct {
    Sealer sealer;
    StreamOut out;
    NewFile file;
    uint32_t size;
    uint8_t bytes[16 * KIB];
} Writer;

static void flush(Writer *writer) {
    new_file_write(&writer->file, writer->bytes, writer->size);
    writer->size = 0;
}

static void gather(void *user, const void *bytes, size_t size_bytes) {
    Writer *writer = user;
    if (size_bytes > sizeof writer->bytes - writer->size) {
        flush(writer);
    }
    if (size_bytes > sizeof writer->bytes) {
        new_file_write(&writer->file, bytes, size_bytes);
    } else {
        memcpy(writer->bytes + writer->size, bytes, size_bytes);
        writer->size += (uint32_t)size_bytes;
    }
}

static bool begin(Writer *writer, const char *path, StoredKind kind, const Cart *cart, Error *err) {
    if (!new_file_open(&writer->file, path, err)) {
        return false;
    }
    writer->size = 0;
    writer->out = (StreamOut){gather, writer, 0};
    envelope_begin(&writer->sealer, kind, cart, &writer->out);
    return true;
}

static bool end(Writer *writer, Error *err) {
    envelope_end(&writer->sealer);
    flush(writer);
    return new_file_commit(&writer->file, err);
}

bool stored_write(const char *path, StoredKind kind, const Cart *cart, Bytes content, Error *err) {
    Writer writer;
    if (!begin(&writer, path, kind, cart, err)) {
        return false;
    }
    stream_put(&writer.sealer.content, content.data, content.size);
    return end(&writer, err);
}

Bytes stored_state_in(const Console *console, Arena *arena) {
    size_t room = 0;
    uint32_t size = state_size(console);
    uint8_t *at = arena_free_space(arena, &room);
    Bytes stored = {at, size <= room ? size : 0};
    if (stored.size) {
        StreamOut out = stream_into(&at);
        state_write(console, &out);
    }
    return stored;
}

bool stored_write_state(const char *path, const Console *console, Error *err) {
    Writer writer;
    if (!begin(&writer, path, STORED_STATE, console->cart, err)) {
        return false;
    }
    state_write(console, &writer.sealer.content);
    return end(&writer, err);
}

bool stored_load_state(const char *path, const Cart *cart, Timeline *timeline, Arena *arena,
                       Error *err) {
    size_t mark = arena->used;
    Bytes file = {0};
    Envelope envelope;
    bool ok = file_load(path, arena, &file, err) &&
              ((envelope_open(&envelope, STORED_STATE, cart, file, err) &&
                (!timeline || timeline_load(timeline, envelope.content, err))) ||
               error_in_file(err, path));
    file_unload(file, arena, mark);
    return ok;
}
