#include "tests/support/tally.h"

#include "tests/support/shell.h"

void pack_tally(const char *path, const char *title) {
    write_file("game/cart.ini", heap_format("[cart]\ntitle = %s\nid = tally\n", title));
    write_game(
        "#include <stdio.h>\n#include <string.h>\nstatic int points, starts; static char table[256], logged[256];\n"
        "void cart_init(void) { ct_load(&starts, 4); starts++; ct_save(&starts, 4); ct_log(\"start %d\", starts); }\n"
        "void cart_tick(void) { CtScore s; int n = 0;\n"
        "  if (ct_pressed(0, CT_A)) { ct_log(\"points %d\", ++points); ct_tone(CT_SQUARE, 440, 440, 0.5f, 1); }\n"
        "  if (ct_pressed(0, CT_B)) ct_log(\"place %d\", ct_score_submit(points));\n"
        "  if (ct_pressed(0, CT_LEFT)) ct_log(\"left\");\n"
        "  if (ct_mouse_pressed(CT_MOUSE_LEFT)) ct_log(\"click %d,%d\", ct_mouse_x(), ct_mouse_y());\n"
        "  ct_assert(!ct_pressed(0, CT_X));\n"
        "  ct_clear(CT_RED); ct_text(4, 4, CT_WHITE, \"start %d, points %d.\", starts, points);\n"
        "  for (int i = 0; ct_score_at(i, &s); i++) {\n"
        "    ct_text(4, 12 + 8 * i, CT_WHITE, \"%d:%s=%d%s\", i, s.name, s.points, s.is_own ? \"*\" : \".\");\n"
        "    n += sprintf(table + n, \" %s=%d%s\", s.name, s.points, s.is_own ? \"*\" : \"\"); }\n"
        "  if (strcmp(table, logged)) ct_log(\"table%s.\", strcpy(logged, table)); }");
    shell_ok("mkdir -p $(dirname %s) && cartty pack game -o %s", path, path);
}
