#include "tests/support/travel.h"

#include "kernel/history/envelope.h"
#include "tools/text/keys.h"

void write_random_input(const char *path, int ticks) {
    Buffer script = {0};
    buffer_format(&script, "2 key z\n");
    for (int tick = 3; tick < ticks; tick += random_int(0, 9)) {
        int kind = random_int(0, 11);
        if (kind == 0) {
            buffer_format(&script, "%d mouse %d 40\n", tick, random_int(0, 159));
        } else if (kind == 1) {
            buffer_format(&script, "%d axis right_x %d\n", tick, random_int(-127, 127));
        } else if (kind == 2) { // These take three ticks to arrive.
            buffer_format(&script, "%d key z\n%d key z\n%d key z\n", tick, tick, tick);
        } else {
            buffer_format(&script, "%d %s %s %d\n", tick, kind % 2 ? "press" : "release",
                          BUTTON_NAMES[random_int(CT_LEFT, CT_Y)], kind > 9);
        }
    }
    write_file(path, buffer_string(&script));
}

void forge_bit(const char *path, const char *forged_path, uint32_t back) {
    Bytes file = read_file(path);
    uint8_t *end = (uint8_t *)file.data + file.size - STORED_CHECKSUM_BYTES;
    *(end - back) ^= 1;
    put_u64(end, hash_bytes(file.data, file.size - STORED_CHECKSUM_BYTES, 0));
    write_bytes(forged_path, file);
}

const char *hash_in(const char *output) {
    assert_contains(output, "hash: ");
    return heap_format("%.22s", strstr(output, "hash: "));
}
