// Runs the registered tests, or one share of them, counted from 0.
// Usage: run [TALLY_FILE SHARE SHARES], from the top of the source tree.
// CK_RUN_SUITE=tests/vm/spec.c runs one file, and CK_RUN_CASE=name one test.
#include <ftw.h>
#include <limits.h>
#include <sys/mman.h>
#include <unistd.h>

#include "tests/support/test.h"

enum { MAX_TESTS = 1024, TIMEOUT_SECONDS = 600 };

static struct {
    const TTest *test;
    int cases;
} registered[MAX_TESTS];
static int registered_count;

static char source_root[PATH_MAX];
static char build_root[PATH_MAX];
static char data_root[PATH_MAX];
static char scratch_root[] = "/tmp/cartty-test-XXXXXX";
static int *skipped; // Shared with the tests' processes.
static uint64_t random_state;

void test_register(const TTest *test, int cases) {
    ENSURE(registered_count < MAX_TESTS);
    registered[registered_count].test = test;
    registered[registered_count++].cases = cases;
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
    printf("skipped %s: %s\n", tcase_name(), why);
    ++*skipped;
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
    unsetenv("XDG_CACHE_HOME");
    unsetenv("XDG_STATE_HOME");
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    return remove(path);
}

// Tests must not reach the display, terminal, sound server or saves of whoever runs them.
static void set_environment(void) {
    const char *const unwanted[] = {
        "DISPLAY",  "WAYLAND_DISPLAY", "SSH_CONNECTION",  "SSH_CLIENT", "SSH_TTY",
        "TMUX",     "COLORTERM",       "LINES",           "COLUMNS",    "LC_ALL",
        "LC_CTYPE", "MAKEFLAGS",       "SDL_VIDEODRIVER", "NO_COLOR"};
    for (size_t i = 0; i < COUNT_OF(unwanted); i++) {
        unsetenv(unwanted[i]);
    }
    setenv("LANG", "C.UTF-8", 1);
    setenv("ALSA_CONFIG_PATH", source_path("tests/support/no_sound.conf"), 1);
    setenv("PATH", heap_format("%s:%s", build_root, getenv("PATH")), 1);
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

static SRunner *gather(long share, long shares) {
    SRunner *runner = srunner_create(NULL);
    Suite *suite = NULL;
    for (long i = share; i < registered_count; i += shares) {
        const TTest *test = registered[i].test;
        if (!suite || strcmp(test->file, registered[i - shares].test->file) != 0) {
            suite = suite_create(test->file);
            srunner_add_suite(runner, suite);
        }
        TCase *group = tcase_create(test->name);
        tcase_set_timeout(group, TIMEOUT_SECONDS);
        tcase_add_checked_fixture(group, enter_own_folder, NULL);
        tcase_add_loop_test(group, test, 0, registered[i].cases);
        suite_add_tcase(suite, group);
    }
    return runner;
}

// Tests leave what they allocate for the end of their process. The programs that they run do not.
const char *__asan_default_options(void) { // NOLINT(bugprone-reserved-identifier)
    return "detect_leaks=0";
}

int main(int argc, char **argv) {
    const char *seed = getenv("CARTTY_TEST_SEED");
    random_state = seed ? strtoull(seed, NULL, 10) : 1;
    skipped =
        mmap(NULL, sizeof *skipped, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    ENSURE(skipped != MAP_FAILED && mkdtemp(scratch_root));
    setvbuf(stdout, NULL, _IOLBF, 0);
    find_roots(argv[0]);
    set_environment();

    SRunner *runner =
        argc == 4 ? gather(strtol(argv[2], NULL, 10), strtol(argv[3], NULL, 10)) : gather(0, 1);
    srunner_run_all(runner, CK_SILENT);
    int failed = srunner_ntests_failed(runner);
    int passed = srunner_ntests_run(runner) - failed - *skipped;
    TestResult **failures = srunner_failures(runner);
    for (int i = 0; i < failed; i++) {
        printf("FAILED %s (%s:%d): %s\n", tr_tcname(failures[i]), tr_lfile(failures[i]),
               tr_lno(failures[i]), tr_msg(failures[i]));
    }
    FILE *tally = argc == 4 ? fopen(argv[1], "w") : NULL;
    if (failed || !tally) {
        printf("%s with seed %llu: passed %d, failed %d, skipped %d\n", argv[0],
               (unsigned long long)random_state, passed, failed, *skipped);
    }
    if (tally) {
        fprintf(tally, "%d %d %d\n", passed, failed, *skipped);
        fclose(tally);
    }
    free(failures);
    srunner_free(runner);
    nftw(scratch_root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return failed > 0;
}
