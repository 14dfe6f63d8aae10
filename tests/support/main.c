// Runs the registered tests. Usage: run [JOBS RESULTS_FILE], from the top of the source tree.
// CK_RUN_SUITE=tests/vm/spec.c runs one file, and CK_RUN_CASE=name one test.
// CARTTY_TEST_RELEASE=1 adds the rows that are kept for `make test-release`, and CARTTY_TEST_ROW=3
// runs only that row.
// RESULTS_FILE gets a line for each row of each test: its verdict, seconds, CPU seconds and name.
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/clock.h"
#include "tests/support/isolation.h"
#include "tests/support/test.h"

enum { MAX_CASES = 8192, TIMEOUT_SECONDS = 1800, RELEASE_TIMEOUT_SECONDS = 7200 };

typedef enum { PASSED, FAILED, SKIPPED, VERDICTS } Verdict;
static const char *const VERDICT_NAMES[VERDICTS] = {"passed", "failed", "skipped"};

// One row of one test.
typedef struct {
    const TTest *test;
    int row;
    bool is_for_release;
} Case;

static Case cases[MAX_CASES];
static int case_count;

// Shared by the workers, each of which takes the next case when it is free.
typedef struct {
    atomic_int next;
    atomic_int counts[VERDICTS];
} Queue;

static char source_root[PATH_MAX];
static char build_root[PATH_MAX];
static char data_root[PATH_MAX];
static char scratch_root[] = "/tmp/cartty-test-XXXXXX";
static bool *was_skipped; // Shared between a worker and its test's process.
static uint64_t random_state;

void test_register(const TTest *test, int everyday_rows, int rows) {
    for (int row = 0; row < (getenv("CARTTY_TEST_RELEASE") ? rows : everyday_rows); row++) {
        ENSURE(case_count < MAX_CASES);
        cases[case_count++] = (Case){test, row, row >= everyday_rows};
    }
}

const char *source_path(const char *relative) {
    return heap_format("%s/%s", source_root, relative);
}

const char *build_path(const char *relative) {
    return heap_format("%s/%s", build_root, relative);
}

const char *plain_build(void) {
    return build_path(strcmp(strrchr(build_root, '/'), "/sanitized") ? "." : "..");
}

void test_skip(const char *why) {
    ck_assert_msg(!getenv("CI"), "CI allows no test to be skipped: %s", why);
    printf("skipped %s: %s\n", tcase_name(), why);
    *was_skipped = true;
}

const char *data_path(const char *relative) {
    const char *path = heap_format("%s/%s", data_root, relative);
    if (*data_root && access(path, F_OK) == 0) {
        return path;
    }
    test_skip(heap_format("CARTTY_TEST_DATA has no %s", relative));
    return NULL;
}

uint32_t random_u32(void) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((random_state ^ random_state >> 29) >> 24);
}

int random_int(int low, int high) {
    return low + (int)(random_u32() % (uint32_t)(high - low + 1));
}

static void enter_own_folder(void) {
    char *folder = heap_format("%s/XXXXXX", scratch_root);
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    setenv("HOME", folder, 1);
    setenv("XDG_DATA_HOME", heap_format("%s/data", folder), 1);
    setenv("XDG_CONFIG_HOME", heap_format("%s/.config", folder), 1);
    setenv("TMUX_TMPDIR", folder, 1);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    return remove(path);
}

static void find_roots(const char *program) {
    const char *data = getenv("CARTTY_TEST_DATA");
    ENSURE(getcwd(source_root, sizeof source_root) && realpath(program, build_root));
    *strrchr(build_root, '/') = '\0';
    *strrchr(build_root, '/') = '\0';
    if (!realpath(data ? data : "../shared", data_root)) {
        *data_root = '\0';
    }
}

static void *shared_memory(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    ENSURE(memory != MAP_FAILED);
    return memory;
}

static double children_cpu_seconds(void) {
    struct rusage used = {0};
    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

static bool is_chosen(Case c) {
    const char *file = getenv("CK_RUN_SUITE");
    const char *name = getenv("CK_RUN_CASE");
    const char *row = getenv("CARTTY_TEST_ROW");
    return (!file || !strcmp(file, c.test->file)) && (!name || !strcmp(name, c.test->name)) &&
           (!row || strtol(row, NULL, 10) == c.row);
}

// The release's rows are the long ones, and the last of them the longest. They go first, and
// backwards, so that none is left to run alone.
static void choose_cases(void) {
    static Case chosen[MAX_CASES];
    int count = 0;
    for (int i = case_count - 1; i >= 0; i--) {
        if (cases[i].is_for_release && is_chosen(cases[i])) {
            chosen[count++] = cases[i];
        }
    }
    for (int i = 0; i < case_count; i++) {
        if (!cases[i].is_for_release && is_chosen(cases[i])) {
            chosen[count++] = cases[i];
        }
    }
    memcpy(cases, chosen, sizeof cases);
    case_count = count;
}

static Verdict run_case(Case c) {
    TCase *group = tcase_create(c.test->name);
    tcase_set_timeout(group, c.is_for_release ? RELEASE_TIMEOUT_SECONDS : TIMEOUT_SECONDS);
    tcase_add_checked_fixture(group, enter_own_folder, NULL);
    tcase_add_loop_test(group, c.test, c.row, c.row + 1);
    Suite *suite = suite_create(c.test->file);
    suite_add_tcase(suite, group);
    SRunner *runner = srunner_create(suite);
    *was_skipped = false;
    srunner_run_all(runner, CK_SILENT);

    Verdict verdict = srunner_ntests_failed(runner) ? FAILED : *was_skipped ? SKIPPED : PASSED;
    if (verdict == FAILED) {
        TestResult **failures = srunner_failures(runner);
        printf("FAILED %s, row %d (%s:%d): %s\n", c.test->name, c.row, tr_lfile(*failures),
               tr_lno(*failures), tr_msg(*failures));
        free(failures);
    }
    srunner_free(runner);
    return verdict;
}

static void work(Queue *queue, int results) {
    was_skipped = shared_memory(sizeof *was_skipped);
    for (int i = 0; (i = queue->next++) < case_count;) {
        double began = seconds_now();
        double cpu_before = children_cpu_seconds();
        Verdict verdict = run_case(cases[i]);
        queue->counts[verdict]++;
        dprintf(results, "%s %.2f %.2f %s %s %d\n", VERDICT_NAMES[verdict], seconds_now() - began,
                children_cpu_seconds() - cpu_before, cases[i].test->file, cases[i].test->name,
                cases[i].row);
    }
}

// False if a worker died, and so left a case uncounted.
static bool run_workers(Queue *queue, long jobs, int results) {
    for (long i = 0; i < jobs; i++) {
        pid_t pid = fork();
        ENSURE(pid >= 0);
        if (pid == 0) {
            work(queue, results);
            _exit(0);
        }
    }
    bool all_ended = true;
    for (int status = 0; wait(&status) > 0;) {
        all_ended &= status == 0;
    }
    return all_ended;
}

// Tests leave what they allocate for the end of their process. The programs that they run do not.
const char *__asan_default_options(void) { // NOLINT(bugprone-reserved-identifier)
    return "detect_leaks=0";
}

int main(int argc, char **argv) {
    const char *seed = getenv("CARTTY_TEST_SEED");
    random_state = seed ? strtoull(seed, NULL, 10) : 1;
    setvbuf(stdout, NULL, _IOLBF, 0);
    find_roots(argv[0]);
    choose_cases();
    isolate_from_parent();
    int results = open(argc == 3 ? argv[2] : "/dev/null",
                       O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
    ENSURE(results >= 0 && mkdtemp(scratch_root));

    Queue *queue = shared_memory(sizeof *queue);
    bool all_ended = run_workers(queue, argc == 3 ? strtol(argv[1], NULL, 10) : 1, results);
    nftw(scratch_root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    printf("%s with seed %llu: passed %d, failed %d, skipped %d\n", argv[0],
           (unsigned long long)random_state, queue->counts[PASSED], queue->counts[FAILED],
           queue->counts[SKIPPED]);
    bool has_run_any = queue->counts[PASSED] + queue->counts[FAILED] + queue->counts[SKIPPED] > 0;
    return !all_ended || !has_run_any ? 2 : queue->counts[FAILED] > 0;
}
