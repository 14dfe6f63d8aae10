// `cartty replay`, which is `cartty run --replay` with no screen unless one is asked for.
#include "tools/cli/commands.h"
#include "tools/pack/heap.h"

int command_replay(char **args) {
    size_t count = 0;
    while (args[count]) {
        count++;
    }
    if (count < 2 || args[0][0] == '-' || args[1][0] == '-') {
        return usage_error("replay", "name a cart, then a replay, and then any options", NULL);
    }
    char *front[] = {"--backend=headless", args[0], "--replay"};
    char **all = heap_take(COUNT_OF(front) + count, sizeof *all);
    memcpy(all, front, sizeof front);
    memcpy(all + COUNT_OF(front), args + 1, count * sizeof *all);
    return command_run(all);
}
