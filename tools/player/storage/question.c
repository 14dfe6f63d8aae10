#include "tools/player/storage/question.h"

Text question_add(Question *question) {
    ENSURE(question->count < QUESTION_MAX_ANSWERS);
    question->count++;
    return TEXT_OVER(question->answers[question->count - 1]);
}

static void add_earlier(Question *question, const EarlierList *list) {
    for (int i = 0; i < list->count; i++) {
        Text answer = question_add(question);
        text_add(&answer, "Restore: ");
        text_add_earlier(&answer, &list->all[i]);
    }
}

Question question_of_earlier(const EarlierList *list) {
    Question question = {.text = "Earlier saves\nRestoring one restarts the game, and keeps the "
                                 "present save here.",
                         .answers = {"Back"},
                         .count = 1,
                         .can_be_dismissed = true};
    add_earlier(&question, list);
    return question;
}

Question question_of_damage(const Error *damage, const EarlierList *list) {
    Question question = {0};
    Text text = TEXT_OVER(question.text);
    text_add(&text, "%s\nIf you play on, it is kept aside under another name.",
             damage->code == ERR_STORED_VERSION
                 ? "This game's save is from a newer Cartty, which can read it"
                 : "This game's save is damaged");
    add_earlier(&question, list);
    Text answer = question_add(&question);
    text_add(&answer, "Start with no save");
    return question;
}
