#include "term/output/pacer.h"

// A frame may queue this long. With no queue at all, the link would idle and never show its speed.
#define SLACK_NS (10 * NS_PER_MS)
#define FRAME_NS (16 * NS_PER_MS)
#define SMOOTH_FRAME_NS (25 * NS_PER_MS)
#define REMOTE_ROUND_TRIP_NS (3 * NS_PER_MS)
// After this, an answer may have been lost rather than delayed.
#define SILENCE_NS (2 * NS_PER_SECOND)

static const double MEMORY = 0.85;

void pacer_forget(Pacer *pacer) {
    pacer->count = 0;
}

void pacer_sent(Pacer *pacer, uint32_t bytes, int64_t now_ns) {
    int at = min_int(pacer->count, PACER_MAX_FRAMES - 1);
    pacer->unanswered[at].sent_ns = now_ns;
    pacer->unanswered[at].bytes = bytes;
    pacer->count = at + 1;
}

static int64_t quiet_since(const Pacer *pacer) {
    return max_i64(pacer->answered_ns, pacer->unanswered[0].sent_ns);
}

void pacer_answered(Pacer *pacer, int64_t now_ns) {
    if (pacer->count == 0) {
        return;
    }
    int64_t sent_ns = pacer->unanswered[0].sent_ns;
    if (now_ns - quiet_since(pacer) > SILENCE_NS + pacer->round_trip_ns) {
        // There is no telling which question this answers, or those that follow. Start afresh.
        pacer->count = 0;
        pacer->distrust_until_ns = now_ns + SILENCE_NS;
    } else {
        if (now_ns >= pacer->distrust_until_ns &&
            (!pacer->round_trip_ns || now_ns - sent_ns < pacer->round_trip_ns)) {
            pacer->round_trip_ns = now_ns - sent_ns;
        }
        int64_t busy_ns = now_ns - max_i64(pacer->answered_ns, sent_ns + pacer->round_trip_ns);
        pacer->busy_ns = pacer->busy_ns * MEMORY + (double)max_i64(busy_ns, 0);
        pacer->bytes = pacer->bytes * MEMORY + pacer->unanswered[0].bytes;
        pacer->count--;
        memmove(pacer->unanswered, pacer->unanswered + 1,
                (size_t)pacer->count * sizeof *pacer->unanswered);
    }
    pacer->answered_ns = now_ns;
}

bool pacer_is_remote(const Pacer *pacer) {
    return pacer->round_trip_ns >= REMOTE_ROUND_TRIP_NS;
}

uint32_t pacer_budget_bytes(const Pacer *pacer) {
    if (!pacer_is_remote(pacer) || pacer->busy_ns < 1) {
        return 0;
    }
    double bytes = pacer->bytes * SMOOTH_FRAME_NS / pacer->busy_ns;
    return bytes < MIB ? (uint32_t)bytes : 0;
}

bool pacer_allows(const Pacer *pacer, int64_t now_ns) {
    if (pacer->count == 0 || now_ns - pacer->unanswered[pacer->count - 1].sent_ns > SILENCE_NS) {
        return true;
    }
    int window = (int)min_i64(pacer->round_trip_ns / FRAME_NS + 3, PACER_MAX_FRAMES);
    if (pacer->bytes == 0 || pacer->count >= window) {
        return false;
    }
    int64_t free_ns = pacer->answered_ns - pacer->round_trip_ns;
    for (int i = 0; i < pacer->count; i++) {
        free_ns = max_i64(free_ns, pacer->unanswered[i].sent_ns) +
                  (int64_t)(pacer->unanswered[i].bytes * pacer->busy_ns / pacer->bytes);
        // Had the first got through a round trip ago, its answer would be here.
        free_ns = max_i64(free_ns, now_ns - pacer->round_trip_ns);
    }
    return free_ns <= now_ns + SLACK_NS;
}
