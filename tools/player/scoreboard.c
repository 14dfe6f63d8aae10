#include "tools/player/scoreboard.h"

#include "kernel/state.h"

#define REST_NS (500 * NS_PER_MS)
#define CONSEQUENCE "the high scores are not being kept"

static bool add_to_file(const Scoreboard *board, const ScoreList *more, ScoreList *list,
                        Error *err) {
    int lock = folder_lock(board->folder, err);
    bool ok = lock >= 0 && score_file_add(board->folder, board->cart, more, list, err);
    folder_unlock(lock);
    return ok;
}

// Called with the lock.
static void exchange(Scoreboard *board) {
    ScoreList more = board->unwritten;
    ScoreList list;
    Error err;
    board->unwritten = (ScoreList){0};
    pthread_mutex_unlock(&board->background.lock);
    bool ok = score_list_is_empty(&more) ? score_file_read(board->folder, board->cart, &list, &err)
                                         : add_to_file(board, &more, &list, &err);
    pthread_mutex_lock(&board->background.lock);
    if (ok) {
        score_list_merge(&list, &board->unwritten);
        board->list = list;
    } else {
        score_list_merge(&more, &board->unwritten);
        board->unwritten = more;
    }
    background_note(&board->background, CONSEQUENCE, ok ? NULL : &err);
}

static void *keep(void *user) {
    Scoreboard *board = user;
    pthread_mutex_lock(&board->background.lock);
    for (bool is_last = false; !is_last;) {
        background_rest(&board->background, REST_NS);
        is_last = board->background.is_closing;
        exchange(board);
    }
    pthread_mutex_unlock(&board->background.lock);
    return NULL;
}

bool scoreboard_open(Scoreboard *board, const Cart *cart, const Folder *folder, Scorer scorer,
                     Error *err) {
    *board = (Scoreboard){.cart = cart, .folder = folder, .scorer = scorer};
    background_init(&board->background);
    background_note(&board->background, CONSEQUENCE,
                    score_file_read(folder, cart, &board->list, err) ? NULL : err);
    return background_start(&board->background, keep, board, err);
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
        pthread_mutex_lock(&board->background.lock);
        ScoreView view = view_of(board);
        pthread_mutex_unlock(&board->background.lock);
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
    pthread_mutex_lock(&board->background.lock);
    score_list_add(&board->list, &score);
    score_list_add(&board->unwritten, &score);
    pthread_mutex_unlock(&board->background.lock);
}

void scoreboard_collect(Scoreboard *board, Console *console) {
    ScoreTable *fresh = &console->scores.fresh;
    if (score_table_is_empty(fresh)) {
        return;
    }
    for (int place = 0; place < SCORE_PLACES && fresh->rows[place][0]; place++) {
        if (board->background.is_running) {
            enter(board, fresh->rows[place], console->ticks);
        }
    }
    *fresh = (ScoreTable){0};
}

void scoreboard_note_start(Scoreboard *board, uint64_t chance) {
    board->ticket = chance;
    board->undoable = 0;
}

void scoreboard_note_rewind(Scoreboard *board, const Console *console) {
    while (board->undoable &&
           board->taken_at[(board->ticket - 1) % SCOREBOARD_UNDOABLE] > console->ticks) {
        board->ticket--;
        board->undoable--;
    }
}

void scoreboard_note_saved_state(Scoreboard *board, const Console *console) {
    if (board->background.is_running) {
        uint32_t at = board->state_count++ % SCOREBOARD_STATES;
        board->states[at].hash = state_hash(console);
        board->states[at].ticket = board->ticket;
    }
}

// A state of an earlier run is known by its hash, so it is one game however often it is loaded.
void scoreboard_note_loaded_state(Scoreboard *board, const Console *console) {
    if (board->background.is_running) {
        uint64_t hash = state_hash(console);
        scoreboard_note_start(board, hash);
        for (uint32_t i = 0; i < min_u32(board->state_count, SCOREBOARD_STATES); i++) {
            board->ticket = board->states[i].hash == hash ? board->states[i].ticket : board->ticket;
        }
    }
}

bool scoreboard_close(Scoreboard *board, Error *err) {
    bool was_running = board->background.is_running;
    background_stop(&board->background, err);
    return !was_running || score_list_is_empty(&board->unwritten);
}
