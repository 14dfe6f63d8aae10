// The message log. A turn's messages share a line while they fit.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "effects.h"
#include "view.h"

enum { KEPT = 24, WIDTH = SCREEN_WIDTH - 2, LINES = SCREEN_HEIGHT - VIEW_HEIGHT - 1 };

typedef struct {
    char text[WIDTH + 1];
    int colour, line, column;
} Message;

static Message messages[KEPT];
static int count;
static int line, column; // Where the last one ended.
static int first_fresh;

void say(int colour, const char *format, ...) {
    Message *message = &messages[count % KEPT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message->text, sizeof message->text, format, arguments);
    va_end(arguments);
    int length = (int)strlen(message->text);
    if (count == first_fresh || column + length > WIDTH) {
        line++;
        column = 0;
    }
    message->colour = colour;
    message->line = line;
    message->column = column;
    column += length + 1;
    count++;
}

void log_clear(void) {
    count = first_fresh = line = 0;
}

void log_next_turn(void) {
    first_fresh = count;
}

void log_draw(void) {
    int top_line = line > LINES ? line - LINES + 1 : 1;
    for (int i = count > KEPT ? count - KEPT : 0; i < count; i++) {
        const Message *message = &messages[i % KEPT];
        if (message->line >= top_line) {
            ct_text(1 + message->column, VIEW_HEIGHT + 1 + message->line - top_line,
                    i >= first_fresh ? message->colour : DIM, "%s", message->text);
        }
    }
}
