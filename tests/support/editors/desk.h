// tests/support/editors/desk.h: a workbench in this process, on a desk that is only memory and a
// clock that moves only when it is told to. It packs in this process too.
#ifndef TESTS_SUPPORT_EDITORS_DESK_H
#define TESTS_SUPPORT_EDITORS_DESK_H

#include "tests/support/shell.h"
#include "tools/workbench/editors/panes/panes.h"

// With characters it is 80x23, and otherwise 120x36.
Editor *desk_open(const char *dir, bool has_characters);

void desk_send(Editor *editor, DeskEvent event);
void desk_press(Editor *editor, const char *keys); // As the tables name them.
void desk_type(Editor *editor, const char *text);
void desk_wait(Editor *editor, int ms);
void desk_show(Editor *editor, const char *path);

const char *desk_text(const Editor *editor);
const char *desk_content(Editor *editor, const char *path);

WatchPacker desk_pack;

#endif
