#include "tests/support/net/party.h"

#include "tools/text/words.h"

void party_pack(void) {
    write_game(
        "static int presses; static CtVec at[4];\n"
        "void cart_init(void) { ct_load(&presses, 4); }\n"
        "void cart_tick(void) { int tick = ct_ticks();\n"
        "  if (tick % 30 == 29) ct_log(\"tick %d\", tick);\n"
        "  for (int p = 0; p < 4; p++) {\n"
        "    at[p].x += ct_input_x(p) * 0.7f;\n"
        "    if (ct_present(p)) ct_text(4 + at[p].x, 16 + 8 * p, CT_WHITE, \"%d: %s\", p + 1, ct_player_name(p));\n"
        "    if (ct_pressed(p, CT_START)) ct_quit();\n"
        "    for (int b = CT_A; b <= CT_B; b++) if (ct_pressed(p, b)) {\n"
        "      ct_log(\"%s pressed %d at %d\", ct_player_name(p), b, tick);\n"
        "      ct_tone(CT_SINE, 440, 440, 0.05f, 1); presses++; ct_save(&presses, 4); } }\n"
        "  ct_text(4, 0, CT_WHITE, \"presses %d\", presses); }");
    shell_ok("cartty pack game");
}

void party_start(const char *name, const char *command) {
    write_file(heap_format("%s.sh", name), heap_format("echo $$ > %s.pid; exec %s", name, command));
    shell_ok("n=%s; (sh $n.sh > $n.out 2> $n.err; echo $? > $n.status) > /dev/null 2>&1 &", name);
}

const char *party_invite(const char *kind) {
    shell_until("grep -q '^%s: ' host.out", kind);
    return shell_ok("sed -n 's/^%s: //p' host.out | tail -1 | tr -d '\\n'", kind);
}

const char *party_host(const char *options) {
    party_start(
        "host",
        heap_format("cartty run game.cart --host 127.0.0.1:0 --backend headless --hash --stats %s",
                    options));
    return party_invite("invite");
}

void party_join(const char *name, const char *invite, const char *options) {
    party_start(
        name, heap_format("cartty join %s --backend headless --hash --stats %s", invite, options));
}

const char *party_result(const char *name) {
    shell_until("test -s %s.status", name);
    return shell_ok("n=%s; cat $n.out; cat $n.err >&2; exit $(cat $n.status)", name);
}

const char *party_story(const char *output) {
    Buffer story = {0};
    for (Bytes rest = bytes_of_string(output); rest.size;) {
        Bytes line = line_take(&rest);
        if (memmem(line.data, line.size, " pressed ", 9) ||
            !strncmp((const char *)line.data, "hash: ", 6)) {
            buffer_format(&story, "%.*s\n", WORD_ARGS(line));
        }
    }
    return buffer_string(&story);
}
