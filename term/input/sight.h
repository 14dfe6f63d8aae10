// term/input/sight.h: the ways in which the watcher's process can see a keyboard. They may use the
// heap and end that process, so nothing else may call them.
#ifndef TERM_INPUT_SIGHT_H
#define TERM_INPUT_SIGHT_H

#include "kernel/base/base.h"

// Linux and X number the keys by place. X's numbers are greater by eight.
enum { SIGHT_CODES = 256 - 8 };

// `self` is what `open` returned, which is NULL when it cannot see. It lasts as long as the
// process.
typedef struct {
    void *(*open)(int tty_fd);
    void (*look)(const void *self, bool is_down[SIGHT_CODES]);
    bool (*types)(const void *self, int code,
                  int character); // By the layout, with or without Shift.
} Sight;

extern const Sight X_SIGHT;
extern const Sight CONSOLE_SIGHT;

#endif
