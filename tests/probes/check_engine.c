// Checks the native engine with no test framework, so that it can be cross-built, or run for hours.
//   check_engine spec SCRIPT
//   check_engine random FIRST_SEED MODULES CASES
//   check_engine files CASES MODULE...
//   check_engine write SEED                        the random module, to standard output
#include <stdio.h>
#include <stdlib.h>

#include "kernel/vm/native/native.h"
#include "tests/support/engines/compare.h"
#include "tests/support/engines/spec.h"

static Bytes read_whole(const char *path) {
    static uint8_t bytes[32 * MIB];
    FILE *file = fopen(path, "rb");
    ENSURE(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return (Bytes){bytes, (uint32_t)size};
}

static uint32_t number(const char *text) {
    return (uint32_t)strtoul(text, NULL, 10);
}

int main(int argc, char **argv) {
    Comparison comparison = {&NATIVE};
    bool ok = true;
    if (argc == 3 && !strcmp(argv[1], "spec")) {
        return !spec_run(read_whole(argv[2]), comparison.engine);
    }
    if (argc == 3 && !strcmp(argv[1], "write")) {
        Bytes module = random_module(number(argv[2]));
        return fwrite(module.data, module.size, 1, stdout) != 1;
    }
    if (argc == 5 && !strcmp(argv[1], "random")) {
        ok = compare_random(&comparison, number(argv[2]), number(argv[3]), number(argv[4]));
    } else if (argc > 3 && !strcmp(argv[1], "files")) {
        for (int i = 3; i < argc && ok; i++) {
            ok = compare_module(&comparison, read_whole(argv[i]), (uint64_t)i, number(argv[2]));
            printf("%s", ok ? "" : argv[i]);
        }
    } else {
        return 2;
    }
    comparison_print(&comparison);
    return !ok;
}
