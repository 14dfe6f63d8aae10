// tools/workbench/editors/shell/dialog.h: the one kind of box that stands over a pane. It has a
// title, perhaps some text, and a line to type in, a list to choose from, or both. Esc always
// closes it.
#ifndef TOOLS_WORKBENCH_EDITORS_SHELL_DIALOG_H
#define TOOLS_WORKBENCH_EDITORS_SHELL_DIALOG_H

#include "tools/workbench/editors/shell/editor.h"

// Gets the value of the choice and its label; or the dialog's `arg` and what was typed. On failure
// the dialog stays, with the error. It may open another.
typedef bool Answer(Editor *editor, int value, const char *text, Error *err);

typedef struct {
    const char *label;
    const char *detail; // Beside it, or NULL.
    const char *help;   // Below the list while it is chosen, or NULL.
    int value;
} Choice;

// All texts are copied. What is there to begin with is replaced by typing, and kept by an arrow.
void dialog_ask(Editor *editor, const char *title, const char *text, const char *typed,
                Answer *answer, int arg);

// With `filters`, typing narrows the list. Otherwise a letter chooses the first that starts with
// it.
void dialog_choose(Editor *editor, const char *title, const char *text, bool filters,
                   Answer *answer);
void dialog_add(Editor *editor, Choice choice);

void dialog_close(Editor *editor);

// For the shell.
void dialog_take_key(Editor *editor, DeskEvent event);
void dialog_paste(Editor *editor, Bytes text);
void dialog_draw(Editor *editor, Box room);
const char *dialog_hints(const Editor *editor);

// With a capital, unless it starts with a file's name.
const char *sentence_of(const char *message);

// Such as "16x16", or one number for both.
bool size_parse(const char *text, Point *size, Error *err);
bool number_parse(const char *text, int least, int most, int *number, Error *err);

#endif
