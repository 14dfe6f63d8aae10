// Where lines of text end, in cells, of which an ideograph takes two.
#include "kernel/draw/font.h"
#include "tests/support/studio.h"

static const struct {
    int wrap;
    const char *text;
    const char *lines;
} CASES[] = {
    {14, "HP 今日は良い天気ですね", "HP 今日は良い|天気ですね"},
    {6, "今日はgood天気", "今日は|good天|気"},
    {8, "天気 very good", "天気|very|good"},
    {6, "はい。そう、ね", "はい。|そう、|ね"},
    {6, "そうだ。ね", "そう|だ。ね"},   // Closing marks begin no line,
    {7, "そうだ 。ね", "そう|だ 。ね"}, // even after a space;
    {6, "そうだ!ね", "そう|だ!ね"},     // nor do their narrow forms,
    {6, "ちょっとコーヒー", "ちょっ|とコー|ヒー"},
    {4, "あきゃー", "あ|きゃ|ー"}, // small kana or long vowels, while there is a choice.
    {6, "あの時々", "あの|時々"},
    {6, "そして……", "そし|て……"},
    {6, "彼は「はい」と", "彼は|「は|い」と"}, // Opening marks end none.
    {6, "他说“你好”了", "他说|“你好”|了"},
    {6, "値段￥500です", "値段|￥500|です"}, // Signs stay with their amounts.
    {6, "率は５％だ", "率は|５％だ"},
    {4, "あか\u3099き", "あか\u3099|き"},
    {6, "あ「\uFE0Eいう", "あ「\uFE0Eい|う"},
    {5, "あ「\uFE0Eいう", "あ|「\uFE0Eい|う"},
    {4, "あい\u2060う", "あ|い\u2060う"},
    {3, "ｱｲｳｶﾞｷ", "ｱｲｳ|ｶﾞｷ"},
    {4, "𠀀𠀁𠀂", "𠀀𠀁|𠀂"},
    {8, "안녕 하세요", "안녕|하세요"}, // Other scripts break at spaces alone.
    {8, "a well-known", "a|well-kno|wn"},
    {5, "oui ! non", "oui !|non"},
    {5, "ab\u200Bcdef", "ab\u200B|cdef"},
    {4, "  ab  cd   \ne", "  ab|cd|e"},
    {1, "今日", "今|日"},
};

TEST_ROWS(lines_end_where_their_script_allows, COUNT_OF(CASES)) {
    Buffer lines = {0};
    for (Bytes text = bytes_of_string(CASES[row].text); text.size;) {
        TextLine line = font_take_line(font_find(FONT_OF_CELLS), &text, CASES[row].wrap);
        buffer_format(&lines, "%.*s%s", WORD_ARGS(line.text), text.size ? "|" : "");
    }
    ck_assert_str_eq(buffer_string(&lines), CASES[row].lines);
}

TEST(a_dialogue_breaks_its_lines_as_other_text_does) {
    write_game("#include <cartty/ui.h>\nstatic CtDialogue d = {.lines = 1};\n"
               "void cart_init(void) { ct_dialogue_open(&d, 0, \"HP 今日は良い天気です、ね\"); }\n"
               "void cart_tick(void) { ct_log(\"%s\", d.end); }");
    write_file("game/cart.ini", "[screen]\nmode = cells\nsize = 29x10");
    ck_assert_str_eq(run_game("--ticks 1").out, "す、ね\n");
}
