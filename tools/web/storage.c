#include "tools/web/storage.h"

#include "tools/player/storage/owners.h"
#include "tools/player/storage/save_file.h"
#include "tools/player/storage/score_file.h"
#include "tools/player/words.h"
#include "tools/web/core.h"

typedef enum { ASKS_OWNER, ASKS_DAMAGE, ASKS_EARLIER } Asking;

static struct {
    const Console *console;
    Arena *arena;
    char place[CART_MAX_TITLE_BYTES + sizeof "page "];
    Claimant claimant;
    Folder root;
    Folder folder;
    Asking asking;
    Standing standing;
    EarlierList earlier;
    SaveFile file;
    SaveCopy newest;
    bool is_unwritten;
    bool has_told_of_copy;
    ScoreList scores;
    ScoreList unwritten_scores;
} kept;

static void tell(const char *consequence, const char *message) {
    Error err;
    error_set(&err, ERR_NONE, "%s%s", consequence, message);
    page_tell(PAGE_ERROR, (const uint8_t *)err.message, strlen(err.message));
}

static void ask(Asking asking, const Question *question) {
    char buffer[sizeof *question];
    Text text = TEXT_OVER(buffer);
    text_add(&text, "%s", question->text);
    for (int i = 0; i < question->count; i++) {
        text_add(&text, "\f%s", question->answers[i]);
    }
    kept.asking = asking;
    page_tell(PAGE_QUESTION, (const uint8_t *)buffer, text.length);
}

static void become_ready(void) {
    save_copy(&kept.newest, save_bytes(&kept.file.base));
    kept.is_unwritten = false;
    page_tell(PAGE_READY, NULL, 0);
}

void web_read_scores(void) {
    ScoreList list;
    Error err;
    if (score_file_read(&kept.folder, kept.console->cart, &list, &err)) {
        score_list_merge(&list, &kept.unwritten_scores);
        kept.scores = list;
    } else {
        tell("The high scores are not being kept. ", err.message);
    }
}

static void open_game(int game) {
    Error err;
    if (!owners_claim(&kept.root, &kept.claimant, kept.arena, &game, &err)) {
        tell("", err.message);
        return;
    }
    kept.folder = owners_folder(&kept.root, game);
    web_read_scores();
    if (!console_uses_save(kept.console) || save_file_read(&kept.file, &err)) {
        become_ready();
        return;
    }
    kept.earlier = earlier_list(&kept.folder);
    Question question = question_of_damage(&err, &kept.earlier);
    ask(ASKS_DAMAGE, &question);
}

bool page_storage_open(const Console *console, Arena *arena, Error *err) {
    const Cart *cart = console->cart;
    Text place = TEXT_OVER(kept.place);
    text_add(&place, "page %.*s", WORD_ARGS(cart->title));
    kept.console = console;
    kept.arena = arena;
    kept.claimant = (Claimant){cart, "", kept.place};
    kept.root = folder_within(&(Folder){{"cartty"}}, "%.*s", WORD_ARGS(cart->id));
    kept.file.cart = cart;
    kept.file.folder = &kept.folder;
    Standing *standing = &kept.standing;
    if (!owners_look(&kept.root, &kept.claimant, arena, standing, err)) {
        return false;
    }
    if (standing->question.count) {
        ask(ASKS_OWNER, &standing->question);
    } else {
        open_game(standing->named ? standing->named : GAME_NEW);
    }
    return true;
}

uint32_t web_count_earlier(void) {
    return (uint32_t)earlier_list(&kept.folder).count;
}

void web_offer_earlier(void) {
    kept.earlier = earlier_list(&kept.folder);
    Question question = question_of_earlier(&kept.earlier);
    ask(ASKS_EARLIER, &question);
}

static void tell_news(void) {
    if (kept.file.met_damage) {
        tell("Note: ", SAVE_ASIDE_NEWS);
    } else if (kept.file.met_copy && !kept.has_told_of_copy) {
        tell("Note: ", SAVE_COPY_NEWS);
        kept.has_told_of_copy = true;
    }
    kept.file.met_damage = false;
}

void web_answer(uint32_t answer) {
    if (kept.asking == ASKS_OWNER) {
        open_game(kept.standing.games[answer]);
        return;
    }
    int place = (int)answer - (kept.asking == ASKS_EARLIER);
    if (place < 0) {
        return;
    }
    Error err;
    bool ok = save_file_restore(&kept.file,
                                place < kept.earlier.count ? &kept.earlier.all[place] : NULL, &err);
    tell_news();
    if (!ok) {
        tell("", err.message);
    }
    // A damaged save that is still there is set aside by the next write.
    if (ok || kept.asking == ASKS_DAMAGE) {
        become_ready();
    }
}

Bytes page_storage_newest(void) {
    if (!kept.is_unwritten && save_file_read(&kept.file, &(Error){0})) {
        save_copy(&kept.newest, save_bytes(&kept.file.base));
    }
    return save_bytes(&kept.newest);
}

void page_storage_send(const Console *console, InputRecord *record) {
    ScoreView view = {0};
    for (int place = 0; place < SCORE_PLACES; place++) {
        memcpy(view.table.rows[place], kept.scores.all[place].row, SCORE_ROW_BYTES);
    }
    scores_send(&view, &console->scores.view, record);
}

static void keep_save(Bytes save) {
    Error err;
    if (kept.is_unwritten || !bytes_equal(save, save_bytes(&kept.newest))) {
        save_copy(&kept.newest, save);
        kept.is_unwritten = !save_file_write(&kept.file, save, &err);
        tell_news();
        if (kept.is_unwritten) {
            tell("The game was not saved. ", err.message);
        }
    }
}

static void keep_scores(const ScoreTable *fresh) {
    for (int place = 0; place < SCORE_PLACES; place++) {
        Score score = {0};
        memcpy(score.row, fresh->rows[place], SCORE_ROW_BYTES);
        score_list_add(&kept.scores, &score);
        score_list_add(&kept.unwritten_scores, &score);
    }
    ScoreList list;
    Error err;
    if (score_file_add(&kept.folder, kept.console->cart, &kept.unwritten_scores, &list, &err)) {
        kept.scores = list;
        kept.unwritten_scores = (ScoreList){0};
    } else {
        tell("The high scores are not being kept. ", err.message);
    }
}

void page_storage_collect_save(Console *console, bool keeps) {
    if (keeps && console->save.is_new) {
        keep_save((Bytes){console->save.bytes, console->save.size});
    }
    console->save.is_new = false;
}

void page_storage_collect_scores(Console *console, bool keeps) {
    if (keeps && !score_table_is_empty(&console->scores.fresh)) {
        keep_scores(&console->scores.fresh);
    }
    console->scores.fresh = (ScoreTable){0};
}
