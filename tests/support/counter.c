#include "tests/support/counter.h"

void pack_counter(const char *path, const char *title) {
    write_file("game/cart.ini", heap_format("[cart]\ntitle = %s\nid = counter\n", title));
    write_game("#include <cartty/save.h>\n"
               "CT_SAVED(A, (int, n)); CT_SAVED(B, (int, n)); static A a; static B b;\n"
               "static void tell(void) { ct_log(\"a=%d b=%d.\", a.n, b.n); }\n"
               "void cart_init(void) { ct_load_fields(A, &a); ct_load_fields(B, &b); tell(); }\n"
               "void cart_tick(void) {\n"
               "  if (ct_pressed(0, CT_A)) a.n++, ct_save_fields(A, &a), tell();\n"
               "  if (ct_pressed(0, CT_B)) b.n++, ct_save_fields(B, &b), tell();\n"
               "  ct_text(4, 4, CT_WHITE, ct_ticks() > 2 ? \"a=%d b=%d.\" : \"\", a.n, b.n); }");
    shell_ok("mkdir -p \"$(dirname '%s')\" && cartty pack game -o '%s'", path, path);
}

void counter_start(const char *options) {
    seat_start(heap_format("exec cartty run %s --backend term --mute > /dev/null", options));
}

const char *counter_play(const char *options, const char *keys) {
    Buffer moves = {0};
    for (int i = 0; keys[i]; i++) {
        buffer_format(&moves, "%d key %c\n", 3 * i + 3, keys[i]);
    }
    write_file("moves", heap_format("%s\n", buffer_string(&moves)));
    return shell_ok("cartty run %s --backend headless --input moves --ticks 30" KEEPING
                    " > log && tail -n 1 log | tr -d '\\n'",
                    options);
}
