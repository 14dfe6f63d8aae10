// tests/support/test.h: Check, with tests that register themselves. Each file is a suite, and each
// test runs in a process of its own, in an empty folder of its own.
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <check.h>
#include <stdio.h>
#include <stdlib.h>

#include "tools/pack/base/heap.h"

void test_register(const TTest *test, int everyday_rows, int rows);

// Runs once for each `row` from 0 to `rows` - 1. Those from `everyday_rows` on run only in
// `make test-release`: they are for further compilers, and for long runs.
#define TEST_MATRIX(name, everyday_rows, rows)                       \
    static void name(int row);                                       \
    __attribute__((constructor)) static void register_##name(void) { \
        static const TTest test = {#name, name, __FILE__, __LINE__}; \
        test_register(&test, (int)(everyday_rows), (int)(rows));     \
    }                                                                \
    static void name(__attribute__((unused)) int row)
#define TEST_ROWS(name, rows) TEST_MATRIX(name, rows, rows)
#define TEST(name) TEST_ROWS(name, 1)
#define RELEASE_TEST(name) TEST_MATRIX(name, 0, 1)

#define assert_contains(text, part)                                                           \
    ({                                                                                        \
        const char *whole_text = (text);                                                      \
        ck_assert_msg(strstr(whole_text, part), "'%s' is not in: %.1500s", part, whole_text); \
    })
#define assert_lacks(text, part)                                                           \
    ({                                                                                     \
        const char *whole_text = (text);                                                   \
        ck_assert_msg(!strstr(whole_text, part), "'%s' is in: %.1500s", part, whole_text); \
    })

// Unlike ck_assert, costs nothing when it holds: for checks that run millions of times.
#define assert_quietly(condition, ...) ((condition) ? (void)0 : ck_abort_msg(__VA_ARGS__))

// Absolute paths: in the source tree, and in the build under test.
const char *source_path(const char *relative);
const char *build_path(const char *relative);

// The build without sanitizers, which bring their own allocator and symbols.
const char *plain_build(void);

// A path in the third-party test data. When that is absent, counts the test as skipped and gives
// NULL; the test then returns. When the variable CI is set, a skip is a failure.
const char *data_path(const char *relative);
void test_skip(const char *why);

// Seeded, so that a failure comes back. CARTTY_TEST_SEED tries another sequence.
uint32_t random_u32(void);
int random_int(int low, int high); // Both included.

#endif
