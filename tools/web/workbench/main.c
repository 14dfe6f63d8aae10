// The commands that the workbench runs in the background.
#include "tools/cli/commands.h"
#include "tools/web/workbench/workbench.h"
#include "tools/workbench/reload/watch.h"

int web_main(char *args, uint32_t size) {
    static const Command *const COMMANDS[] = {&NEW_COMMAND, &PACK_COMMAND, &EXPORT_COMMAND};
    LIST(char *) all = {0};
    for (char *arg = args; arg < args + size; arg += strlen(arg) + 1) {
        *LIST_ADD(&all) = arg;
    }
    *LIST_ADD(&all) = NULL;
    ENSURE(all.count > 2);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (!strcmp(all.items[1], COMMANDS[i]->name)) {
            return COMMANDS[i]->run(all.items + 2);
        }
    }
    ENSURE(!strcmp(all.items[1], WATCH_PACK_ARGUMENT));
    return pack_for_watch((const char *const *)all.items + 2);
}
