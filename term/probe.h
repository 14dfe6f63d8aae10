// term/probe.h: asks a terminal what it can do, all in one round trip. Terminals answer in order
// and pass over what they do not know, so the last question is one that all of them answer.
#ifndef TERM_PROBE_H
#define TERM_PROBE_H

#include "term/device/out.h"
#include "term/device/traits.h"
#include "term/input/parser.h"

// Leaves debris on the screen. Ends with the question for the terminal's attributes.
void probe_ask(const Profile *profile, Out *out);

// False when the token is no answer. Answers are untrusted.
bool probe_take(Findings *findings, const Token *token);

// Puts the palette back, with whatever a shell's theme had changed in it.
void probe_restore_palette(const Findings *findings, Out *out);

#endif
