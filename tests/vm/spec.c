// The official WebAssembly 2.0 tests. tests/full runs them on the other engines.
#include "tests/support/engines/spec.h"

#include "kernel/vm/interpret/interpreter.h"
#include "kernel/vm/native/native.h"
#include "tests/support/test.h"

TEST(both_engines_pass_the_official_suite) {
    const char *folder = data_path("wasm-spec");
    if (folder) {
        Bytes script = spec_script(folder);
        ck_assert(spec_run(script, &INTERPRETER));
        ck_assert(!HAS_NATIVE_ENGINE || spec_run(script, &NATIVE));
    }
}
