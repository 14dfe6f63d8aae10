// kernel/console/scripts.h: a cart whose module is an interpreter, as a Lua game's is. The console
// cannot see into such a game, so the module speaks for itself, in text, through a mailbox in its
// memory. Its answers are as untrusted as the rest. docs/formats.md names the exports.
//
// A request is a word, and perhaps further lines:
//
//     check                 "path \t line \t message" for each script that does not compile
//     names, then lines     for each "path \t line", the name of the function that starts there
//     reload                takes up this cart's scripts; a line for each thing that is lost
//     list, path, row       "depth row first entity", a title, and rows of "+ or space, key \t
//     value" set, path, row, text  gives the row the value of the text, or steps it by "+" or "-"
//     evaluate, text        runs it
//
// A path is rows' numbers with spaces between. The last two answer with a mark and any text: `*`
// if the game has changed, `=` if it has not, or `!` for an error. Only the first two may be asked
// before the game has started.
#ifndef KERNEL_CONSOLE_SCRIPTS_H
#define KERNEL_CONSOLE_SCRIPTS_H

#include "kernel/host/console_state.h"

// Beyond the ids that files get, so these two come last and move no other asset.
#define SCRIPTS_ASSET 0x80000000U
#define SCRIPTS_LICENCE_ASSET 0x80000001U

enum { SCRIPTS_MAILBOX_BYTES = 8 * KIB };

bool scripts_are_used(const Console *console);

// After a trap, has the module write its own traceback. The trap stands.
void scripts_explain(Console *console);

// The latest answer or traceback, which lasts until the cart runs again. It may be empty.
Bytes scripts_answer(const Console *console);

// Readies a console that is not going to be started.
bool scripts_wake(Console *console);

// Between ticks. It changes the state, so ask a copy of a game that must stay as it is. False when
// the cart has stopped: see fault.h.
bool scripts_ask(Console *console, const char *request, int64_t instructions);

#endif
