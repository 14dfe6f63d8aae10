#include <assert.h>
#include <cartty.h>

// The backtrace gives the place.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
void __assert_fail(const char *condition, const char *file, int line, const char *function) {
    (void)file, (void)line, (void)function;
    ct_panic("assertion failed: %s", condition);
}
