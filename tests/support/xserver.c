#include "tests/support/xserver.h"

#include "tests/support/shell.h"

void xserver_start(void) {
    // A reset, when a polling client leaves, would drop another that is just connecting.
    shell_ok(
        "Xvfb -noreset -displayfd 3 -screen 0 1280x800x24 -nolisten tcp 3> display > /dev/null 2>&1 & echo $! > server");
    shell_until("grep -q '[0-9]' display");
    setenv("DISPLAY",
           heap_format(":%ld", strtol((const char *)read_file("display").data, NULL, 10)), 1);
}
