// term/output/pacer.h: decides when a link can take another frame.
//
// Over SSH a write never blocks until seconds of frames are queued, so each frame ends with a
// question, and the answers tell how long the link took over it. From those comes a model of when
// the link will next be free. A frame that would only wait is never made.
#ifndef TERM_OUTPUT_PACER_H
#define TERM_OUTPUT_PACER_H

#include "kernel/base/base.h"

#define PACER_QUESTION "\033[5n"

enum { PACER_MAX_FRAMES = 32 };

// Zeroed, it knows nothing.
typedef struct {
    struct {
        int64_t sent_ns;
        uint32_t bytes;
    } unanswered[PACER_MAX_FRAMES]; // Oldest first.
    int count;
    int64_t round_trip_ns; // The shortest seen.
    int64_t answered_ns;
    int64_t distrust_until_ns;
    double busy_ns; // Two sums that forget slowly; their ratio is the time that a byte takes.
    double bytes;
} Pacer;

void pacer_sent(Pacer *pacer, uint32_t bytes, int64_t now_ns);
void pacer_answered(Pacer *pacer, int64_t now_ns);
bool pacer_allows(const Pacer *pacer, int64_t now_ns);

bool pacer_is_remote(const Pacer *pacer);

// How large a frame may be for motion to stay smooth. Zero for a terminal that is not remote.
uint32_t pacer_budget_bytes(const Pacer *pacer);

// For when the answers have been read by someone else.
void pacer_forget(Pacer *pacer);

#endif
