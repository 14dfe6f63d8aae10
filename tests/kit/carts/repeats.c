// Player 1 holds A from tick 2 to tick 20, and taps it at 22. A tick is 0.05 s.
#include "check.h"

void cart_tick(void) {
    ct_assert(ct_repeated(1, CT_A) == ("..x......x.x.x.x.x.x..x.."[ct_ticks()] == 'x'));
    ct_assert(!ct_repeated(0, CT_A) && !ct_repeated(-1, CT_A) && !ct_repeated(1, 99));
    if (ct_ticks() == 24) {
        done();
    }
}
