// tools/player/storage/scoreboard.h: a cart's high scores on the disk, which any number of players
// may share at once. In the background it adds this one's under a lock, and looks for the others'
// twice a second.
//
// Each score of a game takes the next ticket, and going back in time takes the tickets back too. So
// an ending that is played again gets the ticket that it had, and has one row.
#ifndef TOOLS_PLAYER_STORAGE_SCOREBOARD_H
#define TOOLS_PLAYER_STORAGE_SCOREBOARD_H

#include "kernel/console/console.h"
#include "tools/player/storage/score_file.h"
#include "tools/player/storage/trouble.h"

// Older scores than these keep their tickets when they are rewound over, and older states count as
// games of their own.
enum { SCOREBOARD_UNDOABLE = 256, SCOREBOARD_STATES = 64 };

// Zeroed, it is the one player outside a kiosk.
typedef struct {
    uint64_t guest;
    uint8_t name[SCORE_NAME_BYTES];
    uint8_t given_name[SCORE_NAME_BYTES]; // By their key. It tells whose a row with no guest is.
} Scorer;

// Zeroed, it leaves the cart's table to the cart.
typedef struct {
    const Cart *cart;
    const Folder *folder;
    Scorer scorer;
    uint64_t ticket;                        // The next one.
    uint32_t undoable;                      // How many of those before it have their tick here:
    uint32_t taken_at[SCOREBOARD_UNDOABLE]; // by ticket, in a ring.
    Background background;

    Mutex lock;     // For what follows.
    ScoreList list; // With `unwritten` in it.
    ScoreList unwritten;
    Trouble trouble;
} Scoreboard;

// It goes on with the ticket that it has. A file that cannot be used is no failure, but trouble.
bool scoreboard_open(Scoreboard *board, const Cart *cart, const Folder *folder, Scorer scorer,
                     Error *err);

// Before a tick: adds what the cart has yet to hear.
void scoreboard_send(Scoreboard *board, const Console *console, InputRecord *record);

// After the cart has run: takes what it submitted.
void scoreboard_collect(Scoreboard *board, const ScoreTable *fresh, uint32_t ticks);

// Call each once it has happened.
void scoreboard_note_start(Scoreboard *board);
void scoreboard_note_rewind(Scoreboard *board, const Console *console);
void scoreboard_note_saved_state(Scoreboard *board, const Console *console);
void scoreboard_note_loaded_state(Scoreboard *board, const Console *console);

// Waits for the last write. False when a score is not on the disk.
bool scoreboard_close(Scoreboard *board, Error *err);

#endif
