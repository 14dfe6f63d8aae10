// tests/support/engines/modules.h: random modules from binaryen.
#ifndef TESTS_SUPPORT_ENGINES_MODULES_H
#define TESTS_SUPPORT_ENGINES_MODULES_H

// As 0.wasm, 1.wasm and so on, from the test's random numbers.
void write_binaryen_modules(int count);

#endif
