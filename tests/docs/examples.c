// Every block of C or Lua in the manual is a whole cart, but for the tutorials', which tutorial.c
// follows.
#include "tests/docs/page.h"

enum { SHARES = 6 }; // So that no one test runs for long.

// Every button, in turn and then together, and the mouse.
static const char MOVES[] = "5 key z\n10 key x\n15 key enter\n20 press right\n22 press down\n"
                            "24 press a\n30 mouse 40 40\n31 press mouse_left\n";

static bool is_tutorial(const char *path) {
    return !strncmp(path, "docs/tutorial", strlen("docs/tutorial"));
}

static void write_assets(const ManualPage *page) {
    EACH(block, &page->blocks) {
        if (block->file && !strncmp(block->file, "assets/", 7)) {
            write_file(heap_format("game/%s", block->file), block->text);
        }
    }
}

static void assert_plays(const ManualPage *page, const Block *block) {
    shell_ok("rm -rf game");
    write_file(heap_format("game/main.%s", block->language), block->text);
    if (strstr(block->text, "\"assets.h\"") || block_is(block, "lua")) {
        write_assets(page);
    }
    Outcome run = run_game("--ticks 90 --input moves --shot shot.png");
    ck_assert_msg(run.status == 0 && !*run.err, "%s:%d: %.1500s", page->path, block->line, run.err);
}

TEST_ROWS(every_cart_in_the_manual_plays_without_a_warning, SHARES) {
    Strings paths = page_paths();
    int count = 0;
    write_file("moves", MOVES);
    EACH(path, &paths) {
        ManualPage page = page_read(*path);
        EACH(block, &page.blocks) {
            if ((block_is(block, "c") || block_is(block, "lua")) && !is_tutorial(*path) &&
                count++ % SHARES == row) {
                assert_plays(&page, block);
            }
        }
    }
    ck_assert_int_ge(count, 30);
}

static bool looks_like_c(const char *text) {
    return strstr(text, "#include") || strstr(text, ");\n") || strstr(text, ") {\n");
}

TEST(no_c_hides_from_that_under_another_label_or_none) {
    Strings paths = page_paths();
    EACH(path, &paths) {
        ManualPage page = page_read(*path);
        EACH(block, &page.blocks) {
            assert_quietly(
                block_is(block, "c") || (is_tutorial(*path) && block_is(block, "diff")) ||
                    !looks_like_c(block->text),
                "%s:%d: label this block c, and make it a whole cart", *path, block->line);
        }
        ck_assert_msg(!strstr(page.prose, "\n\n    "), "%s has an indented block", *path);
    }
}
