// tests/support/shell.h: files and commands. The build under test comes first on PATH.
#ifndef TESTS_SUPPORT_SHELL_H
#define TESTS_SUPPORT_SHELL_H

#include "tests/support/test.h"

typedef struct {
    int status; // 128 plus the signal, if one ended it.
    const char *out;
    const char *err;
} Outcome;

Outcome shell(const char *format, ...) PRINTF_LIKE(1, 2);

// Fails the test unless the command succeeds. Returns its standard output.
const char *shell_ok(const char *format, ...) PRINTF_LIKE(1, 2);

// Repeats the command until it succeeds; fails the test if it never does.
void shell_until(const char *format, ...) PRINTF_LIKE(1, 2);

// Both make the folders on the way.
void write_file(const char *path, const char *text);
void write_bytes(const char *path, Bytes bytes);
Bytes read_file(const char *path); // A NUL follows.

// Writes game/main.c, with the usual includes on its first line.
void write_game(const char *code);

// Gives a headless or scripted run the files that a player's run has.
#define KEEPING " --data data/cartty"

// Runs the folder `game` headless.
Outcome run_game(const char *options);

Bytes assemble(const char *wat);

// The number after "name: " at the start of a line.
long long stat_of(const char *output, const char *name);

typedef struct {
    int width;
    int height;
    uint32_t *rgb;
} Image;

Image read_png(const char *path);

static inline uint32_t image_at(Image image, int x, int y) {
    return image.rgb[y * image.width + x];
}

#endif
