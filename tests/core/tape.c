// The tape, against a plain array.
#include "kernel/history/tape.h"

#include "tests/support/block.h"
#include "tests/support/fixture.h"
#include "tests/support/shell.h"

enum { PIECES = 4000, MOST_PIECE_BYTES = 3 * TAPE_PAGE_BYTES, MOST_KEPT = 20 };

TEST(a_tape_gives_back_what_it_holds_and_uses_its_pages_again) {
    static TapePlace places[PIECES];
    static uint32_t sizes[PIECES];
    static uint8_t marks[PIECES];
    uint8_t bytes[MOST_PIECE_BYTES];
    Tape tape;
    tape_init(&tape, block_arena(), MOST_KEPT * MOST_PIECE_BYTES);
    int first = 0;
    for (int round = 0, end = 0; round < PIECES; round++) {
        // Whole pages are the awkward sizes.
        sizes[end] = round % 3 ? (uint32_t)random_int(0, MOST_PIECE_BYTES)
                               : TAPE_PAGE_BYTES - tape.end % TAPE_PAGE_BYTES;
        places[end] = tape.end;
        marks[end] = (uint8_t)round;
        for (uint32_t i = 0; i < sizes[end]; i++) {
            bytes[i] = (uint8_t)(round + i / 7);
        }
        StreamOut out = tape_writer(&tape);
        stream_put(&out, bytes, sizes[end++]);
        int chosen = random_int(first, end - 1);
        TapePlace place = places[chosen];
        tape_read(&tape, &place, bytes, sizes[chosen]);
        assert_quietly(place == (chosen + 1 < end ? places[chosen + 1] : tape.end), "round %d",
                       round);
        for (uint32_t i = 0; i < sizes[chosen]; i++) {
            assert_quietly(bytes[i] == (uint8_t)(marks[chosen] + i / 7), "round %d", round);
        }
        if (end - first == MOST_KEPT) {
            first = random_int(first + 1, end - 1);
            tape_drop_before(&tape, places[first]);
        } else if (random_int(0, 15) == 0) {
            tape_drop_from(&tape, places[chosen]);
            end = chosen;
        }
    }
    ck_assert_int_gt(first, 100);
    tape_drop_before(&tape, tape.end);
    ck_assert_uint_eq(tape_used_bytes(&tape), TAPE_PAGE_BYTES);
}
