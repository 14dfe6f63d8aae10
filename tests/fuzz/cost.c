// Fuzzes for host calls that do far more work than they charge for. The sanitizers slow everything
// here, so this catches only what is several times too slow; `make bench` holds the same scripts to
// the real limit.
#include <stdio.h>

#include "tests/fuzz/support/strain.h"

enum { GLANCE = 30000, LONG_LOOK = 1000000, TRIES = 3, SANITIZED_SLOWDOWN = 20 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const double most_seconds = 0.25 * SANITIZED_SLOWDOWN;
    Bytes script = {data, (uint32_t)size};
    Strain strain = strain_run(script, GLANCE);
    for (int try = 0; try < TRIES && strain.seconds > most_seconds; try++) {
        strain = strain_run(script, LONG_LOOK);
    }
    if (strain.seconds > most_seconds) {
        printf("a tick of %s would take %.1f s in this build\n", strain.calls, strain.seconds);
        fflush(stdout);
        ENSURE(false);
    }
    return 0;
}
