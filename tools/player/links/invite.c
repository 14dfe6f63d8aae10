#include "tools/player/links/invite.h"

#include "tools/text/words.h"

static const char DIGITS[] = "0123456789abcdefghjkmnpqrstvwxyz";

enum { DIGIT_BITS = 5 };

void text_add_code(Text *text, const void *bytes, uint32_t size) {
    const uint8_t *all = bytes;
    for (uint32_t bit = 0; bit < 8 * size; bit += DIGIT_BITS) {
        uint32_t pair = all[bit / 8] | (bit / 8 + 1 < size ? all[bit / 8 + 1] << 8 : 0);
        text_add(text, "%c", DIGITS[pair >> bit % 8 & 31]);
    }
}

bool code_read(Bytes code, void *into, uint32_t size) {
    uint8_t *all = memset(into, 0, size);
    bool ok = code.size == (8 * size + DIGIT_BITS - 1) / DIGIT_BITS;
    for (uint32_t i = 0, bit = 0; ok && i < code.size; i++, bit += DIGIT_BITS) {
        uint8_t letter = code.data[i] >= 'A' ? code.data[i] | 0x20 : code.data[i];
        const char *digit = letter ? strchr(DIGITS, letter) : NULL;
        uint32_t pair = digit ? (uint32_t)(digit - DIGITS) << bit % 8 : 0;
        all[bit / 8] |= (uint8_t)pair;
        if (bit / 8 + 1 < size) {
            all[bit / 8 + 1] |= (uint8_t)(pair >> 8);
        }
        ok = digit && (bit / 8 + 1 < size || pair <= UINT8_MAX);
    }
    return ok;
}

// What comes before the first `mark`, which is taken too; or else all of it.
static Bytes take_until(Bytes *text, char mark) {
    const uint8_t *at = memchr(text->data, mark, text->size);
    Bytes taken = {text->data, at ? (uint32_t)(at - text->data) : text->size};
    uint32_t gone = taken.size + (at != NULL);
    *text = bytes_slice(*text, gone, text->size - gone);
    return taken;
}

static bool read_name(char *name, uint32_t room, Bytes word) {
    bool ok = word.size > 0 && word.size < room && word.data[0] != '-';
    for (uint32_t i = 0; ok && i < word.size; i++) {
        uint8_t letter = word.data[i] | 0x20;
        name[i] = (char)word.data[i];
        ok = (letter >= 'a' && letter <= 'z') || (name[i] && strchr("0123456789.-_:", name[i]));
    }
    return ok;
}

static bool read_port(Invite *invite, Bytes word) {
    uint64_t port = 0;
    invite->has_port = word_number(word, UINT16_MAX, &port);
    invite->port = (uint16_t)port;
    return invite->has_port;
}

// HOST[:PORT], where an IPv6 address has brackets.
static bool read_place(Invite *invite, Bytes place) {
    bool has_brackets = place.size && place.data[0] == '[';
    Bytes host = take_until(&place, has_brackets ? ']' : ':');
    if (has_brackets) {
        take_until(&host, '[');
    }
    return (!has_brackets || !take_until(&place, ':').size) &&
           read_name(invite->host, sizeof invite->host, host) &&
           (!place.size || read_port(invite, place));
}

static Bytes after_scheme(Invite *invite, const char *text) {
    Bytes rest = word_trim(bytes_of_string(text));
    *invite = (Invite){0};
    take_until(&rest, '/');
    take_until(&rest, '/');
    return rest;
}

bool invite_read(Invite *invite, const char *text, Error *err) {
    Bytes rest = after_scheme(invite, text);
    if (!read_place(invite, take_until(&rest, '/')) || !invite->port) {
        return error_set(err, ERR_USAGE,
                         "that is no invite. One looks like " INVITE_SCHEME "ADDRESS:PORT/SECRET.");
    }
    return (code_read(take_until(&rest, '/'), &invite->pass, sizeof invite->pass) && !rest.size) ||
           error_set(err, ERR_USAGE,
                     "the invite's secret is cut short or mistyped. Copy all of it from the host.");
}

bool invite_read_ssh(Invite *invite, const char *text, Error *err) {
    Bytes rest = after_scheme(invite, text);
    bool has_user = memchr(rest.data, '@', rest.size);
    return ((!has_user || read_name(invite->user, sizeof invite->user, take_until(&rest, '@'))) &&
            read_place(invite, take_until(&rest, '/')) && !rest.size &&
            (invite->port || !invite->has_port)) ||
           error_set(err, ERR_USAGE,
                     "that is no arcade's address. One looks like " INVITE_SSH_SCHEME
                     "[USER@]HOST[:PORT].");
}

bool invite_read_place(Invite *invite, const char *text, Error *err) {
    Bytes place = bytes_of_string(text);
    *invite = (Invite){0};
    if (read_port(invite, place) || (read_place(invite, place) && invite->has_port)) {
        return true;
    }
    return error_set(err, ERR_USAGE,
                     "--host and CARTTY_HOST take [ADDRESS:]PORT, such as 7777, 192.168.1.5:7777 "
                     "or [::1]:0.");
}
