#include "tools/player/storage/score_file.h"

#include "kernel/history/envelope.h"

_Static_assert(sizeof(Score) == SCORE_ROW_BYTES + 16, "a score is stored as it lies");

enum { FILE_BYTES = sizeof(ScoreList) + STORED_MAX_ENVELOPE_BYTES };

static bool beats(const Score *score, const Score *other) {
    return !other->row[0] || score_points(score->row) > score_points(other->row);
}

void score_list_add(ScoreList *list, const Score *score) {
    // The rows between its place and the one that gives way move down.
    Score *loser = list->all;
    while (loser < &list->all[SCORE_PLACES - 1] &&
           !(score->ticket && loser->ticket == score->ticket)) {
        loser++;
    }
    for (Score *at = list->all; at <= loser && score->row[0]; at++) {
        if (beats(score, at)) {
            memmove(at + 1, at, (size_t)(loser - at) * sizeof *at);
            *at = *score;
            return;
        }
    }
}

void score_list_merge(ScoreList *list, const ScoreList *more) {
    for (int place = 0; place < SCORE_PLACES; place++) {
        score_list_add(list, &more->all[place]);
    }
}

static bool take_rows(const Envelope *envelope, ScoreList *list, Error *err) {
    size_t row_bytes = envelope->version == 1 ? SCORE_ROW_BYTES : sizeof(Score);
    if (envelope->content.size != SCORE_PLACES * row_bytes) {
        return envelope_damaged(STORED_SCORES, err);
    }
    for (size_t place = 0; place < SCORE_PLACES; place++) {
        memcpy(&list->all[place], envelope->content.data + place * row_bytes, row_bytes);
    }
    return true;
}

bool score_file_read(const Folder *folder, const Cart *cart, ScoreList *list, Error *err) {
    uint8_t room[FILE_BYTES + 1];
    Bytes file;
    Envelope envelope;
    *list = (ScoreList){0};
    if (!folder_read(folder, SCORES_NAME, room, sizeof room, &file, err)) {
        return false;
    }
    if (!file.data || (envelope_open(&envelope, STORED_SCORES, cart, file, err) &&
                       take_rows(&envelope, list, err))) {
        return true;
    }
    Path path = folder_file(folder, SCORES_NAME);
    return error_in_file(err, path.text);
}

bool score_file_add(const Folder *folder, const Cart *cart, const ScoreList *more, ScoreList *list,
                    Error *err) {
    if (!score_file_read(folder, cart, list, err) &&
        (err->code == ERR_FILE || err->code == ERR_STORED_VERSION ||
         !folder_set_aside(folder, SCORES_NAME, "damaged", &(FileName){0}, err))) {
        return false;
    }
    ScoreList before = *list;
    uint8_t room[FILE_BYTES];
    score_list_merge(list, more);
    Bytes content = {(const uint8_t *)list, sizeof *list};
    return memcmp(list, &before, sizeof before) == 0 ||
           folder_write(folder, SCORES_NAME, envelope_seal(STORED_SCORES, cart, content, room),
                        err);
}
