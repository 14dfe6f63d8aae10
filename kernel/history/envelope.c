#include "kernel/history/envelope.h"

static const struct {
    const char *magic;
    uint32_t version;
    const char *name;
    const char *remedy;
} KINDS[STORED_KINDS] = {
    {"CTSAVE\x1a\n", 1, "save", "Play the game in a window or a terminal, which offers a way out."},
    {"CTSTAT\x1a\n", 1, "state", "Use another copy."},
    {"CTPLAY\x1a\n", 1, "replay", "Use another copy."},
    {"CTBEST\x1a\n", 2, "score table", "The next score sets it aside, and starts another."},
};

// The console chose the file, and not the user.
static bool is_kept(StoredKind kind) {
    return kind == STORED_SAVE || kind == STORED_SCORES;
}

static void pass_on(void *user, const void *bytes, size_t size_bytes) {
    Sealer *sealer = user;
    hasher_add(&sealer->hasher, bytes, size_bytes);
    stream_put(sealer->file, bytes, (uint32_t)size_bytes);
}

void envelope_begin(Sealer *sealer, StoredKind kind, const Cart *cart, StreamOut *file) {
    hasher_begin(&sealer->hasher);
    sealer->file = file;
    StreamOut *out = &sealer->content;
    *out = (StreamOut){pass_on, sealer, 0};
    stream_put(out, KINDS[kind].magic, STORED_MAGIC_BYTES);
    stream_put_u32(out, KINDS[kind].version);
    stream_put(out, &cart->checksum, sizeof cart->checksum);
    stream_put_u32(out, cart->id.size);
    stream_put(out, cart->id.data, cart->id.size);
}

void envelope_end(Sealer *sealer) {
    uint64_t checksum = hasher_end(&sealer->hasher);
    stream_put(sealer->file, &checksum, sizeof checksum);
}

Bytes envelope_seal(StoredKind kind, const Cart *cart, Bytes content, uint8_t *room) {
    uint8_t *end = room;
    StreamOut out = stream_into(&end);
    Sealer sealer;
    envelope_begin(&sealer, kind, cart, &out);
    stream_put(&sealer.content, content.data, content.size);
    envelope_end(&sealer);
    return (Bytes){room, out.size_bytes};
}

bool envelope_is_of(StoredKind kind, Bytes file) {
    return file.size >= STORED_MAGIC_BYTES &&
           memcmp(file.data, KINDS[kind].magic, STORED_MAGIC_BYTES) == 0;
}

bool envelope_names_build(Bytes file, const Cart *cart) {
    enum { AT_BUILD = STORED_MAGIC_BYTES + 4 };
    return file.size >= AT_BUILD + sizeof cart->checksum &&
           get_u64(file.data + AT_BUILD) == cart->checksum;
}

bool envelope_damaged(StoredKind kind, Error *err) {
    return error_set(err, ERR_STORED_DAMAGED, "the %s is damaged or cut short. %s",
                     KINDS[kind].name, KINDS[kind].remedy);
}

static bool check_magic(StoredKind kind, Bytes magic, Error *err) {
    for (int other = 0; other < STORED_KINDS; other++) {
        if (envelope_is_of((StoredKind)other, magic)) {
            return other == (int)kind ||
                   error_set(err, ERR_STORED_KIND, "this is a %s, not a %s. Check the file's name.",
                             KINDS[other].name, KINDS[kind].name);
        }
    }
    return error_set(err, ERR_STORED_KIND, "this is not a Cartty %s, or it is damaged. %s",
                     KINDS[kind].name,
                     is_kept(kind) ? KINDS[kind].remedy : "Check the file's name.");
}

bool envelope_open(Envelope *envelope, StoredKind kind, const Cart *cart, Bytes file, Error *err) {
    const char *name = KINDS[kind].name;
    StreamIn in = {file, false};
    if (!check_magic(kind, stream_take(&in, STORED_MAGIC_BYTES), err)) {
        return false;
    }
    uint32_t version = stream_get_u32(&in);
    if (version > KINDS[kind].version) {
        return error_set(err, ERR_STORED_VERSION,
                         "the %s is from a newer Cartty: it has version %u, and this one reads up "
                         "to %u. Update Cartty.",
                         name, version, KINDS[kind].version);
    }
    uint64_t build = 0;
    stream_get(&in, &build, sizeof build);
    Bytes id = stream_take(&in, stream_get_up_to(&in, CART_MAX_ID_BYTES));
    *envelope = (Envelope){stream_take(&in, in.rest.size - STORED_CHECKSUM_BYTES),
                           build == cart->checksum, version};
    if (in.failed || version == 0 ||
        get_u64(in.rest.data) != hash_bytes(file.data, file.size - STORED_CHECKSUM_BYTES, 0)) {
        return envelope_damaged(kind, err);
    }
    if (!bytes_equal(id, cart->id)) {
        return error_set(err, ERR_STORED_CART,
                         "the %s is from another cart, '%.*s', and this is '%.*s'. %s", name,
                         (int)id.size, id.data, (int)cart->id.size, cart->id.data,
                         is_kept(kind) ? KINDS[kind].remedy : "Use it with that one.");
    }
    return envelope->is_same_build || kind != STORED_STATE ||
           error_set(err, ERR_STORED_CART,
                     "the state is from another build of this cart. Load it in the build that "
                     "made it; only saves carry over.");
}
