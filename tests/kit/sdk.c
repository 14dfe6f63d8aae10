// Runs the carts in carts/, which check the SDK from the inside; and checks what stops a cart.
#include "tests/support/block.h"
#include "tests/support/fixture.h"
#include "tests/support/shell.h"

static const struct {
    const char *name;
    const char *settings;
    const char *input;
    const char *warnings[4];
} CARTS[] = {
    {"entities",
     "[memory]\nentities = 8",
     "",
     {"all 8 entities are in use", "Raise `entities`", "all 2 of Boss",
      "the Health of an entity that has none"}},
    {"family", "", ""},
    {"hooks", "", ""},
    {"touching", "", "", {"a CT_EACH_PAIR ran inside another"}},
    {"writing", "[memory]\nram = 4M\nentities = 20000", ""},
    {"pauses", "[memory]\nentities = 3000", ""},
    {"maps", "", "", {"tile 63, which that layer cannot hold"}},
    {"animation", "[cart]\ntick_rate = 20", "", {"no animation 'fly'. Choose among walk, fall."}},
    {"sliding", "", ""},
    {"slipping", "[limits]\ninstructions = 100M", ""},
    {"slopes", "", ""},
    {"slopes", "[cart]\ntick_rate = 20", ""},
    {"slopes", "[cart]\ntick_rate = 240", ""},
    {"solids", "", ""},
    {"riding", "", ""},
    {"lifts", "", ""},
    {"lifts", "[cart]\ntick_rate = 10", ""},
    {"lifts", "[cart]\ntick_rate = 240", ""},
    {"stages", "[cart]\ntick_rate = 10", ""},
    {"repeats", "[cart]\ntick_rate = 20",
     "2 press a 1\n20 release a 1\n22 press a 1\n23 release a 1\n"},
    {"ways", "[limits]\ninstructions = 400M", ""},
    {"scenes", "", "", {"8 scenes are stacked up"}},
    {"timers",
     "[cart]\ntick_rate = 10\n[memory]\nentities = 4",
     "",
     {"all timers and tweens are in use", "a local variable"}},
    {"periods", "[cart]\ntick_rate = 10", "0 press a"},
    {"periods", "[cart]\ntick_rate = 37", "0 press a"},
    {"periods", "", "0 press a"},
    {"periods", "[cart]\ntick_rate = 144", "0 press a"},
    {"camera", "", ""},
    {"following", "", ""},
    {"actions",
     "[cart]\ntick_rate = 10",
     "1 press a\n8 release a\n10 key space\n11 press a 2\n11 release a 2\n13 press right\n13 press up\n14 release right\n14 release up\n"
     "14 axis left_x 20\n15 axis left_x -127\n16 axis left_x 0\n16 axis right_trigger 127\n17 axis right_trigger 0\n17 mouse 30 40\n"
     "18 mouse 33 36\n20 press a\n20 press b\n26 key w\n",
     {"16 contexts are stacked up"}},
    {"ui", "",
     "1 key up\n2 key down\n3 key down\n4 key z\n5 key x\n6 mouse 80 55\n7 press mouse_left\n10 key z\n12 key z\n13 key z\n14 key z\n15 key z\n16 key z\n17 key z\n"},
    {"options", "",
     "1 key right\n2 key right\n3 key z\n4 key left\n5 key down\n6 key z\n7 key left\n8 mouse 99 43\n8 press mouse_left\n9 mouse 60 50\n"
     "10 release mouse_left\n11 mouse 110 43\n14 key z\n16 key x\n17 key down\n18 key z\n"},
    {"toolbox", "", "", {"the frame arena is full"}},
};

TEST_ROWS(the_sdk_keeps_its_promises, COUNT_OF(CARTS)) {
    const char *carts = source_path("tests/kit/carts");
    shell_ok("mkdir game; cp -r %s/assets %s/check.h %s/%s.c game", carts, carts, carts,
             CARTS[row].name);
    write_file("game/cart.ini", CARTS[row].settings);
    write_file("input", CARTS[row].input);
    Outcome run = run_game("--ticks 40000 --input input");
    ck_assert_msg(run.status == 0 && !strcmp(run.out, "done\n"), "%s: %s%.1500s", CARTS[row].name,
                  run.out, run.err);
    const char *rest = run.err;
    for (int i = 0; i < 4 && CARTS[row].warnings[i]; i++) {
        rest = strstr(run.err, CARTS[row].warnings[i]);
        ck_assert_msg(rest, "no '%s' in: %s", CARTS[row].warnings[i], run.err);
        assert_lacks(rest + 1, CARTS[row].warnings[i]);
    }
    ck_assert_msg(CARTS[row].warnings[0] || !*rest, "%s", run.err);
}

#define SYSTEMS \
    "#include <cartty/systems.h>\nvoid cart_tick(void) { ct_log(\"tick\"); }\n#define SAY(name, ...) CT_SYSTEM(name, __VA_ARGS__) { ct_log(#name); }\n"

TEST(systems_run_by_group_prerequisite_and_interval) {
    write_game(
        SYSTEMS
        "SAY(late, .group = CT_POST, .after = \"a\") SAY(a, .after = \"c, b\") SAY(b, .every = 2.0F / 60)\n"
        "SAY(c, .after = \"early\") SAY(early, .group = CT_PRE) SAY(always, .while_paused = true)\n"
        "void cart_draw(void) { ct_pause_world(ct_ticks() == 2); }");
    ck_assert_str_eq(
        shell_ok("cartty run game --backend headless --ticks 4 | xargs"),
        "early tick c b a always late early tick c a always late early tick c b a always late tick always\n");
}

static const char *const REFUSED[][3] = {
    {SYSTEMS
     "SAY(x, .after = \"a\") SAY(a, .after = \"b\") SAY(b, .after = \"c\") SAY(c, .after = \"a\")",
     "", "a cycle: a before c before b before a."},
    {SYSTEMS "SAY(a, .after = \"a\")", "", "a cycle: a before a."},
    {SYSTEMS "SAY(a, .after = \"bb\") SAY(b)", "",
     "a is to run after bb, and there is no such system"},
    {SYSTEMS "SAY(a, .after = \"b\") SAY(b, .group = CT_POST)", "",
     "after b, which is in a later group"},
    {"CT_COMPONENT(Big, (char, bytes, 9000)); void cart_tick(void) {}", "",
     "no room for Big. Raise `ram`, or lower `entities`"},
    {"CT_TAG(ANameThatIsLongerThanThirtyOneBytes); void cart_tick(void) {}", "",
     "a name of 31 bytes"},
    {"typedef char *Text; CT_COMPONENT(Sign, (Text, text)); void cart_tick(void) {}", "",
     "a field is a number, an enum"},
    {"void cart_tick(void) {}", "[cart]\nuses = ../none",
     "cart.ini:2: error: uses names '../none', which does not exist"},
    {"void cart_tick(void) {}", "[cart]\nuses = main.c", "which is no folder"},
    {"void cart_tick(void) {}", "[cart]\nuses = .", "a cycle: game uses game."},
};

TEST_ROWS(mistakes_are_refused_by_name, COUNT_OF(REFUSED)) {
    write_game(REFUSED[row][0]);
    write_file("game/cart.ini", REFUSED[row][1]);
    Outcome run = run_game("--ticks 1");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, REFUSED[row][2]);
    ck_assert_str_eq(run.out, "");
}

static const char *const TWINS[][3] = {
    {"CT_COMPONENT(Health, (int, n));", "CT_COMPONENT(Health, (float, n));",
     "two files declare Health differently"},
    {"CT_STATE(game, (int, n));", "CT_STATE(game, (int, n, 9));",
     "two files declare game differently"},
    {"CT_ACTION(a, 0); CT_CONTEXT(c, {&a});", "CT_ACTION(a, 0); CT_CONTEXT(c, {&a, .code = 1});",
     "declare context c differently"},
    {"CT_ACTION(fire, 1); CT_STATE(n, (int, n)); void cart_init(void) { ct_assert(fire.kind == 1 && !n.n); }",
     "int n = 5; CT_SCENE(fire);", ""},
};

TEST_ROWS(one_name_in_two_files_is_never_mixed_up, COUNT_OF(TWINS)) {
    write_game(
        heap_format("#include <cartty/actions.h>\n%s void cart_tick(void) {}", TWINS[row][0]));
    write_file("game/other.c", heap_format("#include <cartty/actions.h>\n%s", TWINS[row][1]));
    Outcome run = run_game("--ticks 1");
    ck_assert_int_eq(run.status, *TWINS[row][2] != 0);
    assert_contains(run.err, TWINS[row][2]);
}

TEST(one_kind_of_component_too_many_warns_and_is_harmless) {
    write_game(
        "CT_TAG(A); CT_TAG(B); CT_TAG(C); CT_TAG(D); CT_COMPONENT(E, (int, n));\n"
        "void cart_tick(void) { CtEntity e = ct_create(); ct_add(e, D); ct_add(e, E)->n = 1;\n"
        "  CT_EACH(x, (E, item)) { ct_log(\"found\"); } ct_log(\"%d %d\", ct_has(e, D), ct_get(e, E)->n); }");
    write_file("game/cart.ini", "[memory]\ncomponents = 4");
    Outcome run = run_game("--ticks 1");
    ck_assert_str_eq(run.out, "1 0\n");
    assert_contains(run.err, "nothing can have E. Raise `components`");
}

static void write_module(const char *dir, const char *name, const char *uses) {
    write_file(heap_format("%s/cart.ini", dir), heap_format("[cart]\nuses = %s", uses));
    write_file(heap_format("%s/%s.h", dir, name),
               heap_format("#include <cartty/systems.h>\nCT_TAG(Of_%s);\n", name));
    write_file(
        heap_format("%s/module.c", dir),
        heap_format(
            "#include \"%s.h\"\nstatic void start(void) { ct_log(\"+%s\"); }\nstatic void stop(void) { ct_log(\"-%s\"); }\n"
            "CT_MODULE(%s, .start = start, .stop = stop);\n",
            name, name, name, name));
}

TEST(modules_start_in_dependency_order_and_stop_in_reverse) {
    write_module("my libs/a", "a", "../c");
    write_module("game/b", "b", "../../my libs/c, ../../my libs/a");
    write_module("my libs/c", "c", "");
    write_game(
        "#include \"c.h\"\nvoid cart_init(void) { ct_add(ct_create(), Of_c); ct_log(\"init\"); } void cart_tick(void) {}");
    write_file("game/cart.ini", "[cart]\nuses = b, ../my libs/a");
    ck_assert_str_eq(shell_ok("cartty run game --backend headless --ticks 1 | xargs"),
                     "+c +a +b init -b -a -c\n");
    shell_ok(
        "cartty pack game -o one.cart; mkdir far; cp -r game 'my libs' far; cd far/game; cartty pack . -o ../../two.cart; cmp ../../one.cart ../../two.cart");

    write_module("my libs/c", "c", "../a");
    assert_contains(run_game("").err, "a cycle: c uses a uses c.");
}

// The first entity goes, which moves the second's body in memory.
TEST(shapes_slide_with_their_entity_wherever_its_body_lies) {
    write_game(
        "static CtEntity first, second;"
        "void cart_init(void) { first = ct_spawn(90, 0); second = ct_spawn(20, 0, .vx = 480); }"
        "void cart_tick(void) { ct_destroy(first); }"
        "void cart_draw(void) { ct_smooth_entity(second); ct_point(ct_body(second)->x + 0.5f, 0, 7); }");
    shell_ok("cartty pack game");
    Fixture *f = fixture_new();
    Error err;
    ck_assert(cart_open(&f->cart, read_file("game.cart"), &err) &&
              console_load(&f->console, &f->cart, (ConsoleHost){0}, block_arena(), &err));
    f->renderer = renderer_take(block_arena(), &f->cart);
    ck_assert(console_start(&f->console, 0));
    ck_assert(console_tick(&f->console, &(InputRecord){0}));
    ck_assert(console_tick(&f->console, &(InputRecord){0}));
    render(&f->renderer, &f->console.list, ALPHA_ONE / 2);
    ck_assert_int_eq(fixture_pixel(f, 32, 0), 7);
}

TEST(numbers_and_strings_are_formatted_as_printf_would) {
    write_game(
        "void cart_tick(void) { ct_log(\"%d\", 0); ct_log(\"%d\", INT32_MIN); ct_log(\"%s\", \"5%d\");"
        "ct_log(\"%s\", \"\"); ct_log(\"%%\"); ct_log(\"a%d%s%d.\", -1, \"é\", 1203);"
        "const char *volatile none = 0; ct_log(\"%d %s\", 1, none); ct_log(\"%s\", none);"
        "ct_log(\"%d %s %02x\", 1, \"b\", 3); }");
    ck_assert_str_eq(run_game("--ticks 1").out,
                     "0\n-2147483648\n5%d\n\n%\na-1é1203.\n1 (null)\n(null)\n1 b 03\n");
}

TEST_ROWS(formatted_text_is_cut_at_its_limit_and_no_sooner, 5) {
    int length = 4092 + row;
    write_game(heap_format(
        "#include <string.h>\nstatic char text[5000];\n"
        "void cart_tick(void) { memset(text, 'x', %d); ct_log(\"%%s%%d.\", text, 12); }",
        length));
    const char *whole = shell_ok("head -c %d /dev/zero | tr '\\0' x; printf 12.", length);
    ck_assert(!strcmp(run_game("--ticks 1").out, heap_format("%.4096s\n", whole)));
}

TEST_ROWS(a_string_alone_is_cut_at_the_same_limit, 3) {
    int length = 4095 + row;
    write_game(heap_format("#include <string.h>\nstatic char text[5000];\n"
                           "void cart_tick(void) { memset(text, 'x', %d); ct_log(\"%%s\", text); }",
                           length));
    ck_assert_uint_eq(strspn(run_game("--ticks 1").out, "x"), row ? 4096 : 4095);
}

TEST(errno_and_thread_local_variables_are_plain_ones) {
    write_game(
        "#include <errno.h>\n#include <stdlib.h>\nstatic _Thread_local int ticks = 5;\n"
        "void cart_tick(void) { errno = 0; strtol(ticks++ % 2 ? \"99999999999\" : \"9\", 0, 10);"
        "ct_log(\"%d %d\", ticks, errno == ERANGE); }");
    ck_assert_str_eq(run_game("--ticks 2").out, "6 1\n7 0\n");
}

TEST_ROWS(the_texts_of_properties_last_while_there_is_ram, 2) {
    write_file("game/assets/t.sprite", "11\n");
    write_file("game/assets/a.map", "# = t 0\n@ = object npc who=Anna line=Hello\n\n#@\n");
    write_file("game/assets/b.map", "# = t 0\n@ = object npc who=Bo\n\n#@\n");
    write_game(heap_format(
        "#include <stdlib.h>\n#define TEXT(map, name) ct_property_text(map, CT_OF_OBJECT, 0, name, \"none\")\n"
        "static const char *first; static void *volatile taken;\n"
        "void cart_init(void) { first = TEXT(MAP_A, \"who\"); while (%d && (taken = malloc(1))) {} }\n"
        "void cart_tick(void) { ct_assert(first == TEXT(MAP_A, \"who\"));\n"
        "const char *line = TEXT(MAP_A, \"line\"), *other = TEXT(MAP_B, \"who\");\n"
        "ct_log(\"%%s %%s %%s %%s\", first, line, other, TEXT(MAP_B, \"line\")); }",
        row));
    Outcome run = run_game("--ticks 1");
    ck_assert_str_eq(run.out, row ? "Anna Bo Bo none\n" : "Anna Hello Bo none\n");
    ck_assert_int_eq(strstr(run.err, "no room to keep the text of a property") != NULL, row);
}

TEST(the_platformer_can_be_won) {
    const char *dir = source_path("carts/templates/platformer");
    shell_ok(
        "cp -r %s game; rm game/main.lua; echo 'void cart_draw(void) { if (game.is_won) ct_log(\"won\"), ct_quit(); }' >> game/main.c",
        dir);
    ck_assert_str_eq(
        run_game(heap_format("--input %s --ticks 3000", source_path("tests/kit/platformer.input")))
            .out,
        "won\n");
}
