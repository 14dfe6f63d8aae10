#include "tools/pack/languages/c/toolchain.h"

#include "tools/os/environment.h"
#include "tools/pack/files/cache.h"
#include "tools/pack/files/source.h"

#define OLD_TARGET "wasm32-wasi"
#define NEW_TARGET "wasm32-wasip1"

typedef struct {
    const char *clang;
    const char *sysroot; // May be NULL.
    const char *scratch;
    Error err; // Set if clang cannot be run.
} Inquiry;

typedef struct {
    const char *path; // Empty unless it is absolute: for a file that it lacks, clang gives a name.
    bool has_warning; // Known by the option that it names, whatever its words are.
} Answer;

static Answer ask(Inquiry *inquiry, const char *target, const char *question) {
    Process process = {.dir = inquiry->scratch, .output = path_join(inquiry->scratch, "answer")};
    PROCESS_ADD(&process, inquiry->clang, heap_format("--target=%s", target), question);
    if (inquiry->sysroot) {
        PROCESS_ADD(&process, heap_format("--sysroot=%s", inquiry->sysroot));
    }
    Buffer output = {0};
    if (process_start(&process, &inquiry->err)) {
        program_wait(process.program);
        source_peek(process.output, &output);
    }
    Answer answer = {"", false};
    for (Bytes rest = buffer_bytes(&output); rest.size;) {
        Bytes taken = line_take(&rest);
        const char *line = heap_format("%.*s", WORD_ARGS(taken));
        answer.path = *line == '/' ? line : answer.path;
        answer.has_warning |= strstr(line, "[-W") != NULL;
    }
    return answer;
}

static bool is_there(const char *path) {
    return file_info(path).kind != FILE_NONE;
}

// From SYSROOT/lib/NAME/FILE. Old sysroots have their headers in SYSROOT/include itself.
static void place_library(Toolchain *toolchain, const char *file) {
    toolchain->libraries = path_real(heap_format("%.*s", (int)(path_name(file) - file), file));
    const char *include = path_real(path_join(toolchain->libraries, "../../include"));
    const char *own = path_join(include, path_name(toolchain->libraries));
    toolchain->headers = is_there(own) ? own : include;
}

// The old name is kept wherever clang takes it quietly, since its runtime may lie under no other.
static bool inquire(Toolchain *toolchain, Inquiry *inquiry, Where game) {
    static const char START_FILE[] = "-print-file-name=crt1-reactor.o";
    Answer old = ask(inquiry, OLD_TARGET, START_FILE);
    if (inquiry->err.code) {
        return report_error(game, "%s " TOOLCHAIN_REMEDY ". " TOOLCHAIN_OR_LUA,
                            inquiry->err.message);
    }
    toolchain->target = old.has_warning ? NEW_TARGET : OLD_TARGET;
    const char *start =
        old.has_warning || !*old.path ? ask(inquiry, NEW_TARGET, START_FILE).path : "";
    if (!*start && !*old.path) {
        return report_error(
            game,
            "%s finds no C library for WebAssembly%s. " TOOLCHAIN_REMEDY
            ", or set CARTTY_SYSROOT to a folder such as wasi-sdk's share/wasi-sysroot. " TOOLCHAIN_OR_LUA,
            inquiry->clang, inquiry->sysroot ? heap_format(" in %s", inquiry->sysroot) : "");
    }
    place_library(toolchain, *start ? start : old.path);
    const char *runtime = ask(inquiry, toolchain->target, "-print-libgcc-file-name").path;
    return is_there(runtime) || report_error(game,
                                             "%s has no runtime for WebAssembly. " TOOLCHAIN_REMEDY
                                             ", or copy wasi-sdk's libclang_rt.builtins to %s.",
                                             inquiry->clang, runtime);
}

// An entry is three strings, each with its zero.
static bool recall(Toolchain *toolchain, CacheEntry entry) {
    Buffer kept;
    if (!cache_recall(entry, &kept)) {
        return false;
    }
    toolchain->target = (const char *)kept.data;
    toolchain->libraries = toolchain->target + strlen(toolchain->target) + 1;
    toolchain->headers = toolchain->libraries + strlen(toolchain->libraries) + 1;
    return is_there(toolchain->libraries) && is_there(toolchain->headers);
}

static const char *clang_name(void) {
    const char *clang = environment_get("CARTTY_CLANG");
    return !clang ? "clang" : strchr(clang, '/') ? path_absolute(clang) : clang;
}

bool toolchain_has_clang(void) {
    Path file;
    return program_find(clang_name(), &file);
}

bool toolchain_find(Toolchain *toolchain, Where game, const char *scratch, const char *cache) {
    const char *clang = clang_name();
    const char *sysroot = environment_get("CARTTY_SYSROOT");
    Inquiry inquiry = {clang, sysroot ? path_absolute(sysroot) : NULL, .scratch = scratch};
    Path file;
    *toolchain = (Toolchain){.clang = clang,
                             .stamp = program_find(clang, &file) ? file_info(file.text).stamp : 0};
    CacheEntry entry =
        cache_entry(cache, heap_format("%s\n%s", clang, sysroot ? inquiry.sysroot : ""),
                    "toolchain", toolchain->stamp);
    if (recall(toolchain, entry)) {
        return true;
    }
    if (!inquire(toolchain, &inquiry, game)) {
        return false;
    }
    Buffer kept = {0};
    buffer_format(&kept, "%s%c%s%c%s%c", toolchain->target, 0, toolchain->libraries, 0,
                  toolchain->headers, 0);
    cache_remember(entry, &kept);
    return true;
}

bool toolchain_has_linker(const Toolchain *toolchain, const char *scratch) {
    Inquiry inquiry = {toolchain->clang, .scratch = scratch};
    return is_there(ask(&inquiry, toolchain->target, "-print-prog-name=wasm-ld").path);
}
