#include "tools/workbench/lua/double.h"

#include "kernel/history/state.h"
#include "tools/os/memory.h"
#include "tools/player/session/state_file.h"

bool double_open(Double *twin, const Console *game, ConsoleHost host) {
    if (!twin->block.base) {
        twin->block = block_map();
        if (!console_load(&twin->console, game->cart, host, &twin->block, &(Error){0})) {
            double_close(twin);
        }
    }
    return twin->block.base != NULL;
}

void double_close(Double *twin) {
    block_unmap(&twin->block);
    twin->block = (Arena){0};
}

bool double_pass_state(Double *twin, Console *to, const Console *from) {
    size_t mark = twin->block.used;
    Bytes state = state_in_arena(from, &twin->block);
    ENSURE(!state.size || state_read(to, state, &(Error){0}));
    arena_rewind(&twin->block, mark);
    return state.size > 0;
}
