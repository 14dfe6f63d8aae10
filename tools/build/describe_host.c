// Prints the host calls and their constants as the SDK's header, or as the reference page.
// Usage: describe_host header|page
#include <stdbool.h>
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
    printf("%s ct_%s(", call->result, call->name);
    for (const char *c = *call->params ? call->params + 2 : "void"; *c; c++) {
        if (*c != ' ' || c[-1] != '*') {
            putchar(*c);
        }
    }
    putchar(')');
}

static void print_comment(const char *before, const char *help) {
    printf("%s%s\n", *help ? before : "", help);
}

static void print_header(void) {
    puts(
        "// The console's own calls and constants, made from its tables. Include <cartty.h> instead.\n"
        "#pragma once\n\n// With a palette file, cartty pack defines each as the nearest entry.");
    for (size_t i = 0; i < COUNT_OF(COLOURS); i++) {
        printf("#ifndef CT_%s\n#define CT_%s %zu\n#endif\n", COLOURS[i].name, COLOURS[i].name, i);
    }
#define ENUM(type, help) printf("\n// %s\ntypedef enum {\n", help);
#define VALUE(name, value, help) printf("    %s = %d,", #name, value), print_comment(" // ", help);
#define END_ENUM(type) puts("} " #type ";");
#include "kernel/host/constants.def"
    puts("\n#ifdef __wasm__\n"
         "#define CT_HOST(name) __attribute__((import_module(\"" HOST_MODULE
         "\"), import_name(#name)))\n"
         "#else\n#define CT_HOST(name)\n#endif");
    for (const Call *call = CALLS; call < CALLS + COUNT_OF(CALLS); call++) {
        if (call->group) {
            printf("\n// ---- %s\n", call->group);
            continue;
        }
        print_comment("\n// ", call->help);
        print_declaration(call);
        printf(" CT_HOST(%s);\n", call->name);
    }
}

static void print_page(void) {
    puts(
        "# Host calls\n\n"
        "Every call that the console offers, as C declares it. A module in another language imports\n"
        "the name without `ct_` from `" HOST_MODULE
        "`; [cart-code.md](cart-code.md) explains that, and the costs.\n"
        "`make docs` writes this page from the tables in `kernel/host/`.");
    for (const Call *call = CALLS; call < CALLS + COUNT_OF(CALLS); call++) {
        if (call->group) {
            printf("\n## %s\n\n| Call | Does | Costs |\n|---|---|---|\n", call->group);
            continue;
        }
        printf("| `");
        print_declaration(call);
        printf("` | %s | %d%s%s |\n", call->help, call->cost, *call->extra_cost ? " + " : "",
               call->extra_cost);
    }
    puts("\n## Constants");
#define ENUM(type, help) printf("\n`%s`: %s\n\n| Name | Value | |\n|---|---|---|\n", #type, help);
#define VALUE(name, value, help) printf("| `%s` | %d | %s |\n", #name, value, help);
#define END_ENUM(type)
#include "kernel/host/constants.def"
    puts("\nThe named colours, without a palette file:\n\n| Name | Value | |\n|---|---|---|");
    for (size_t i = 0; i < COUNT_OF(COLOURS); i++) {
        printf("| `CT_%s` | %zu | #%06x |\n", COLOURS[i].name, i, COLOURS[i].rgb);
    }
}

int main(int argc, char **argv) {
    if (argc == 2 && !strcmp(argv[1], "header")) {
        print_header();
    } else if (argc == 2 && !strcmp(argv[1], "page")) {
        print_page();
    } else {
        fputs("usage: describe_host header|page\n", stderr);
        return 2;
    }
    return fflush(stdout) != 0;
}
