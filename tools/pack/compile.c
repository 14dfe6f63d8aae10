#include "tools/pack/compile.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tools/pack/editor.h"
#include "tools/pack/modules.h"
#include "tools/pack/process.h"
#include "tools/pack/shipped.h"
#include "tools/player/files.h"

#define TOOLCHAIN "clang lld wasi-libc libclang-rt-dev-wasm32"

#define DEBIAN_LIBC_HEADERS "/usr/include/wasm32-wasi"

typedef struct {
    const Config *config;
    const Assets *assets;
    const char *scratch;
    const char *sdk;
    Modules code;
} Build;

static bool keeps_functions;

void compile_without_inlining(void) {
    keeps_functions = true;
}

static Process clang(const Build *build, const char *log_name) {
    const char *program = getenv("CARTTY_CLANG");
    Process process = {.dir = build->config->dir, .output = path_join(build->scratch, log_name)};
    PROCESS_ADD(&process, program && *program ? program : "clang", "--target=wasm32-wasi");
    return process;
}

static bool start(const Build *build, Process *process) {
    int failure = process_start(process);
    return !failure || report_error((Where){build->config->dir, 0},
                                    "cannot run %s: %s. Install the packages " TOOLCHAIN ".",
                                    process->args.items[0], strerror(failure));
}

// Named after its source, since that is how the linker's messages will call it.
static const char *object_for(const Build *build, size_t index) {
    return heap_format("%s/%s.%zu.o", build->scratch, path_name(build->code.sources.items[index]),
                       index);
}

static Process compiler_for(const Build *build, size_t index) {
    const char *source = build->code.sources.items[index];
    Process process = clang(build, heap_format("%zu.log", index));
    PROCESS_ADD(&process, "-std=gnu11", "-O2", "-mbulk-memory", "-msign-ext",
                "-mnontrapping-fptoint", "-Wall", "-Werror=implicit-function-declaration",
                "-Werror=return-type", "-Werror=date-time", "-Werror=incompatible-pointer-types",
                "-Wno-error=incompatible-pointer-types-discards-qualifiers",
                // These make mistakes fault, or wrap, rather than vanish.
                "-fno-delete-null-pointer-checks", "-fwrapv", "-Xclang",
                "-fsanitize=integer-divide-by-zero", "-Xclang", "-fsanitize-minimal-runtime", "-g",
                "-fdebug-compilation-dir=.", heap_format("-ffile-prefix-map=%s=sdk", build->sdk),
                "-iquote", build->scratch, "-iquote", ".", "-isystem",
                path_join(build->sdk, "include"));
    // A cart has one thread, and clang fails on thread-local variables, errno among them.
    PROCESS_ADD(&process, "-D_Thread_local=", "-D__thread=");
    if (keeps_functions) {
        PROCESS_ADD(&process, "-fno-inline-functions");
    }
    EACH(folder, &build->code.folders) {
        PROCESS_ADD(&process, "-iquote", *folder);
    }
    // Debian's clang would go on to search the machine's own headers, which no cart can use.
    if (access(DEBIAN_LIBC_HEADERS, F_OK) == 0 && !strncmp(process.args.items[0], "clang", 5)) {
        PROCESS_ADD(&process, "-nostdlibinc", "-isystem", DEBIAN_LIBC_HEADERS);
    }
    for (int i = 0; i < NAMED_COLOUR_COUNT; i++) {
        PROCESS_ADD(&process, heap_format("-DCT_%s=%d", NAMED_COLOURS[i].name,
                                          palette_named(&build->assets->palette, i)));
    }
    PROCESS_ADD(&process, "-c", "-x", "c",
                strchr("-@", source[0]) ? heap_format("./%s", source) : source, "-o",
                object_for(build, index));
    return process;
}

// Waits, passes the messages on, and returns them.
static const char *finish(const Build *build, const Process *process, bool *ok) {
    *ok &= process_wait(process);
    Buffer messages = {0};
    source_read(process->output, &messages);
    const char *folder = heap_format("%s/", build->scratch); // Which will be gone.
    const char *rest = buffer_string(&messages);
    for (const char *found = NULL; (found = strstr(rest, folder)); rest = found + strlen(folder)) {
        fwrite(rest, 1, (size_t)(found - rest), stderr);
    }
    fputs(rest, stderr);
    return buffer_string(&messages);
}

static bool compile_sources(const Build *build) {
    size_t at_once = (size_t)clamp_int((int)sysconf(_SC_NPROCESSORS_ONLN), 1, 16);
    size_t count = build->code.sources.count;
    Process *jobs = heap_take(count, sizeof *jobs);
    bool ok = true;
    bool lacks_libc = false;
    for (size_t started = 0, finished = 0; finished < count;) {
        if (started < count && started - finished < at_once) {
            jobs[started] = compiler_for(build, started);
            if (!start(build, &jobs[started])) {
                return false;
            }
            started++;
        } else {
            const char *messages = finish(build, &jobs[finished++], &ok);
            lacks_libc |= strstr(messages, "'bits/libc-header-start.h' file not found") ||
                          strstr(messages, "'stdio.h' file not found");
        }
    }
    return ok || report_error((Where){build->config->dir, 0}, "the code does not compile. %s",
                              lacks_libc ? "Install the packages " TOOLCHAIN "."
                                         : "Mend the errors above.");
}

static void explain_link_failure(const Build *build, const char *messages) {
    Where where = {build->config->dir, 0};
    if (strstr(messages, "memory too small")) {
        report_error(where,
                     "the stack and the static data do not fit in the cart's ram. Raise `ram` "
                     "under [memory] in cart.ini.");
    } else if (strstr(messages, "Executable \"") || strstr(messages, "cannot open") ||
               strstr(messages, "unable to find library")) {
        report_error(
            where, "the linker or its libraries are missing. Install the packages " TOOLCHAIN ".");
    } else {
        report_error(where, "the code does not link. Mend the errors above.");
    }
}

// No -O here: clang would run wasm-opt if it found one, and carts would differ between machines.
static const char *link_objects(const Build *build) {
    const Settings *settings = &build->config->settings;
    const char *module = path_join(build->scratch, "game.wasm");
    Process process = clang(build, "link.log");
    PROCESS_ADD(
        &process, "-mexec-model=reactor", "-o", module, "-Wl,--stack-first,--fatal-warnings",
        "-Wl,--export-if-defined=cart_init,--export-if-defined=cart_tick",
        "-Wl,--export-if-defined=cart_draw",
        heap_format("-Wl,-z,stack-size=%u", C_GUARD_BYTES + (settings->stack_bytes + 15) / 16 * 16),
        heap_format("-Wl,--initial-memory=%u,--max-memory=%u", settings->ram_bytes,
                    settings->ram_bytes));
    for (size_t i = 0; i < build->code.sources.count; i++) {
        PROCESS_ADD(&process, object_for(build, i));
    }
    PROCESS_ADD(&process, path_join(build->sdk, "libcartty.a"));
    bool ok = start(build, &process);
    if (ok) {
        const char *messages = finish(build, &process, &ok);
        if (!ok) {
            explain_link_failure(build, messages);
        }
    }
    return ok ? module : NULL;
}

static bool find_sources(Build *build) {
    if (!modules_find(&build->code, build->config)) {
        return false;
    }
    return build->code.sources.count > 0 ||
           report_error((Where){build->config->dir, 0},
                        "there is no code here. Add a .c file with `void cart_tick(void)`, or name "
                        "a module with `code = game.wasm` under [cart] in cart.ini.");
}

const char *compile(const Config *config, const Assets *assets, const char *scratch) {
    Build build = {config, assets, scratch, shipped_folder("sdk"), {{0}, {0}}};
    Buffer header = assets_header(assets);
    Error err;
    if (!build.sdk || !find_sources(&build)) {
        return NULL;
    }
    source_observe(NULL); // All that is read from here on was made here.
    editor_refresh(config->dir, build.sdk, assets);
    if (!file_save(path_join(scratch, "assets.h"), buffer_bytes(&header), &err)) {
        report_error((Where){config->dir, 0}, "%s", err.message);
        return NULL;
    }
    return compile_sources(&build) ? link_objects(&build) : NULL;
}
