#include "tests/support/shell.h"

#include <stb_image.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/clock.h"
#include "tools/pack/files/source.h"

#define COMMAND(format)                                                           \
    ({                                                                            \
        static char text[16384];                                                  \
        va_list args;                                                             \
        va_start(args, format);                                                   \
        ck_assert(vsnprintf(text, sizeof text, format, args) < (int)sizeof text); \
        va_end(args);                                                             \
        text;                                                                     \
    })

static Outcome run(const char *command) {
    // NOLINTNEXTLINE(cert-env33-c): these tests are about what a user types into a shell.
    int status = system(heap_format("{ %s\n} </dev/null >.out 2>.err", command));
    Outcome outcome = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                       (const char *)read_file(".out").data, (const char *)read_file(".err").data};
    // A background process may still hold these open.
    unlink(".out");
    unlink(".err");
    assert_lacks(outcome.err, "Sanitizer");
    assert_lacks(outcome.err, "runtime error:");
    return outcome;
}

Outcome shell(const char *format, ...) {
    return run(COMMAND(format));
}

const char *shell_ok(const char *format, ...) {
    const char *command = COMMAND(format);
    Outcome outcome = run(command);
    ck_assert_msg(outcome.status == 0, "`%.500s` gave %d: %.1500s", command, outcome.status,
                  outcome.err);
    return outcome.out;
}

void shell_until(const char *format, ...) {
    const char *command = COMMAND(format);
    for (double end = seconds_now() + PATIENCE_SECONDS; run(command).status != 0; usleep(20000)) {
        ck_assert_msg(seconds_now() < end, "`%.500s` never succeeded", command);
    }
}

void write_bytes(const char *path, Bytes bytes) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        mkdir(heap_format("%.*s", (int)(slash - path), path), 0777);
    }
    FILE *file = fopen(path, "wb");
    ck_assert(file && fwrite(bytes.data, 1, bytes.size, file) == bytes.size && fclose(file) == 0);
}

void write_file(const char *path, const char *text) {
    write_bytes(path, bytes_of_string(text));
}

Bytes read_file(const char *path) {
    Buffer content;
    assert_quietly(source_peek(path, &content), "cannot read %s", path);
    return buffer_bytes(&content);
}

void write_game(const char *code) {
    write_file("game/prelude.h", "#include <cartty.h>\n#include \"assets.h\"\n");
    write_file("game/main.c", heap_format("#include \"prelude.h\"\n%s\n", code));
}

Outcome run_game(const char *options) {
    return shell("cartty run game --backend headless %s", options);
}

Bytes assemble(const char *wat) {
    write_file("module.wat", wat);
    shell_ok("wat2wasm --debug-names module.wat -o module.wasm");
    return read_file("module.wasm");
}

long long stat_of(const char *output, const char *name) {
    const char *key = heap_format("\n%s: ", name);
    const char *found = strstr(heap_format("\n%s", output), key);
    ck_assert_msg(found, "no %s in: %.500s", name, output);
    return strtoll(found + strlen(key), NULL, 10);
}

Image read_png(const char *path) {
    Image image = {0};
    uint8_t *bytes = stbi_load(path, &image.width, &image.height, NULL, 3);
    ck_assert_msg(bytes, "%s: %s", path, stbi_failure_reason());
    image.rgb = heap_take((size_t)image.width * image.height, sizeof *image.rgb);
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        image.rgb[i] = (uint32_t)(bytes[3 * i] << 16 | bytes[3 * i + 1] << 8 | bytes[3 * i + 2]);
    }
    stbi_image_free(bytes);
    return image;
}
