#include "kernel/console/clock.h"

Clock clock_start(uint32_t rate) {
    ENSURE(rate > 0);
    return (Clock){rate, NS_PER_SECOND};
}

void clock_advance(Clock *clock, int64_t elapsed_ns) {
    int64_t most = NS_PER_SECOND + CLOCK_MAX_BACKLOG_NS * clock->rate;
    int64_t counted_ns = max_i64(0, min_i64(elapsed_ns, CLOCK_MAX_BACKLOG_NS));
    clock->owed = min_i64(clock->owed + counted_ns * clock->rate, most);
}

void clock_take_one(Clock *clock) {
    ENSURE(clock_is_due(clock));
    clock->owed -= NS_PER_SECOND;
}

void clock_take_all(Clock *clock) {
    clock->owed %= NS_PER_SECOND;
}

int64_t clock_wait_ns(const Clock *clock) {
    return max_i64(0, (NS_PER_SECOND - clock->owed + clock->rate - 1) / clock->rate);
}

int32_t clock_fraction(const Clock *clock, int32_t whole) {
    return (int32_t)((min_i64(clock->owed, NS_PER_SECOND) * whole + NS_PER_SECOND / 2) /
                     NS_PER_SECOND);
}
