#include "kernel/base/breaks.h"

#include "kernel/base/width.h"

enum { ZERO_WIDTH_SPACE = 0x200B, WORD_JOINER = 0x2060, BYTE_ORDER_MARK = 0xFEFF };

// These join the classes of UAX #14 that act alike beside ideographs and kana.
typedef enum {
    LETTER,    // AL, NU. Also Hangul, which has spaces between its words.
    IDEOGRAPH, // ID.
    OPENER,    // OP.
    CLOSER,    // CL, CP, EX, IS, SY: not even a space lets it begin a line.
    FOLLOWER,  // NS, CJ, BA, HY, IN.
    PREFIX,    // PR.
    SUFFIX,    // PO.
    GLUE,      // GL, WJ, and the QU that do not show which way they face.
} Kind;

// Each in ascending order.
static const uint16_t OPENERS[] =
    u"([{¡«¿‘‚“„〈《「『【〔〖〘〚〝︗︵︷︹︻︽︿﹁﹃﹇﹙﹛﹝（［｛｟｢";
static const uint16_t CLOSERS[] =
    u"!),./:;?]}»’”、。〉》」』】〕〗〙〛〞〟︐︑︒︓︔︕︖︘︶︸︺︼︾﹀﹂﹄﹈﹐﹒﹖﹗﹚﹜﹞"
    u"！），．？］｝｠｡｣､";
static const uint16_t FOLLOWERS[] =
    u"\t-|‐‒–․‥…‧‼‽⁇⁈⁉\u3000々〜〻〼ぁぃぅぇぉっゃゅょゎゕゖ゛゜ゝゞ゠ァィゥェォッャュョヮヵヶ"
    u"・ーヽヾㇰㇱㇲㇳㇴㇵㇶㇷㇸㇹㇺㇻㇼㇽㇾㇿꀕ︙﹔﹕：；･ｧｨｩｪｫｬｭｮｯｰﾞﾟ";
static const uint16_t PREFIXES[] = u"$+\\£¤¥±₩€№﹩＄￡￥￦";
static const uint16_t SUFFIXES[] = u"%¢°‰′″℃℉﹪％￠";
static const uint16_t GLUES[] = u"\"'\u00A0\u2007\u2011\u202F\u2060\uFEFF";

static bool is_among(const uint16_t *codepoints, uint32_t count, uint32_t codepoint) {
    uint32_t at = 0;
    for (uint32_t left = count; left > 1; left -= left / 2) {
        at += codepoints[at + left / 2] <= codepoint ? left / 2 : 0;
    }
    return codepoints[at] == codepoint;
}

#define IS_AMONG(text, codepoint) is_among(text, COUNT_OF(text) - 1, codepoint)

// The blocks of ideographs and kana, and of their punctuation and their wide and narrow forms.
static bool is_east_asian(uint32_t c) {
    return c >= 0x2E80 &&
           (c <= 0x3247 || (c >= 0x3250 && c <= 0x4DBF) || (c >= 0x4E00 && c <= 0xA4CF) ||
            (c >= 0xF900 && c <= 0xFAFF) || (c >= 0xFE10 && c <= 0xFE19) ||
            (c >= 0xFE30 && c <= 0xFE6F) || (c >= 0xFF01 && c <= 0xFFE6) ||
            (c >= 0x1B000 && c <= 0x1B122) || (c >= 0x20000 && c <= 0x3FFFD));
}

static Kind kind_of(uint32_t c) {
    return IS_AMONG(CLOSERS, c)     ? CLOSER
           : IS_AMONG(FOLLOWERS, c) ? FOLLOWER
           : IS_AMONG(OPENERS, c)   ? OPENER
           : IS_AMONG(PREFIXES, c)  ? PREFIX
           : IS_AMONG(SUFFIXES, c)  ? SUFFIX
           : IS_AMONG(GLUES, c)     ? GLUE
           : is_east_asian(c)       ? IDEOGRAPH
                                    : LETTER;
}

bool break_is_mark(uint32_t c) {
    bool is_control = c == ZERO_WIDTH_SPACE || c == WORD_JOINER || c == BYTE_ORDER_MARK;
    return (!is_control && unicode_width(c) == 0) || c == 0x302E || c == 0x302F || c == 0x3035;
}

bool break_is_allowed(uint32_t before, bool spaced, uint32_t after) {
    if (before == ZERO_WIDTH_SPACE) {
        return true;
    }
    if (!is_east_asian(before) && !is_east_asian(after)) {
        return spaced;
    }
    Kind first = kind_of(before);
    Kind second = kind_of(after);
    if (first == OPENER || second == CLOSER) {
        return false;
    }
    if (spaced) {
        return true;
    }
    if (first == GLUE || second == GLUE || second == FOLLOWER || after == ZERO_WIDTH_SPACE ||
        break_is_mark(after)) {
        return false;
    }
    // A sign stays with its amount.
    bool is_sign = first == PREFIX || first == SUFFIX;
    return !(first == PREFIX && second == IDEOGRAPH) && !(first == IDEOGRAPH && second == SUFFIX) &&
           !(is_sign && second == LETTER) &&
           !(first == LETTER && (second == PREFIX || second == SUFFIX));
}
