#include "tools/os/fatal.h"

#include <stdlib.h>

#include "tools/os/print.h"
#include "tools/os/process.h"

void fatal_error(const char *message) {
    print_message("%s", message);
    exit(EXIT_BAD);
}
