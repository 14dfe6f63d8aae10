// Prints the host calls and their constants as the SDK's <cartty/host.h>. The reference page is
// made from that header in turn, by api/make.sh.
#include <stdio.h>
#include <string.h>

#include "kernel/host/host.h"

typedef struct {
    const char *group; // When set, the rest is not.
    const char *name;
    const char *result;
    const char *params; // Each with ", " in front.
    int cost;
    const char *extra_cost;
    const char *help;
} Call;

static const Call CALLS[] = {
#define GROUP(title) {.group = (title)},
#define INT(name) ", int " #name
#define FLOAT(name) ", float " #name
#define WORD(type, name) ", " #type " " #name
#define VOID "void"
#define RETURNS(type) #type
#define CALL(name, result, params, cost, extra, help) \
    {NULL, #name, result, "" params, cost, extra, help},
#include "kernel/host/calls.def"
};

static const struct {
    const char *name;
    unsigned rgb;
} COLOURS[] = {
#define COLOUR(name, rgb) {#name, rgb},
#include "kernel/host/colours.def"
};

static void print_declaration(const Call *call) {
    printf("%s%sct_%s(", call->result, strchr(call->result, '*') ? "" : " ", call->name);
    for (const char *c = *call->params ? call->params + 2 : "void"; *c; c++) {
        if (*c != ' ' || c[-1] != '*') {
            putchar(*c);
        }
    }
    putchar(')');
}

static void print_constants(void) {
    puts(
        "\n// ---- Constants\n\n"
        "// The named colours. With a palette file, cartty pack defines each as the nearest entry.");
    for (size_t i = 0; i < COUNT_OF(COLOURS); i++) {
        printf("#ifndef CT_%s\n#define CT_%s %zu // #%06x\n#endif\n", COLOURS[i].name,
               COLOURS[i].name, i, COLOURS[i].rgb);
    }
#define ENUM(type, help) printf("\n// %s\ntypedef enum {\n", help);
#define VALUE(name, value, help) \
    printf("    %s = %d,%s%s\n", #name, value, *(help) ? " // " : "", help);
#define END_ENUM(type) puts("} " #type ";");
#include "kernel/cart/constants.def"
}

// A call with no help of its own shares that of the one before.
static void print_calls(void) {
    for (const Call *call = CALLS; call < CALLS + COUNT_OF(CALLS); call++) {
        if (call->group) {
            printf("\n// ---- %s\n", call->group);
            continue;
        }
        if (*call->help) {
            printf("\n// %s\n", call->help);
        }
        print_declaration(call);
        printf(" CT_HOST_(%s); // Costs %d%s%s.\n", call->name, call->cost,
               *call->extra_cost ? " + " : "", call->extra_cost);
    }
}

int main(void) {
    puts(
        "// The console's own calls and constants, made from its tables. Include <cartty.h> instead.\n"
        "#pragma once\n\n#ifdef __wasm__\n"
        "#define CT_HOST_(name) __attribute__((import_module(\"" HOST_MODULE
        "\"), import_name(#name)))\n"
        "#else\n#define CT_HOST_(name)\n#endif");
    print_constants();
    print_calls();
    return fflush(stdout) != 0;
}
