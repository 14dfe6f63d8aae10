#include "tools/player/storage/scoreboard.h"

#include "kernel/history/state.h"
#include "tools/os/clock.h"
#include "tools/os/lock.h"

#define REST_NS (500 * NS_PER_MS)
#define CONSEQUENCE "the high scores cannot be used"
#define TICKETS_NAME "states.tickets"

static bool add_to_file(const Scoreboard *board, const ScoreList *more, ScoreList *list,
                        Error *err) {
    int lock = folder_lock(board->folder, err);
    bool ok = lock >= 0 && score_file_add(board->folder, board->cart, more, list, err);
    directory_unlock(lock);
    return ok;
}

static NextWork exchange(void *user) {
    Scoreboard *board = user;
    mutex_lock(&board->lock);
    ScoreList more = board->unwritten;
    ScoreList list;
    Error err;
    board->unwritten = (ScoreList){0};
    mutex_unlock(&board->lock);
    bool ok = score_list_is_empty(&more) ? score_file_read(board->folder, board->cart, &list, &err)
                                         : add_to_file(board, &more, &list, &err);
    mutex_lock(&board->lock);
    if (ok) {
        score_list_merge(&list, &board->unwritten);
        board->list = list;
    } else {
        score_list_merge(&more, &board->unwritten);
        board->unwritten = more;
    }
    trouble_note(&board->trouble, CONSEQUENCE, ok ? NULL : &err);
    mutex_unlock(&board->lock);
    return (NextWork){REST_NS, true};
}

bool scoreboard_open(Scoreboard *board, const Cart *cart, const Folder *folder, Scorer scorer,
                     Error *err) {
    uint64_t ticket = board->ticket ? board->ticket : random_number();
    *board = (Scoreboard){.cart = cart, .folder = folder, .scorer = scorer, .ticket = ticket};
    mutex_init(&board->lock);
    exchange(board);
    bool ok = background_start(&board->background, (BackgroundDesc){exchange, board, false}, err);
    background_wake(&board->background);
    return ok;
}

// The console goes by the name, so a row is marked only where that would be wrong.
static uint8_t owner_mark(const Scorer *scorer, const Score *score) {
    static const uint8_t NAMELESS[SCORE_NAME_BYTES] = SCORE_NAMELESS;
    const uint8_t *name = scorer->guest ? scorer->name : NAMELESS;
    const uint8_t *given_name = scorer->guest ? scorer->given_name : NAMELESS;
    bool has_name = memcmp(score->row, name, SCORE_AT_OWNER) == 0;
    bool is_own = score->guest ? score->guest == scorer->guest
                               : memcmp(score->row, given_name, SCORE_AT_OWNER) == 0;
    return is_own == has_name ? 0 : is_own ? SCORE_OF_PLAYER : SCORE_OF_ANOTHER;
}

// A score whose ending has been undone stays in the file, but the game has not earned it yet.
static ScoreView view_of(const Scoreboard *board) {
    ScoreView view = {0};
    memcpy(view.own, board->scorer.name, SCORE_NAME_BYTES);
    int shown = 0;
    for (int place = 0; place < SCORE_PLACES && board->list.all[place].row[0]; place++) {
        const Score *score = &board->list.all[place];
        if (score->ticket - board->ticket >= SCOREBOARD_UNDOABLE) {
            uint8_t *row = memcpy(view.table.rows[shown++], score->row, SCORE_ROW_BYTES);
            row[SCORE_AT_OWNER] = owner_mark(&board->scorer, score);
        }
    }
    return view;
}

void scoreboard_send(Scoreboard *board, const Console *console, InputRecord *record) {
    if (board->background.is_running) {
        mutex_lock(&board->lock);
        ScoreView view = view_of(board);
        mutex_unlock(&board->lock);
        scores_send(&view, &console->scores.view, record);
    }
}

static void enter(Scoreboard *board, const uint8_t *row, uint32_t tick) {
    Score score = {.guest = board->scorer.guest, .ticket = board->ticket++};
    board->taken_at[score.ticket % SCOREBOARD_UNDOABLE] = tick;
    board->undoable = min_u32(board->undoable + 1, SCOREBOARD_UNDOABLE);
    memcpy(score.row, row, SCORE_ROW_BYTES);
    if (score.guest) { // cart_init does not know the name yet.
        memcpy(score.row, board->scorer.name, SCORE_NAME_BYTES);
    }
    mutex_lock(&board->lock);
    score_list_add(&board->list, &score);
    score_list_add(&board->unwritten, &score);
    mutex_unlock(&board->lock);
}

void scoreboard_collect(Scoreboard *board, const ScoreTable *fresh, uint32_t ticks) {
    for (int place = 0; place < SCORE_PLACES && fresh->rows[place][0]; place++) {
        if (board->background.is_running) {
            enter(board, fresh->rows[place], ticks);
        }
    }
}

void scoreboard_note_start(Scoreboard *board) {
    board->ticket = random_number();
    board->undoable = 0;
}

void scoreboard_note_rewind(Scoreboard *board, const Console *console) {
    while (board->undoable &&
           board->taken_at[(board->ticket - 1) % SCOREBOARD_UNDOABLE] > console->ticks) {
        board->ticket--;
        board->undoable--;
    }
}

// A ticket cannot be in a state, where it would change the hash. So a file beside the scores has
// that of each of the latest states, the newest first.
typedef struct {
    uint64_t state_hash;
    uint64_t ticket;
} StateTicket;

static uint32_t read_tickets(const Scoreboard *board, StateTicket tickets[SCOREBOARD_STATES]) {
    Bytes file;
    folder_read(board->folder, TICKETS_NAME, (uint8_t *)tickets,
                SCOREBOARD_STATES * sizeof *tickets, &file, &(Error){0});
    return file.size / sizeof *tickets;
}

// After a failure that state only counts as a game of its own.
void scoreboard_note_saved_state(Scoreboard *board, const Console *console) {
    if (board->background.is_running) {
        StateTicket tickets[1 + SCOREBOARD_STATES] = {{state_hash(console), board->ticket}};
        uint32_t count = min_u32(1 + read_tickets(board, tickets + 1), SCOREBOARD_STATES);
        folder_write(board->folder, TICKETS_NAME,
                     (Bytes){(const uint8_t *)tickets, count * sizeof *tickets}, &(Error){0});
    }
}

void scoreboard_note_loaded_state(Scoreboard *board, const Console *console) {
    if (board->background.is_running) {
        StateTicket tickets[SCOREBOARD_STATES];
        uint64_t hash = state_hash(console);
        board->ticket = hash;
        board->undoable = 0;
        for (uint32_t i = read_tickets(board, tickets); i > 0; i--) {
            board->ticket =
                tickets[i - 1].state_hash == hash ? tickets[i - 1].ticket : board->ticket;
        }
    }
}

bool scoreboard_close(Scoreboard *board, Error *err) {
    bool was_running = board->background.is_running;
    background_stop(&board->background);
    *err = board->trouble.latest;
    return !was_running || score_list_is_empty(&board->unwritten);
}
