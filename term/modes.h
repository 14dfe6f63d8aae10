// term/modes.h: what is switched on for a game, and off again. Each half undoes the other.
#ifndef TERM_MODES_H
#define TERM_MODES_H

#include "term/device/out.h"
#include "term/device/traits.h"

// The alternate screen, and all else that needs no probe.
void modes_enter(const Profile *profile, Out *out);
void modes_bracket_pastes(const Profile *profile, Out *out);
void modes_switch_keys(Keys from, Keys to, Out *out);

void modes_darken(const Traits *traits, Out *out);

// Works from any point of any frame, even the middle of an escape sequence.
void modes_leave(const Profile *profile, const Findings *findings, const Traits *traits, Out *out);

#endif
