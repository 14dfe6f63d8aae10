// Host calls about who is playing, and what each of them sees and hears. None can tell the cart
// whose machine it runs on.
#include "kernel/host/handlers.h"

static int player_or_everyone(int player) {
    return (uint32_t)player < INPUT_PLAYERS ? player : CT_EVERYONE;
}

HANDLER(shared) {
    return console->seats.is_shared;
}

HANDLER(present) {
    return seats_has_player(&console->seats, (uint32_t)a->player);
}

HANDLER(read_player_name) {
    char buffer[SEAT_NAME_BYTES];
    Text name = TEXT_OVER(buffer);
    if ((uint32_t)a->player < INPUT_PLAYERS) {
        seat_name_add(&name, console->seats.occupants[a->player].name, a->player);
    }
    uint8_t *out = vm_bytes(&console->vm, a->into, a->size);
    uint32_t size = out ? min_u32(name.length, a->size) : 0;
    if (size) {
        memcpy(out, buffer, size);
    }
    return size;
}

HANDLER(input_from) {
    int was = (int)console->reading - 1;
    console->reading = (uint32_t)(player_or_everyone(a->player) + 1);
    return (uint32_t)was;
}

HANDLER(view) {
    int player = player_or_everyone(a->player);
    console->voices.left_out = player < 0 ? 0 : ALL_VIEWS & ~(1U << player);
    draw_set_view(&console->list, console->voices.left_out);
}
