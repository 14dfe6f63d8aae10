// What --debug and --watch check, which files they watch, and structs within structs.
#include <signal.h>

#include "tests/support/seat.h"
#include "tests/support/travel.h"

static const char MISTAKES[] =
    "#include <stdio.h>\n#include <string.h>\n"
    "CT_STATE(game, (int, hp, 4), (int, score), (char, name, 4), (int, spare, 8)); static int row[4], after[8];\n"
    "void cart_tick(void) { int n = ct_ticks() > 2 ? 4 : 0, key = 0;\n"
    "  for (int k = 'a'; k < 'h'; k++) key = ct_key_down(k) ? k : key;\n"
    "  if (key == 'a') game.hp[n] = 99;\n"
    "  if (key == 'b') { int *p = row; ct_log(\"%d\", *(p + 4) + after[0]++); }\n"
    "  if (key == 'c') game.spare[0] = 1 << 10 * n;\n"
    "  if (key == 'd') strcpy(game.name, n ? \"Annie\" : \"Ann\");\n"
    "  if (key == 'e') sprintf(game.name, \"%d\", 250 * n);\n"
    "  if (key == 'f') game.spare[-n / 4]++;\n"
    "  if (key == 'g') game.score = 7 / (4 - n);\n"
    "  ct_text(0, 0, CT_WHITE, \"score %d.\", game.score); }";

static const char *const REPORTS[] = {
    "main.c:7: index 4 is out of bounds for the array 'int[4]'.",
    "main.c:8: a pointer to 'int' is out of bounds",
    "main.c:9: 'int' cannot be shifted by 40 bits",
    "main.c:10: strcpy is out of bounds: it writes 6 bytes where there is room for 4.",
    "main.c:11: sprintf is out of bounds: it writes 5 bytes",
    "main.c:12: index -1 is out",
    "division by zero.\n",
};

TEST(debug_makes_each_mistake_a_fault_at_its_line) {
    write_game(MISTAKES);
    shell_ok("cartty pack game --debug -o debug.cart; cartty pack game");
    for (int i = 0; i < (int)COUNT_OF(REPORTS); i++) {
        write_file("input", heap_format("1 key %c\n5 key %c\n", i == 1 ? 'z' : 'a' + i, 'a' + i));
        Outcome run = shell("cartty-play debug.cart --backend headless --ticks 9 --input input");
        ck_assert_int_eq(run.status, 1);
        assert_contains(run.err, "cart fault at tick 5: ");
        assert_contains(run.err, REPORTS[i]);
        assert_contains(run.err, heap_format("at cart_tick (main.c:%d)", 7 + i));
        assert_lacks(run.err, "at report");
    }
    write_file("input", "5 key a\n");
    ck_assert_int_eq(run_game("--ticks 9 --input input").status, 0);
    Outcome run = run_game("--ticks 9 --input input --debug");
    assert_contains(run.err, REPORTS[0]);
    // The replay that it leaves belongs to the checked build, which the command must find again.
    Outcome again = shell("%s", strstr(run.err, "cartty replay "));
    assert_contains(again.err, REPORTS[0]);
    assert_lacks(again.err, "another build");
    ck_assert_int_eq(shell("cartty run game.cart --debug").status, 2);
}

TEST(watching_reports_each_mistake_once_and_plays_on) {
    write_game(MISTAKES);
    write_file("input", "5 key a\n6 key a\n7 key d\n8 key d\n");
    seat_start("exec cartty run game --watch --backend term --mute --input input 2>err");
    seat_await("main.c:10: strcpy");
    seat_await("score 99.");
    seat_end();
    ck_assert_str_eq(
        shell_ok("grep -c 'main.c:7: index 4' err; grep -c 'main.c:10: strcpy is' err"), "1\n1\n");
}

TEST(watching_allows_four_budgets_and_takes_a_plain_runs_state) {
    write_game(
        "void cart_tick(void) { for (volatile int i = ct_ticks() > 5 ? 2000 : 1; i > 0; i--) {} }");
    write_file("game/cart.ini", "[limits]\ninstructions = 10000\n");
    assert_contains(run_game("--ticks 9").err, "the budget of 10000");
    ck_assert_int_eq(
        shell("timeout 60 cartty run game --backend headless --ticks 9 --watch").status, 0);
    ck_assert_int_eq(run_game("--ticks 2 --save-state s").status, 0);
    ck_assert_str_eq(run_game("--ticks 2 --watch --load-state s").err, "");
}

TEST(a_header_outside_the_folder_is_watched_even_while_it_is_wrong_or_missing) {
    write_game(
        "#include \"../common/word.h\"\nvoid cart_tick(void) { ct_text(0, 0, CT_WHITE, WORD); }");
    write_file("common/word.h", "#define WORD \"one.\"\n");
    seat_start("exec cartty run game --watch --backend term --mute 2>err");
    seat_await("one.");
    write_file("common/word.h", "#include \"typo.h\"\n");
    seat_await("typo.h");
    write_file("common/word.h", "#include \"later.h\"\n");
    seat_await("later.h");
    write_file("common/later.h", "#define WORD \"two.\"\n");
    seat_await("two.");
    seat_end();
}

TEST(an_open_dialogue_and_its_choices_outlive_a_reload) {
    write_game(
        "#include <cartty/ui.h>\nstatic CtDialogue shut, talk = {.speed = 999}; CT_STATE(game, (int, said));\n"
        "void cart_tick(void) { ct_dialogue_tick(&shut);\n"
        "  if (ct_dialogue_tick(&talk)) game.said = ct_dialogue_answer(&talk);\n"
        "  else if (ct_pressed(0, CT_B)) ct_dialogue_ask(&talk, \"Inés\", \"Hola.\\f¿Vienes?\", \"Sí\", \"No\");\n"
        "  ct_text(0, 0, CT_WHITE, \"one said %d.\", game.said); ct_dialogue_draw(&talk); }");
    seat_start("exec cartty run game --watch --backend term --mute 2>err");
    seat_await("one said 0.");
    seat_type(X, "Hola.");
    shell_ok("sed -i 's/\"one/\"a longer two/' game/main.c");
    seat_await("two said -1.");
    seat_type(Z, "Sí");
    seat_type(DOWN, "No");
    shell_ok("sed -i 's/a longer two/three/' game/main.c");
    seat_await("three said -1.");
    seat_type(Z, "three said 1.");
    seat_end();
}

TEST(the_first_dialogue_after_a_reload_opens) {
    write_game(
        "#include <cartty/ui.h>\nstatic CtDialogue talk = {.speed = 999}; static bool talks;\n"
        "void cart_tick(void) { if (talks) talks = ct_dialogue_tick(&talk);\n"
        "  else if (ct_pressed(0, CT_B)) ct_dialogue_open(&talk, NULL, \"Hola.\"), talks = true;\n"
        "  ct_text(0, 0, CT_WHITE, \"one %d.\", talks); ct_dialogue_draw(&talk); }");
    seat_start("exec cartty run game --watch --backend term --mute 2>err");
    seat_await("one 0.");
    seat_type(X, "Hola.");
    seat_type(Z, "one 0.");
    shell_ok("sed -i 's/\"one/\"two/' game/main.c");
    seat_await("two 0.");
    seat_type(X, "Hola.");
    seat_end();
}

#define ITEM "#include <cartty/geometry.h>\n#include <cartty/save.h>\nCT_STRUCT(Item, "
#define BAG \
    "); typedef Item Thing; CT_SAVED(Bag, (Thing, items, COUNT), (int, gold)); static Bag bag;\n"

TEST(a_save_follows_nested_fields_by_name) {
    write_game(
        "#define COUNT 900\n" ITEM "(char, name, 6), (int, uses), (CtRect, box)" BAG
        "void cart_tick(void) { bag.items[1] = (Item){\"Sword\", 3, {1, 2, 3, 4}}; bag.gold = 7; ct_assert(ct_save_fields(Bag, &bag)); }");
    ck_assert_int_eq(run_game("--ticks 1" KEEPING).status, 0);
    write_game(
        "#define COUNT 2\n" ITEM
        "(CtCircle, box), (volatile int, fresh), (float, charges), (char, name, 3)" BAG
        "void cart_tick(void) { Item *it = &bag.items[1]; it->fresh = 5; ct_load_fields(Bag, &bag, CT_WAS(items.charges, \"uses\"));\n"
        "  ct_log(\"%s %g %d %g %g %d\", it->name, it->charges, it->fresh, it->box.y, it->box.radius, bag.gold); }");
    ck_assert_str_eq(run_game("--ticks 1" KEEPING).out, "Sw 3 5 2 0 7\n");
}

TEST(nested_fields_are_carried_over_with_their_tweens_and_inspected) {
    write_game(
        "#include <cartty/tween.h>\n" ITEM "(int, uses), (CtRect, box), (int, old));\n"
        "CT_STATE(game, (Item, bag, 2), (CtEntity, hero)); CT_COMPONENT(Holds, (Item, item));\n"
        "void cart_tick(void) { if (ct_ticks() == 0) { game.bag[1] = (Item){.uses = 3, .box = {1, 2, 3, 4}};\n"
        "  ct_add(game.hero = ct_create(), Holds, .item = {.uses = 8, .box.h = 6}); (&game.bag[1].uses)[5] = 1; /*old*/\n"
        "  ct_tween(&game.bag[1].box.x, 9000, 9000, 0); } static float first; first = first ? first : game.bag[1].box.x;\n"
        "  Item *held = &ct_get(game.hero, Holds)->item;\n"
        "  ct_text(0, 0, CT_WHITE, \"one %g %g %g %s\", (double)game.bag[1].uses, game.bag[1].box.w, held->box.h, game.bag[1].box.x > first ? \"moves\" : \"\"); }");
    seat_start("exec cartty run game --watch --backend term --mute 2>err");
    seat_await("one 3 3 6 moves");
    shell_ok(
        "sed -i 's/(int, uses), (CtRect, box), (int, old)/(bool, lit), (CtRect, box), (double, uses)/; s/bag, 2/bag, 3/; s/\"one/\"two/; s/(&game.*old..//' game/main.c");
    seat_await("two 3 3 6 moves");
    seat_await("game.bag.old");
    seat_type(F10, "1 entities");
    seat_type(ENTER, "bag[1].box.w");
    seat_end();
}

static const char *const WRONG_TYPES[][2] = {
    {"CT_STATE(game, (int, n), (const char *, name));", "the field name cannot be a const char *"},
    {"typedef struct { int n; } Plain; CT_COMPONENT(Has, (Plain, parts, 2));",
     "a struct declared with CT_STRUCT"},
    {"CT_STATE(game, (Unknown, it), (int, n));", "unknown type name 'Unknown'"},
};

TEST_ROWS(a_wrong_type_gets_one_error, COUNT_OF(WRONG_TYPES)) {
    write_game(heap_format("%s void cart_tick(void) {}", WRONG_TYPES[row][0]));
    const char *errors = shell("cartty pack game").err;
    assert_contains(errors, WRONG_TYPES[row][1]);
    assert_contains(errors, "\n1 error generated.");
}

TEST(listening_plays_each_save_and_outlasts_a_mistake) {
    write_file("a.sfx", "length = 100\n");
    seat_start("exec cartty listen a.sfx --watch --wav a.wav");
    shell_until("test -s a.wav");
    write_file("a.sfx", "lenght = 900\n");
    seat_await("Did you mean");
    write_file("a.sfx", "length = 900\n");
    shell_until("test $(wc -c < a.wav) -gt 100000");
    kill(seat->pid, SIGINT);
    ck_assert(PTY_UNTIL(seat, pty_status(seat) == 0));
}

TEST(a_new_games_exports_are_ignored_by_git) {
    shell_ok(
        "cartty new 'my [game]'; cd my*; git init -q; mkdir page; touch 'my [game]' any.html a.cart page/index.html");
    ck_assert_str_eq(shell_ok("cd my*; git ls-files -o --exclude-standard | grep -v '^assets/'"),
                     ".gitignore\ncart.ini\ncompile_flags.txt\nmain.c\npage/index.html\n");
}
