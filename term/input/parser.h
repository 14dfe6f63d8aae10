// term/input/parser.h: cuts what a terminal sends into characters and escape sequences.
// The bytes are untrusted, and may arrive split anywhere.
#ifndef TERM_INPUT_PARSER_H
#define TERM_INPUT_PARSER_H

#include "kernel/base/base.h"

enum { TOKEN_MAX_BYTES = 256, TOKEN_MAX_PARAMS = 24, TOKEN_MAX_PARTS = 4, ESC = 0x1B };

typedef enum {
    TOKEN_CHARACTER, // Control characters, and a lone ESC, too.
    TOKEN_CSI,
    TOKEN_SS3,
    TOKEN_STRING, // OSC, DCS or APC.
} TokenKind;

typedef struct {
    TokenKind kind;
    uint32_t code;     // The character, a sequence's last byte, or the byte that opens a string.
    char marker;       // One of < = > ? before the parameters, or zero.
    char intermediate; // After them, or zero.
    int count;
    int params[TOKEN_MAX_PARAMS][TOKEN_MAX_PARTS]; // Parts lie between colons. Zero if left out.
    const char *text; // Of a string; NUL-terminated, and cut short if long.
} Token;

typedef struct {
    void (*take)(void *user, const Token *token);
    void *user;
    bool expects_strings; // Otherwise ESC ] is somebody pressing Alt-], and swallows nothing.
    bool is_vt52;         // Its arrows are ESC and one letter.
    enum { IN_GROUND, IN_UTF8, IN_ESCAPE, IN_CSI, IN_SS3, IN_STRING, IN_STRING_ESCAPE } state;
    uint32_t size;
    uint8_t bytes[TOKEN_MAX_BYTES];
    int64_t last_byte_ns;
} Parser;

void parser_feed(Parser *parser, Bytes bytes, int64_t now_ns);

// Gives up on an unfinished sequence once its time is up. A lone ESC is then the key.
void parser_expire(Parser *parser, int64_t now_ns);
int64_t parser_deadline_ns(const Parser *parser); // INT64_MAX when there is none.

#endif
