// kernel/base/breaks.h: where a line of text may end. Most scripts end one only at a space. Chinese
// and Japanese have no spaces, and may end one between any two characters, but for those that must
// not begin or end a line. For them this follows Unicode's UAX #14, in its strict form.
#ifndef KERNEL_BASE_BREAKS_H
#define KERNEL_BASE_BREAKS_H

#include "kernel/base/base.h"

// Whether a line may end after `before`, so that the next begins with `after`. Neither is a space,
// and `spaced` says whether there are any between them. Pass over marks when choosing `before`.
bool break_is_allowed(uint32_t before, bool spaced, uint32_t after);

// What stays with the character before it, and breaks as that does.
bool break_is_mark(uint32_t codepoint);

#endif
