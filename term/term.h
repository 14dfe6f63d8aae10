// term/term.h: a terminal as a backend. It opens the device, probes what the terminal can do, and
// then joins three parts that know nothing of a file descriptor: input/ turns bytes into events,
// output/ turns frames into bytes, and the pacer says when the link can take another frame.
#ifndef TERM_TERM_H
#define TERM_TERM_H

#include "kernel/console/desk.h"
#include "term/device/choices.h"

// Its BackendDesc's options are a TermOptions. One terminal may be open at a time.
extern const Backend TERM_BACKEND;
extern const DeskBackend TERM_DESK;

// The columns and rows that a notice can have. `self` is the backend's.
Point term_notice_room(const void *self);

// Adds a name that is the same for each version of one terminal under one TERM. It is untrusted.
void term_add_kind(const void *self, Text *text);

TermStatus term_status(const void *self);
void term_choose(void *self, TermChoices choices); // The next frame shows it.

typedef struct {
    char name[64]; // Of its terminfo entry.
    Point size;
    Findings findings;
    Traits traits;
    const char *key_source; // Who may know of releases that the terminal keeps quiet; or NULL.
    int64_t round_trip_ns;
} TermReport;

// Opens the terminal, probes it as a game would, and closes it.
bool term_examine(const TermOptions *options, Arena *arena, TermReport *report, Error *err);

#endif
