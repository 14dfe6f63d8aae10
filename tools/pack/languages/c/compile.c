#include "tools/pack/languages/c/compile.h"

#include "kernel/base/hash.h"
#include "tools/os/new_file.h"
#include "tools/os/thread.h"
#include "tools/pack/files/output.h"
#include "tools/pack/files/shipped.h"
#include "tools/pack/files/source.h"
#include "tools/pack/languages/c/editor.h"
#include "tools/pack/languages/c/objects.h"
#include "tools/pack/languages/c/toolchain.h"

typedef struct {
    Packer *packer;
    const Config *config;
    const Assets *assets;
    const char *scratch;
    const char *sdk;
    Toolchain toolchain;
    CodeFiles code;
    Objects objects;
    Strings remaps; // "FILE;DRAFT", for each draft.
} Build;

// The compiler's work on one file.
typedef struct {
    Process process;
    Compilation compilation;
    const char *messages; // If the cache had its object.
} CompileJob;

static Process clang(const Build *build, const char *log_name) {
    Process process = {.dir = build->config->dir, .output = path_join(build->scratch, log_name)};
    PROCESS_ADD(&process, build->toolchain.clang,
                heap_format("--target=%s", build->toolchain.target));
    return process;
}

static bool start(const Build *build, Process *process) {
    Error err;
    return process_start(process, &err) ||
           report_error(config_where(build->config), "%s " TOOLCHAIN_REMEDY ".", err.message);
}

// Named after its source, since that is how the linker's messages will call it.
static const char *object_for(const Build *build, size_t index) {
    return heap_format("%s/%s.%zu.o", build->scratch, path_name(build->code.sources.items[index]),
                       index);
}

// Straight to the compiler proper, since the driver knows of no sanitizer for WebAssembly. The SDK
// has their handlers.
static void add_checks(Process *process, Checks checks) {
    static const char MISTAKES[] = "array-bounds,object-size,shift-exponent,vla-bound";
    PROCESS_ADD(process, "-Xclang", "-fsanitize=integer-divide-by-zero");
    if (checks == CHECKS_NONE) {
        PROCESS_ADD(process, "-Xclang", "-fsanitize-minimal-runtime");
        return;
    }
    PROCESS_ADD(process, "-Xclang", heap_format("-fsanitize=%s", MISTAKES),
                heap_format("-DCT_CHECKS_STOP=%d", checks == CHECKS_STOP));
    if (checks == CHECKS_REPORT) {
        PROCESS_ADD(process, "-Xclang", heap_format("-fsanitize-recover=%s", MISTAKES));
    }
}

static Process compiler_for(const Build *build, size_t index) {
    const char *source = build->code.sources.items[index];
    Process process = clang(build, heap_format("%zu.log", index));
    PROCESS_ADD(&process, "-std=gnu11", "-O2", "-mbulk-memory", "-msign-ext",
                "-mnontrapping-fptoint", "-Wall", "-Werror=implicit-function-declaration",
                "-Werror=return-type", "-Werror=date-time", "-Werror=incompatible-pointer-types",
                "-Wno-error=incompatible-pointer-types-discards-qualifiers",
                // These make mistakes fault, or wrap, rather than vanish.
                "-fno-delete-null-pointer-checks", "-fwrapv", "-fmacro-backtrace-limit=1", "-g",
                "-fdebug-compilation-dir=.", heap_format("-ffile-prefix-map=%s=sdk", build->sdk),
                "-iquote", build->scratch, "-iquote", ".", "-isystem",
                path_join(build->sdk, "include"));
    // A cart has one thread, and clang fails on thread-local variables, errno among them.
    PROCESS_ADD(&process, "-D_Thread_local=", "-D__thread=");
    add_checks(&process, build->packer->checks);
    if (build->packer->keeps_functions) {
        PROCESS_ADD(&process, "-fno-inline-functions");
    }
    EACH(folder, &build->code.folders) {
        PROCESS_ADD(&process, "-iquote", *folder);
    }
    // Some builds of clang would go on to search the machine's own headers, which no cart can use.
    PROCESS_ADD(&process, "-nostdlibinc", "-isystem", build->toolchain.headers);
    for (int i = 0; i < NAMED_COLOUR_COUNT; i++) {
        PROCESS_ADD(&process, heap_format("-DCT_%s=%d", NAMED_COLOURS[i].name,
                                          palette_named(&build->assets->palette, i)));
    }
    PROCESS_ADD(&process, "-c", "-x", "c",
                strchr("-@", source[0]) ? heap_format("./%s", source) : source);
    return process;
}

static CompileJob job_for(const Build *build, size_t index) {
    Process process = compiler_for(build, index);
    Buffer recipe = {0};
    EACH(arg, &process.args) {
        buffer_format(&recipe, "%s\n", *arg == build->scratch ? "" : *arg);
    }
    Compilation files = {buffer_string(&recipe), object_for(build, index),
                         heap_format("%s/%zu.d", build->scratch, index)};
    PROCESS_ADD(&process, "-o", files.object, "-MD", "-MT", "object", "-MF", files.inputs);
    EACH(remap, &build->remaps) {
        PROCESS_ADD(&process, "-Xclang", "-remap-file", "-Xclang", *remap);
    }
    return (CompileJob){process, files, NULL};
}

// Waits, and returns the messages.
static const char *finish(const Build *build, const Process *process, bool *ok) {
    *ok = program_wait(process->program);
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

static bool start_job(Build *build, size_t index, CompileJob *job) {
    *job = job_for(build, index);
    job->messages = objects_recall(&build->objects, job->compilation);
    if (!job->messages) {
        progress_compiling(build->packer, build->code.sources.items[index]);
    }
    return job->messages || start(build, &job->process);
}

// The compiler lists no inputs when one is missing, and --watch must know them all to see the
// mistake mended.
static void list_inputs(const CompileJob *job) {
    Process process = {.dir = job->process.dir, .output = job->process.output};
    for (const char **arg = job->process.args.items; strcmp(*arg, "-o") != 0; arg++) {
        PROCESS_ADD(&process, *arg);
    }
    PROCESS_ADD(&process, "-M", "-MG", "-MT", "object", "-MF", job->compilation.inputs);
    if (process_start(&process, &(Error){0})) {
        program_wait(process.program);
    }
}

// Passes its messages on, so a warning shows every time.
static bool finish_job(Build *build, CompileJob *job) {
    bool ok = true;
    if (!job->messages) {
        job->messages = finish(build, &job->process, &ok);
        if (!ok && file_is_absent(job->compilation.inputs)) {
            list_inputs(job);
        }
        objects_take(&build->objects, job->compilation, ok, job->messages);
    }
    output_text(build->packer, job->messages);
    return ok;
}

static bool compile_sources(Build *build) {
    int idle = clamp_int((int)core_count(), 1, 16);
    size_t count = build->code.sources.count;
    CompileJob *jobs = heap_take(count, sizeof *jobs);
    bool ok = true;
    for (size_t started = 0, finished = 0; finished < count;) {
        if (started < count && idle > 0) {
            if (!start_job(build, started, &jobs[started])) {
                return false;
            }
            idle -= !jobs[started++].messages;
        } else {
            CompileJob *job = &jobs[finished++];
            idle += !job->messages;
            ok &= finish_job(build, job);
        }
    }
    return ok || report_error(config_where(build->config),
                              "the code does not compile. Mend the errors above.");
}

// No -O here: clang would run wasm-opt if it found one, and carts would differ between machines.
static Process linker_for(const Build *build, const char *module) {
    uint32_t stack_bytes = (build->config->settings.stack_bytes + 15) / 16 * 16;
    Process process = clang(build, "link.log");
    PROCESS_ADD(&process, "-mexec-model=reactor", "-o", module, "-B", build->toolchain.libraries,
                "-L", build->toolchain.libraries, "-Wl,--stack-first,--fatal-warnings",
                "-Wl,--export-if-defined=cart_init,--export-if-defined=cart_tick",
                "-Wl,--export-if-defined=cart_draw",
                heap_format("-Wl,-z,stack-size=%u", C_GUARD_BYTES + stack_bytes));
    for (size_t i = 0; i < build->code.sources.count; i++) {
        PROCESS_ADD(&process, object_for(build, i));
    }
    PROCESS_ADD(&process, path_join(build->sdk, "libcartty.a"));
    return process;
}

// By trying things, since the linker's words change from one version to the next.
static const char *link_failure(const Build *build, const char *module) {
    if (!toolchain_has_linker(&build->toolchain, build->scratch)) {
        return "the linker, wasm-ld, is missing. " TOOLCHAIN_REMEDY ".";
    }
    Process unlimited = linker_for(build, module);
    return process_start(&unlimited, &(Error){0}) && program_wait(unlimited.program)
               ? "the stack and the static data do not fit in the cart's ram. Raise `ram` under [memory] in cart.ini."
               : "the code does not link. Mend the errors above.";
}

// A hash of all that the linker reads.
static uint64_t link_inputs(const Build *build) {
    const Settings *settings = &build->config->settings;
    uint64_t facts[] = {build->toolchain.stamp, settings->ram_bytes, settings->stack_bytes,
                        file_info(path_join(build->toolchain.libraries, "libc.a")).stamp,
                        file_info(path_join(build->sdk, "libcartty.a")).stamp};
    uint64_t hash = hash_bytes(facts, sizeof facts, 0);
    for (size_t i = 0; i < build->code.sources.count; i++) {
        Buffer object;
        if (!source_peek(object_for(build, i), &object)) {
            return 0;
        }
        hash = hash_bytes(object.data, object.size, hash);
        heap_free(object.data);
    }
    return hash;
}

static const char *link_objects(const Build *build, const char *cache) {
    const char *module = path_join(build->scratch, "game.wasm");
    uint32_t ram_bytes = build->config->settings.ram_bytes;
    CacheEntry entry =
        cache_entry(cache, path_absolute(build->config->dir), "module", link_inputs(build));
    Buffer linked;
    if (cache_recall(entry, &linked) && file_append(module, buffer_bytes(&linked), &(Error){0})) {
        return module;
    }
    Process process = linker_for(build, module);
    PROCESS_ADD(&process,
                heap_format("-Wl,--initial-memory=%u,--max-memory=%u", ram_bytes, ram_bytes));
    if (!start(build, &process)) {
        return NULL;
    }
    bool ok = false;
    output_text(build->packer, finish(build, &process, &ok));
    if (!ok) {
        report_error(config_where(build->config), "%s", link_failure(build, module));
    } else if (source_peek(module, &linked)) {
        cache_remember(entry, &linked);
    }
    return ok ? module : NULL;
}

static bool find_sources(Build *build) {
    if (!code_files_find(build->packer, &build->code, build->config)) {
        return false;
    }
    return build->code.sources.count > 0 ||
           report_error(
               config_where(build->config),
               "there is no code here. Add a main.lua, or a .c file with `void cart_tick(void)`, or name "
               "a module with `code = game.wasm` under [cart] in cart.ini.");
}

// The compiler reads files itself, so it is told where each draft is.
static bool write_drafts(Build *build, Error *err) {
    EACH(draft, &build->packer->drafts) {
        const char *copy = heap_format("%s/%zu.draft", build->scratch, build->remaps.count);
        if (!file_append(copy, draft->content, err)) {
            return false;
        }
        *LIST_ADD(&build->remaps) = heap_format("%s;%s", path_absolute(draft->path), copy);
    }
    return true;
}

const char *compile(Packer *packer, const Config *config, const Assets *assets, const char *scratch,
                    const char *cache) {
    Build build = {packer, config, assets, scratch, .sdk = shipped_folder(packer, "sdk")};
    Buffer header = assets_header(assets);
    Error err;
    if (!build.sdk || !find_sources(&build)) {
        return NULL;
    }
    editor_refresh(config->dir, build.sdk, assets);
    const char *header_path = path_join(scratch, "assets.h");
    if (!file_save(header_path, buffer_bytes(&header), &err) || !write_drafts(&build, &err)) {
        report_error(config_where(config), "%s", err.message);
        return NULL;
    }
    if (!toolchain_find(&build.toolchain, config_where(config), scratch, cache)) {
        return NULL;
    }
    build.objects =
        objects_open(packer, cache, config->dir, header_path, build.toolchain.stamp, &build.code);
    return compile_sources(&build) ? link_objects(&build, cache) : NULL;
}
