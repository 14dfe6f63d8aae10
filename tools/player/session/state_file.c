#include "tools/player/session/state_file.h"

#include "kernel/history/state.h"
#include "tools/os/new_file.h"

// A state comes in many small pieces, which are gathered here.
typedef struct {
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

Bytes state_in_arena(const Console *console, Arena *arena) {
    size_t room = 0;
    uint32_t size = state_size(console);
    uint8_t *at = arena_free_space(arena, &room);
    Bytes stored = {at, size <= room ? size : 0};
    if (stored.size) {
        StreamOut out = stream_into(&at);
        state_write(console, &out);
        arena_keep(arena, "state", size);
    }
    return stored;
}

bool state_file_write(const char *path, const Console *console, Error *err) {
    Writer writer;
    if (!new_file_open(&writer.file, path, err)) {
        return false;
    }
    writer.size = 0;
    StreamOut out = {gather, &writer, 0};
    Sealer sealer;
    envelope_begin(&sealer, STORED_STATE, console->cart, &out);
    state_write(console, &sealer.content);
    envelope_end(&sealer);
    flush(&writer);
    return new_file_commit(&writer.file, err);
}

bool state_file_is_present(const char *path, const Console *console, Arena *arena) {
    size_t mark = arena->used;
    Bytes file = {0};
    Envelope envelope;
    Error err;
    bool is_same =
        file_load(path, arena, &file, &err) &&
        envelope_open(&envelope, STORED_STATE, console->cart, file, &err) &&
        hash_bytes(envelope.content.data, envelope.content.size, 0) == state_hash(console);
    file_unload(file, arena, mark);
    return is_same;
}

bool state_file_load(const char *path, const Cart *cart, Timeline *timeline, Arena *arena,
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
