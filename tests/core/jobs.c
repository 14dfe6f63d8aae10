// Jobs and the pool of threads.
#include "tests/support/block.h"
#include "tests/support/crowd.h"
#include "tests/support/test.h"

enum { ITEMS = 1001, FIRST = 1, SECOND = 2 };

typedef struct {
    uint32_t first[ITEMS];
    uint32_t second[ITEMS];
} Tables;

static void step_first(void *user, Slice slice) {
    for (uint32_t i = slice.first; i < slice.end; i++) {
        ((Tables *)user)->first[i] += i;
    }
}

static void mirror_into_second(void *user, Slice slice) {
    Tables *tables = user;
    for (uint32_t i = slice.first; i < slice.end; i++) {
        tables->second[i] += tables->first[ITEMS - 1 - i];
    }
}

static bool comes_out_in_order(const Workers *workers) {
    const Job jobs[] = {{step_first, ITEMS, 4, 0, FIRST},
                        {mirror_into_second, ITEMS, 3, FIRST, SECOND},
                        {step_first, ITEMS, 2, 0, FIRST}};
    Tables tables = {0};
    jobs_run(workers, jobs, COUNT_OF(jobs), &tables);
    bool is_right = true;
    for (uint32_t i = 0; i < ITEMS; i++) {
        is_right &= tables.first[i] == 2 * i && tables.second[i] == ITEMS - 1 - i;
    }
    return is_right;
}

static Buffer waves;

static void share_backwards(const Workers *workers, void (*task)(void *user, uint32_t number),
                            void *user, uint32_t count) {
    buffer_add(&waves, &(char){(char)('0' + count)}, 1);
    while (count) {
        task(user, --count);
    }
}

TEST(jobs_run_together_only_if_they_share_nothing_that_is_written) {
    const Workers backwards = {4, share_backwards};
    ck_assert(comes_out_in_order(NULL) && comes_out_in_order(&backwards));
    const Job apart[] = {{step_first, 0, 2, 4, FIRST}, {step_first, 0, 3, 4, SECOND}};
    jobs_run(&backwards, apart, COUNT_OF(apart), NULL);
    jobs_run(&backwards, &(Job){step_first, 0, jobs_slices(&backwards, 199, 100), 0, FIRST}, 1,
             NULL);
    ck_assert_str_eq(buffer_string(&waves), "4325");
}

TEST(the_pool_runs_each_slice_once) {
    const Workers *workers = shared_workers(4);
    ck_assert_uint_eq(workers->threads, 4);
    for (int i = 0; i < 300; i++) {
        assert_quietly(comes_out_in_order(workers), "round %d", i);
    }
}

TEST_ROWS(hashes_and_pixels_are_the_same_for_one_to_four_threads, CROWD_KINDS) {
    assert_threads_agree("cartty-play", row);
}
