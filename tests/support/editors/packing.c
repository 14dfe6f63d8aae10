// Packing within this process. It is what the child of --watch does, but the editors wait for it.
#include "tests/support/editors/desk.h"
#include "tools/os/memory.h"
#include "tools/pack/files/output.h"
#include "tools/pack/pack.h"
#include "tools/workbench/editors/shell/stage.h"

typedef struct {
    Heap *heap; // Apart from the packer's, which gives back what it took along the way.
    Buffer list;
} Noted;

static void note_input(void *user, const char *path, bool is_read) {
    (void)is_read;
    Noted *inputs = user;
    uint64_t stamp = file_info(path).stamp;
    IN_HEAP(inputs->heap, buffer_add(&inputs->list, &stamp, sizeof stamp));
    IN_HEAP(inputs->heap, buffer_add(&inputs->list, path, strlen(path) + 1));
}

static Bytes mapped(Bytes bytes) {
    void *copy = bytes.size ? memory_map(bytes.size) : NULL;
    return copy ? (Bytes){memcpy(copy, bytes.data, bytes.size), bytes.size} : (Bytes){0};
}

bool desk_pack(Watch *watch, Bytes *image) {
    Noted inputs = {.heap = heap_new()};
    Heap *heap = heap_new();
    Heap *before = heap_choose(heap);
    Text messages = TEXT_OVER(watch->messages);
    Packer packer = {.checks = CHECKS_REPORT,
                     .running_palette = watch->palette,
                     .drafts = drafts_unflatten(watch->drafts),
                     .observe = note_input,
                     .user = &inputs,
                     .printed = &messages};
    Bytes packed = {0};
    bool ok = pack_folder(&packer, watch->path, &packed);
    output_report(&packer);
    *image = ok ? mapped(packed) : (Bytes){0};
    watch_take_inputs(watch, mapped(buffer_bytes(&inputs.list)));
    heap_choose(before);
    heap_delete(heap);
    heap_delete(inputs.heap);
    return image->size > 0;
}
