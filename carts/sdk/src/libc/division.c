#include <cartty.h>

// The packer has the compiler call this, since it would otherwise assume that no divisor is zero.
_Noreturn void division_by_zero(void) __asm__("__ubsan_handle_divrem_overflow_minimal_abort");

void division_by_zero(void) {
    static const char CAUSE[] = "division by zero.";
    ct_fail(CAUSE, sizeof CAUSE - 1);
    __builtin_trap();
}
