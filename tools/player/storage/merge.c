// The form of a save by field is in docs/stored-files.md.
#include "tools/player/storage/merge.h"

#include "kernel/base/stream.h"

#define MAGIC BYTES_OF("CTF1")

typedef struct {
    Bytes name;
    Bytes fields; // Each with the name in front.
} Struct;

typedef struct {
    Struct all[MERGE_MAX_STRUCTS];
    uint32_t count;
} Structs;

void save_copy(SaveCopy *copy, Bytes save) {
    ENSURE(save.size <= sizeof copy->bytes);
    copy->size = save.size;
    if (save.size) {
        memmove(copy->bytes, save.data, save.size);
    }
}

static Bytes take_string(StreamIn *in) {
    const uint8_t *zero = memchr(in->rest.data, 0, in->rest.size);
    return stream_take(in, zero ? (uint32_t)(zero - in->rest.data) + 1 : UINT32_MAX);
}

// Empty when there is no such struct.
static Bytes fields_of(const Structs *structs, Bytes name) {
    for (uint32_t i = 0; i < structs->count; i++) {
        if (bytes_equal(structs->all[i].name, name)) {
            return structs->all[i].fields;
        }
    }
    return (Bytes){0};
}

// False for a save that is one piece.
static bool split(Bytes save, Structs *structs) {
    StreamIn in = {save, false};
    structs->count = 0;
    stream_require(&in, bytes_equal(stream_take(&in, MAGIC.size), MAGIC));
    for (Struct *last = NULL; stream_has_more(&in);) {
        Bytes name = take_string(&in);
        take_string(&in);
        uint8_t head[4]; // The type, the size of an element, and their number.
        stream_get(&in, head, sizeof head);
        stream_take(&in, (uint32_t)head[1] * get_u16(head + 2));
        if (!last || !bytes_equal(name, last->name)) {
            if (structs->count == MERGE_MAX_STRUCTS || fields_of(structs, name).size) {
                return false;
            }
            last = &structs->all[structs->count++];
            *last = (Struct){name, name};
        }
        last->fields.size = (uint32_t)(in.rest.data - last->fields.data);
    }
    return !in.failed;
}

static bool add(SaveCopy *save, Bytes more) {
    if (!range_fits(save->size, more.size, sizeof save->bytes)) {
        return false;
    }
    if (more.size) {
        memcpy(save->bytes + save->size, more.data, more.size);
    }
    save->size += more.size;
    return true;
}

Bytes save_merge(Bytes base, Bytes mine, Bytes theirs, SaveCopy *room) {
    Structs old;
    Structs own;
    Structs other;
    if (bytes_equal(base, theirs) || !split(mine, &own) || !split(theirs, &other) ||
        (!split(base, &old) && base.size)) {
        return mine;
    }
    save_copy(room, MAGIC);
    bool fits = true;
    for (const Struct *one = own.all; one < own.all + own.count; one++) {
        bool is_changed = !bytes_equal(one->fields, fields_of(&old, one->name));
        fits &= add(room, is_changed ? one->fields : fields_of(&other, one->name));
    }
    for (const Struct *one = other.all; one < other.all + other.count; one++) {
        bool is_new = !bytes_equal(one->fields, fields_of(&old, one->name));
        fits &= !is_new || fields_of(&own, one->name).size || add(room, one->fields);
    }
    return fits ? save_bytes(room) : mine;
}
