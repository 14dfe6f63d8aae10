#include "tools/cli/commands.h"

#include <stdio.h>

#include "tools/pack/base/heap.h"

int usage_error(const Command *command, const char *problem) {
    print_message("%s. Usage: cartty %s %s", problem, command->name, command->arguments);
    return EXIT_USAGE;
}

bool print_text(const char *format, ...) {
    va_list args;
    va_start(args, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, args);
    va_end(args);
    char *text = heap_take(size + 1, 1);
    va_start(args, format);
    vsnprintf(text, size + 1, format, args);
    va_end(args);
    return outlet_write(OUTLET_RESULTS, bytes_of_string(text), &(Error){0});
}
