// Follows each tutorial as a reader would.
//
// A block after a line that names a file is that file, or as a diff a change to it. A block of sh
// is typed, and one of text after that is what it printed. Any other block fails the test.
#include <unistd.h>

#include "tests/docs/page.h"
#include "tests/support/seat.h"

#define HOLD_RIGHT "\033[1;1:1C"
#define FREE_RIGHT "\033[1;1:3C"

static const char *const PAGES[] = {"docs/tutorial.md", "docs/tutorial-c.md"};

static const char *printed;
static const char *watch_command;

static void replace_once(const char *file, const char *old, const char *new) {
    const char *text = (const char *)read_file(file).data;
    const char *found = strstr(text, old);
    assert_quietly(found && !strstr(found + 1, old), "%s does not have this once:\n%s", file, old);
    write_file(file, heap_format("%.*s%s%s", (int)(found - text), text, new, found + strlen(old)));
}

// Lines of @@ divide the hunks.
static void apply_diff(const Block *block) {
    Strings lines = lines_of(heap_format("%s@@", block->text));
    Buffer old = {0};
    Buffer new = {0};
    EACH(line, &lines) {
        char mark = **line;
        assert_quietly(mark && strchr(" +-@", mark), "line %d: a line has no mark", block->line);
        if (mark == ' ' || mark == '-') {
            buffer_format(&old, "%s\n", *line + 1);
        }
        if (mark == ' ' || mark == '+') {
            buffer_format(&new, "%s\n", *line + 1);
        }
        if (mark == '@') {
            replace_once(block->file, buffer_string(&old), buffer_string(&new));
            old = new = (Buffer){0};
        }
    }
}

// The command that stays running is kept for the test that plays.
static void type_commands(const Block *block) {
    Strings lines = lines_of(block->text);
    EACH(line, &lines) {
        if (!strncmp(*line, "cd ", 3)) {
            ck_assert_int_eq(chdir(*line + 3), 0);
        } else if (strstr(*line, "--watch")) {
            watch_command = heap_format("exec %s", *line);
        } else {
            printed = shell_ok("TMPDIR=$HOME; export TMPDIR; %s", *line);
        }
    }
}

static void follow_block(const Block *block) {
    if (block->file && block_is(block, "diff")) {
        apply_diff(block);
    } else if (block->file) {
        write_file(block->file, block->text);
    } else if (block_is(block, "sh")) {
        type_commands(block);
    } else {
        ck_assert_msg(block_is(block, "text"), "line %d: the block names no file", block->line);
        ck_assert_str_eq(printed, block->text);
    }
}

static void follow_step(const ManualPage *page, const char *title, bool packs_each) {
    EACH(block, &page->blocks) {
        if (!strcmp(block->section, title)) {
            follow_block(block);
            // The reader saves one file at a time, with the game running.
            if (packs_each && block->file && (block_is(block, "c") || block_is(block, "diff"))) {
                Outcome pack = shell("cartty pack . -o ../step.cart");
                ck_assert_msg(pack.status == 0, "after line %d: %.1500s", block->line, pack.err);
            }
        }
    }
}

static void assert_step_plays(const char *title) {
    write_file("../moves", "5 key z\n10 press right\n");
    Outcome run = shell("cartty run . --backend headless --ticks 200 --input ../moves");
    ck_assert_msg(run.status == 0 && !*run.err, "after '%s': %.1500s", title, run.err);
}

static void assert_best_score_is_kept(void) {
    const char *play = "./reef --backend headless --data saves --ticks 1900 --input";
    write_file("idle.input", "10 key z\n");
    ck_assert_str_eq(shell_ok("%s idle.input --wav idle.wav", play), "Score 0, best 0\n");
    ck_assert_str_eq(shell_ok("%s dive.input --wav dive.wav", play), "Score 3, best 3\n");
    ck_assert_str_eq(shell_ok("%s idle.input", play), "Score 0, best 3\n");
    shell_ok("! cmp -s idle.wav dive.wav"); // The pearls were heard.
}

TEST_ROWS(every_step_builds_and_the_exported_game_keeps_its_best_score, COUNT_OF(PAGES)) {
    ManualPage page = page_read(PAGES[row]);
    ck_assert_str_ne(page.blocks.items[0].section, "");
    EACH(title, &page.sections) {
        follow_step(&page, *title, true);
        assert_step_plays(*title);
    }
    assert_best_score_is_kept();
    ck_assert_int_eq(read_png("end.png").width, 160);
    assert_contains(shell_ok("grep -a '<title>' reef.html"), "<title>Reef</title>");
}

TEST_ROWS(tuning_shows_in_the_running_game_which_keeps_its_score, COUNT_OF(PAGES)) {
    ManualPage page = page_read(PAGES[row]);
    const char **title = page.sections.items;
    for (; !strstr(*title, "while it runs"); title++) {
        follow_step(&page, *title, false);
    }
    seat_start(watch_command);
    seat_await("Score 0");
    seat_type(HOLD_RIGHT, "Score 3");
    seat_type(FREE_RIGHT, "Score 3");
    follow_step(&page, *title, false);
    seat_await("Pearls 3");
    seat_end();
}
