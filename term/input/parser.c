#include "term/input/parser.h"

#include "kernel/base/utf8.h"

#define ESCAPE_WAIT_NS (50 * NS_PER_MS)
#define SEQUENCE_WAIT_NS (500 * NS_PER_MS)

enum { BEL = 7, LARGEST_PARAM = 1 << 24 };

static void give(Parser *parser, const Token *token) {
    parser->state = IN_GROUND;
    parser->take(parser->user, token);
}

static void give_character(Parser *parser, uint32_t codepoint) {
    give(parser, &(Token){.kind = TOKEN_CHARACTER, .code = codepoint});
}

static void keep(Parser *parser, uint8_t byte) {
    if (parser->size < TOKEN_MAX_BYTES - 1) {
        parser->bytes[parser->size++] = byte;
    }
}

static void give_sequence(Parser *parser, TokenKind kind, uint8_t last) {
    Token token = {.kind = kind, .code = last};
    int part = 0;
    for (uint32_t i = 0; i < parser->size; i++) {
        uint8_t byte = parser->bytes[i];
        token.count = max_int(token.count, byte >= '0' && byte <= ';');
        if (byte == ';') {
            token.count++;
            part = 0;
        } else if (byte == ':') {
            part++;
        } else if (byte > ';') {
            token.marker = (char)byte;
        } else if (byte < '0') {
            token.intermediate = (char)byte;
        } else if (token.count <= TOKEN_MAX_PARAMS && part < TOKEN_MAX_PARTS) {
            int *value = &token.params[token.count - 1][part];
            *value = min_int(*value * 10 + byte - '0', LARGEST_PARAM);
        }
    }
    token.count = min_int(token.count, TOKEN_MAX_PARAMS);
    give(parser, &token);
}

static void give_string(Parser *parser) {
    parser->bytes[parser->size] = '\0';
    give(parser, &(Token){.kind = TOKEN_STRING,
                          .code = parser->bytes[0],
                          .text = (char *)parser->bytes + 1});
}

// The functions for each state return false to have the byte read again in the new state.

static bool in_ground(Parser *parser, uint8_t byte) {
    parser->size = 0;
    if (byte == ESC) {
        parser->state = IN_ESCAPE;
    } else if (byte < 0x80) {
        give_character(parser, byte);
    } else if (utf8_sequence_size(byte) > 1) {
        parser->state = IN_UTF8;
        keep(parser, byte);
    }
    return true;
}

static bool in_utf8(Parser *parser, uint8_t byte) {
    if ((byte & 0xC0) != 0x80) {
        parser->state = IN_GROUND;
        return false;
    }
    keep(parser, byte);
    if (parser->size == utf8_sequence_size(parser->bytes[0])) {
        give_character(parser, utf8_take(&(Bytes){parser->bytes, parser->size}));
    }
    return true;
}

static bool in_escape(Parser *parser, uint8_t byte) {
    parser->size = 0;
    if (byte == '[' || byte == 'O') {
        parser->state = byte == '[' ? IN_CSI : IN_SS3;
    } else if (parser->expects_strings && (byte == ']' || byte == 'P' || byte == '_')) {
        parser->state = IN_STRING;
        keep(parser, byte);
    } else if (parser->is_vt52 && byte >= 'A' && byte <= 'D') {
        give_sequence(parser, TOKEN_SS3, byte);
    } else {
        give_character(parser, ESC);
        return false;
    }
    return true;
}

static bool in_sequence(Parser *parser, uint8_t byte) {
    if (byte < ' ' || byte > '~') {
        parser->state = IN_GROUND;
        return false;
    }
    // The Linux console's function keys are CSI [ and a letter.
    if (byte < '@' || (byte == '[' && parser->size == 0)) {
        keep(parser, byte);
    } else {
        give_sequence(parser, parser->state == IN_CSI ? TOKEN_CSI : TOKEN_SS3, byte);
    }
    return true;
}

static bool in_string(Parser *parser, uint8_t byte) {
    if (parser->state == IN_STRING_ESCAPE && byte != '\\') {
        parser->state = IN_ESCAPE;
        return false;
    }
    if (byte == BEL || parser->state == IN_STRING_ESCAPE) {
        give_string(parser);
    } else if (byte == ESC) {
        parser->state = IN_STRING_ESCAPE;
    } else if (byte < ' ') { // No reply has these. It may be Ctrl-C.
        parser->state = IN_GROUND;
        return false;
    } else {
        keep(parser, byte);
    }
    return true;
}

void parser_feed(Parser *parser, Bytes bytes, int64_t now_ns) {
    static bool (*const STATES[])(Parser *, uint8_t) = {
        [IN_GROUND] = in_ground,       [IN_UTF8] = in_utf8,    [IN_ESCAPE] = in_escape,
        [IN_CSI] = in_sequence,        [IN_SS3] = in_sequence, [IN_STRING] = in_string,
        [IN_STRING_ESCAPE] = in_string};
    for (uint32_t i = 0; i < bytes.size;) {
        i += STATES[parser->state](parser, bytes.data[i]);
        parser->last_byte_ns = now_ns;
    }
}

int64_t parser_deadline_ns(const Parser *parser) {
    if (parser->state == IN_GROUND) {
        return INT64_MAX;
    }
    return parser->last_byte_ns + (parser->state == IN_ESCAPE ? ESCAPE_WAIT_NS : SEQUENCE_WAIT_NS);
}

void parser_expire(Parser *parser, int64_t now_ns) {
    if (now_ns >= parser_deadline_ns(parser)) {
        if (parser->state == IN_ESCAPE) {
            give_character(parser, ESC);
        }
        parser->state = IN_GROUND;
    }
}
