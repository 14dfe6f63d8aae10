#include "tools/player/scoreboard.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "tools/player/files.h"
#include "tools/player/stored.h"

#define SCORES_NAME "game.scores"
#define REST_NS (500 * NS_PER_MS)

static bool read_table(const Scoreboard *board, ScoreTable *table, Error *err) {
    Path path = folder_file(&board->folder, SCORES_NAME);
    *table = (ScoreTable){0};
    int fd = open(path.text, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) {
        return errno == ENOENT || errno == ENOTDIR || file_failed(err, path.text, "open", errno);
    }
    uint8_t file[KIB];
    ssize_t size = read(fd, file, sizeof file);
    close(fd);
    Envelope envelope;
    if (!envelope_open(&envelope, STORED_SCORES, board->cart,
                       (Bytes){file, (uint32_t)max_i64(size, 0)}, err) ||
        (envelope.content.size != sizeof *table && !envelope_damaged(STORED_SCORES, err))) {
        return error_in_file(err, path.text);
    }
    memcpy(table, envelope.content.data, sizeof *table);
    return true;
}

// On the folder, since the file is replaced. It gives up, so that a player who was stopped while
// holding it cannot keep others from leaving. Returns a descriptor to close, or -1.
static int lock_folder(const Folder *folder, Error *err) {
    enum { TRIES = 500, PAUSE_US = 10000 };
    int fd = open(folder->path.text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (int i = 0; fd >= 0 && i < TRIES; i++) {
        if (flock(fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
            return fd; // Where a file system has no locks, the later of two wins.
        }
        usleep(PAUSE_US);
    }
    file_failed(err, folder->path.text, "lock", fd < 0 ? errno : EBUSY);
    close(fd);
    return -1;
}

static bool add_to_file(const Scoreboard *board, const ScoreTable *more, ScoreTable *table,
                        Error *err) {
    int lock = folder_make(&board->folder, err) ? lock_folder(&board->folder, err) : -1;
    if (lock < 0) {
        return false;
    }
    Path path = folder_file(&board->folder, SCORES_NAME);
    bool ok = read_table(board, table, err);
    ScoreTable before = *table;
    score_table_merge(table, more);
    ok = ok && (memcmp(table, &before, sizeof before) == 0 ||
                stored_write(path.text, STORED_SCORES, board->cart,
                             (Bytes){(const uint8_t *)table, sizeof *table}, err));
    flock(lock, LOCK_UN); // A child may have the descriptor too.
    close(lock);
    return ok;
}

// Called with the lock.
static void exchange(Scoreboard *board) {
    ScoreTable more = board->unwritten;
    ScoreTable table;
    Error err;
    board->unwritten = (ScoreTable){0};
    pthread_mutex_unlock(&board->background.lock);
    bool ok = score_table_is_empty(&more) ? read_table(board, &table, &err)
                                          : add_to_file(board, &more, &table, &err);
    pthread_mutex_lock(&board->background.lock);
    if (ok) {
        score_table_merge(&table, &board->unwritten);
        board->view.table = table;
    } else {
        score_table_merge(&more, &board->unwritten);
        board->unwritten = more;
    }
    background_note(&board->background, "the high scores are not being kept", ok ? NULL : &err);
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

bool scoreboard_open(Scoreboard *board, const Cart *cart, const Folder *folder, const char *name,
                     Error *err) {
    *board = (Scoreboard){.cart = cart, .folder = *folder};
    memcpy(board->view.own, name, strnlen(name, SCORE_NAME_BYTES - 1));
    background_note(&board->background, "the high scores are not being kept",
                    read_table(board, &board->view.table, err) ? NULL : err);
    return background_start(&board->background, keep, board, err);
}

void scoreboard_send(Scoreboard *board, const Console *console, InputRecord *record) {
    if (board->background.is_running) {
        pthread_mutex_lock(&board->background.lock);
        scores_send(&board->view, &console->scores.view, record);
        pthread_mutex_unlock(&board->background.lock);
    }
}

void scoreboard_collect(Scoreboard *board, Console *console) {
    ScoreTable *fresh = &console->scores.fresh;
    if (score_table_is_empty(fresh)) {
        return;
    }
    if (board->background.is_running) {
        pthread_mutex_lock(&board->background.lock);
        for (int place = 0; place < SCORE_PLACES && fresh->rows[place][0] && board->view.own[0];
             place++) {
            // cart_init does not know the name yet.
            memcpy(fresh->rows[place], board->view.own, SCORE_NAME_BYTES);
        }
        score_table_merge(&board->view.table, fresh);
        score_table_merge(&board->unwritten, fresh);
        pthread_mutex_unlock(&board->background.lock);
    }
    *fresh = (ScoreTable){0};
}

bool scoreboard_close(Scoreboard *board, Error *err) {
    bool was_running = board->background.is_running;
    background_stop(&board->background, err);
    return !was_running || score_table_is_empty(&board->unwritten);
}
