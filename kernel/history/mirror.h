// kernel/history/mirror.h: a copy of a console's state that is cheap to keep up to date. An update
// compares the two in lines of 64 bytes, and writes only the lines that differ. What those lines
// held before is an "undo", which takes the mirror back again.
//
// The cart's RAM is copied as it lies. The other sections are kept in their stored form, each
// compared from its own start, so that one which grows does not shift the rest.
#ifndef KERNEL_HISTORY_MIRROR_H
#define KERNEL_HISTORY_MIRROR_H

#include "kernel/history/state.h"
#include "kernel/history/tape.h"

// One after another, each padded with zeros to whole lines.
typedef struct {
    uint8_t *bytes;
    uint32_t sizes[STATE_SMALL_SECTIONS];
} MirrorSections;

typedef struct {
    uint8_t *ram; // Zero from `ram_bytes` on.
    uint32_t ram_bytes;
    MirrorSections sections;
    MirrorSections spare;
} Mirror;

// Check the arena afterwards. It takes `mirror_space_bytes` of it, and touches what is in use.
void mirror_init(Mirror *mirror, const Console *console, Arena *arena);
uint64_t mirror_space_bytes(const Console *console);
uint32_t mirror_used_bytes(const Mirror *mirror);

// Makes the mirror equal to the console, and writes the undo. That is valid only if ticks alone
// have changed the console since the two were last equal.
void mirror_update(Mirror *mirror, const Console *console, StreamOut *undo);
uint64_t mirror_most_undo_bytes(const Console *console);

// Takes back the latest update that has not been taken back.
void mirror_undo(Mirror *mirror, const Tape *tape, TapePlace undo);

// Makes any console of the cart equal to the mirror, as state_read does.
void mirror_restore(const Mirror *mirror, Console *console);

// `copy` is fresh from mirror_init.
void mirror_copy(Mirror *copy, const Mirror *mirror);

#endif
