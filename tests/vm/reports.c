// A cart's line table was written by the packer of its day, and must still be read rightly.
#include "kernel/console/fault.h"
#include "tests/support/block.h"
#include "tests/support/travel.h"
#include "tools/os/file.h"

// A budget that runs out while the cart starts, and the calls that its own release reported.
static const struct {
    uint32_t instructions;
    const char *calls;
} REPORTS[] = {
    {3, "cart.ini.\n  at init_bins (dlmalloc/src/malloc.c:3921)\n"
        "  at try_init_allocator (dlmalloc/src/malloc.c:5243)\n"
        "  at dlmalloc (dlmalloc/src/malloc.c:4599)\n  at malloc (dlmalloc/src/dlmalloc.c:68)\n"},
    {150, "cart.ini.\n  at vsnprintf\n  at ct_log\n  at cart_init (digger.c:17)\n"},
};

TEST_ROWS(a_kept_cart_reports_its_files_and_lines, COUNT_OF(REPORTS)) {
    static Console console;
    Bytes image;
    Cart cart;
    Error err;
    ck_assert(file_load(DIGGER, block_arena(), &image, &err) && cart_open(&cart, image, &err));
    cart.settings.instructions = REPORTS[row].instructions;
    ck_assert(console_load(&console, &cart, (ConsoleHost){0}, block_arena(), &err));
    ck_assert(!console_start(&console, 1));

    char buffer[FAULT_REPORT_BYTES];
    Text report = TEXT_OVER(buffer);
    fault_report(&console, &report);
    assert_contains(buffer, REPORTS[row].calls);
}
