// The core's promise to need nothing from outside.
#include "tests/support/shell.h"

static const char FOREIGN[] =
    "grep -vxE 'mem(cpy|move|set|cmp)|__popcount[sd]i2|__stack_chk_(fail|guard)|_GLOBAL_OFFSET_TABLE_'";

TEST(at_o2_the_core_needs_only_the_four_mem_functions) {
    const char *plain = plain_build();
    const char *needed = shell_ok("nm -u %s/core.o | awk '{ print $2 }'", plain);
    assert_contains(needed, "memset");
    write_file("needed", needed);
    ck_assert_str_eq(shell("%s needed", FOREIGN).out, "");
    assert_contains(shell_ok("nm %s/core.o", plain), "T mixer_render");
}
