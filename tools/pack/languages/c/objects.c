#include "tools/pack/languages/c/objects.h"

#include <ctype.h>

#include "kernel/base/hash.h"
#include "kernel/base/stream.h"
#include "tools/os/file_changes.h"
#include "tools/os/scratch.h"
#include "tools/pack/files/source.h"

// An entry is a hash and a path for each input, a hash of zero, the messages, and the object. Texts
// end with a zero. The path of "assets.h" is empty.

Objects objects_open(Packer *packer, const char *cache, const char *game, const char *header,
                     uint64_t compiler_stamp, const CodeFiles *code) {
    // A new header can hide one of its name that lies further along the search.
    uint64_t surroundings = compiler_stamp;
    EACH(path, &code->headers) {
        surroundings = hash_bytes(*path, strlen(*path), surroundings);
    }
    return (Objects){
        packer, cache, game, header, file_changed_ns(header), .surroundings = surroundings};
}

// Each file is read once, however many include it.
static uint64_t hash_of(Objects *objects, const char *input) {
    uint32_t *known = table_slot(&objects->by_path, key_of(input));
    if (!*known) {
        Buffer header;
        uint64_t hash = *input ? source_hash(objects->packer, path_join(objects->game, input))
                        : source_peek(objects->header, &header)
                            ? hash_bytes(header.data, header.size, 0)
                            : 0;
        *LIST_ADD(&objects->hashes) = hash;
        *known = (uint32_t)objects->hashes.count;
    }
    return objects->hashes.items[*known - 1];
}

static CacheEntry entry_for(const Objects *objects, Compilation compilation) {
    return cache_entry(objects->cache,
                       heap_format("%s %s", path_absolute(objects->game), compilation.recipe),
                       "object", objects->surroundings);
}

static const char *take_string(StreamIn *in) {
    const char *string = (const char *)in->rest.data;
    stream_take(in, (uint32_t)strnlen(string, in->rest.size) + 1);
    return string;
}

static uint64_t take_hash(StreamIn *in) {
    uint64_t hash = 0;
    stream_get(in, &hash, sizeof hash);
    return hash;
}

// Not synced as file_save would, since it lasts only until the link.
static bool write_object(const char *path, Bytes object) {
    NewFile file;
    Error err;
    if (!new_file_open(&file, path, &err)) {
        return false;
    }
    new_file_write(&file, object.data, object.size);
    return scratch_commit(&file, &err);
}

const char *objects_recall(Objects *objects, Compilation compilation) {
    Buffer kept;
    if (!cache_recall(entry_for(objects, compilation), &kept)) {
        return NULL;
    }
    StreamIn in = {buffer_bytes(&kept), false};
    for (uint64_t hash = 0; (hash = take_hash(&in));) {
        if (hash_of(objects, take_string(&in)) != hash) {
            return NULL;
        }
    }
    const char *messages = take_string(&in);
    return write_object(compilation.object, in.rest) ? messages : NULL;
}

// A backslash keeps a space or a # in a name, or joins two lines, and a $ is doubled.
static Strings inputs_in(const char *rule) {
    Strings inputs = {0};
    Buffer name = {0};
    const char *colon = strchr(rule, ':');
    for (const char *c = colon ? colon + 1 : ""; *c; c++) {
        if (!isspace((unsigned char)*c) && strncmp(c, "\\\n", 2) != 0) {
            c += !strncmp(c, "\\ ", 2) || !strncmp(c, "\\#", 2) || !strncmp(c, "$$", 2);
            buffer_add(&name, c, 1);
        } else if (name.size) {
            *LIST_ADD(&inputs) = buffer_string(&name);
            name = (Buffer){0};
        }
    }
    return inputs;
}

// Then the compiler may have read something else than was hashed.
static bool has_changed_meanwhile(const Objects *objects, const char *path) {
    return file_changed_ns(path) > objects->began_ns;
}

// It is listed as it was written, and may yet appear beside any file that could have included it.
static void note_missing(const Objects *objects, const Strings *inputs, const char *missing) {
    EACH(input, inputs) {
        if (**input != '/' && *missing != '/') {
            const char *folder = heap_format("%.*s", (int)(path_name(*input) - *input), *input);
            source_note(objects->packer,
                        path_join(objects->game, heap_format("%s%s", folder, missing)));
        }
    }
}

void objects_take(Objects *objects, Compilation compilation, bool succeeded, const char *messages) {
    Buffer rule;
    Buffer object;
    Buffer kept = {0};
    source_peek(compilation.inputs, &rule);
    Strings inputs = inputs_in(buffer_string(&rule));
    bool is_sound = succeeded && inputs.count > 0;
    EACH(input, &inputs) {
        const char *path = path_join(objects->game, *input);
        const char *name = files_are_same(path, objects->header) ? "" : *input;
        uint64_t hash = hash_of(objects, name);
        if (!succeeded && !hash) {
            note_missing(objects, &inputs, name);
        }
        is_sound &= hash && !has_changed_meanwhile(objects, path);
        buffer_add(&kept, &hash, sizeof hash);
        buffer_add(&kept, name, strlen(name) + 1);
    }
    if (is_sound && source_peek(compilation.object, &object)) {
        buffer_add(&kept, NULL, sizeof(uint64_t));
        buffer_add(&kept, messages, strlen(messages) + 1);
        buffer_add(&kept, object.data, object.size);
        cache_remember(entry_for(objects, compilation), &kept);
        heap_free(object.data);
    }
    heap_free(kept.data);
}
