#include "tools/os/escape.h"

#include <setjmp.h>

bool escape_try(Escape *escape, void (*work)(void *user), void *user) {
    jmp_buf place;
    escape->place = &place;
    if (setjmp(place)) {
        escape->place = NULL;
        return false;
    }
    work(user);
    escape->place = NULL;
    return true;
}

void escape_take(Escape *escape) {
    ENSURE(escape->place);
    longjmp(*(jmp_buf *)escape->place, 1);
}
