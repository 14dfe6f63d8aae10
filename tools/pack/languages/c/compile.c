#include "tools/pack/languages/c/compile.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tools/pack/languages/c/editor.h"
#include "tools/pack/languages/c/objects.h"
#include "tools/pack/languages/c/process.h"
#include "tools/pack/files/progress.h"
#include "tools/pack/files/shipped.h"
#include "tools/os/new_file.h"

#define TOOLCHAIN "clang lld wasi-libc libclang-rt-dev-wasm32"

#define DEBIAN_LIBC_HEADERS "/usr/include/wasm32-wasi"

typedef struct {
    const Config *config;
    const Assets *assets;
    const char *scratch;
    const char *sdk;
    Modules code;
    Objects objects;
} Build;

// The compiler's work on one file.
typedef struct {
    Process process;
    Compilation compilation;
    const char *messages; // If the cache had its object.
} Job;

static bool keeps_functions;

void compile_without_inlining(void) {
    keeps_functions = true;
}

static const char *clang_program(void) {
    const char *program = getenv("CARTTY_CLANG");
    return program && *program ? program : "clang";
}

static Process clang(const Build *build, const char *log_name) {
    Process process = {.dir = build->config->dir, .output = path_join(build->scratch, log_name)};
    PROCESS_ADD(&process, clang_program(), "--target=wasm32-wasi");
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
                strchr("-@", source[0]) ? heap_format("./%s", source) : source);
    return process;
}

static Job job_for(const Build *build, size_t index) {
    Process process = compiler_for(build, index);
    Buffer recipe = {0};
    EACH(arg, &process.args) {
        buffer_format(&recipe, "%s\n", *arg == build->scratch ? "" : *arg);
    }
    Compilation files = {buffer_string(&recipe), object_for(build, index),
                         heap_format("%s/%zu.d", build->scratch, index)};
    PROCESS_ADD(&process, "-o", files.object, "-MD", "-MT", "object", "-MF", files.inputs);
    return (Job){process, files, NULL};
}

// Waits, and returns the messages.
static const char *finish(const Build *build, const Process *process, bool *ok) {
    *ok = process_wait(process);
    Buffer output;
    Buffer messages = {0};
    source_peek(process->output, &output);
    const char *folder = heap_format("%s/", build->scratch); // Which will be gone.
    const char *rest = buffer_string(&output);
    for (const char *found = NULL; (found = strstr(rest, folder)); rest = found + strlen(folder)) {
        buffer_add(&messages, rest, (size_t)(found - rest));
    }
    buffer_format(&messages, "%s", rest);
    return buffer_string(&messages);
}

static bool start_job(Build *build, size_t index, Job *job) {
    *job = job_for(build, index);
    job->messages = objects_recall(&build->objects, job->compilation);
    if (!job->messages) {
        progress_compiling(build->code.sources.items[index]);
    }
    return job->messages || start(build, &job->process);
}

// Passes its messages on, so a warning shows every time.
static bool finish_job(Build *build, Job *job) {
    bool ok = true;
    if (!job->messages) {
        job->messages = finish(build, &job->process, &ok);
        objects_take(&build->objects, job->compilation, ok, job->messages);
    }
    fputs(job->messages, stderr);
    return ok;
}

static bool compile_sources(Build *build) {
    int idle = clamp_int((int)sysconf(_SC_NPROCESSORS_ONLN), 1, 16);
    size_t count = build->code.sources.count;
    Job *jobs = heap_take(count, sizeof *jobs);
    bool ok = true;
    bool lacks_libc = false;
    for (size_t started = 0, finished = 0; finished < count;) {
        if (started < count && idle > 0) {
            if (!start_job(build, started, &jobs[started])) {
                return false;
            }
            idle -= !jobs[started++].messages;
        } else {
            Job *job = &jobs[finished++];
            idle += !job->messages;
            ok &= finish_job(build, job);
            lacks_libc |= strstr(job->messages, "'bits/libc-header-start.h' file not found") ||
                          strstr(job->messages, "'stdio.h' file not found");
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
        fputs(messages, stderr);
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

const char *compile(const Config *config, const Assets *assets, const char *scratch,
                    const char *cache) {
    Build build = {config, assets, scratch, .sdk = shipped_folder("sdk")};
    Buffer header = assets_header(assets);
    Error err;
    if (!build.sdk || !find_sources(&build)) {
        return NULL;
    }
    editor_refresh(config->dir, build.sdk, assets);
    const char *header_path = path_join(scratch, "assets.h");
    if (!file_save(header_path, buffer_bytes(&header), &err)) {
        report_error((Where){config->dir, 0}, "%s", err.message);
        return NULL;
    }
    build.objects = objects_open(cache, config->dir, header_path, clang_program(), &build.code);
    bool ok = compile_sources(&build);
    source_observe(NULL); // All that is read from here on was made here.
    return ok ? link_objects(&build) : NULL;
}
