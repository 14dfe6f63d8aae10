// What Lua asks of its surroundings: memory, output and a seed.
#include "port.h"

#include <cartty.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Most of Lua's objects are small and die young. Freed ones wait in a list for each size, which is
// several times quicker than malloc, and go back to it only when it runs out.
enum { GRAIN = 16, OVERHEAD = 4, CLASSES = 16, LARGEST = CLASSES * GRAIN - OVERHEAD };

typedef struct Spare {
    struct Spare *next;
} Spare;

static Spare *spares[CLASSES];

// Each class fills one of malloc's own sizes exactly.
static size_t class_of(size_t size) {
    return (size + OVERHEAD - 1) / GRAIN;
}

static void free_spares(void) {
    for (int i = 0; i < CLASSES; i++) {
        for (Spare *spare = NULL; (spare = spares[i]); free(spare)) {
            spares[i] = spare->next;
        }
    }
}

static __attribute__((noinline)) void *reallocate(void *old, size_t size) {
    void *block = realloc(old, size);
    if (!block) {
        free_spares();
        block = realloc(old, size);
    }
    return block;
}

static inline void *take(size_t size) {
    if (size > LARGEST) {
        return reallocate(NULL, size);
    }
    size_t class = class_of(size);
    Spare *spare = spares[class];
    if (!spare) {
        return reallocate(NULL, (class + 1) * GRAIN - OVERHEAD);
    }
    spares[class] = spare->next;
    return spare;
}

static inline void give_back(void *block, size_t size) {
    if (size > LARGEST) {
        free(block);
    } else {
        ((Spare *)block)->next = spares[class_of(size)];
        spares[class_of(size)] = block;
    }
}

void *port_allocate(void *user, void *old, size_t old_size, size_t size) {
    (void)user;
    if (!old) {
        return size ? take(size) : NULL;
    }
    if (!size) {
        give_back(old, old_size);
        return NULL;
    }
    if (size > LARGEST && old_size > LARGEST) {
        return reallocate(old, size);
    }
    void *block = take(size);
    if (block) {
        memcpy(block, old, size < old_size ? size : old_size);
        give_back(old, old_size);
    }
    return block;
}

void port_write(const char *text, size_t size) {
    ct_write(text, size);
}

void port_write_error(const char *format, const char *text) {
    printf(format, text);
}

// printf takes a thousand instructions over it.
int port_spell_integer(char *into, long long number) {
    char digits[20];
    int count = 0;
    uint64_t rest = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    do {
        digits[count++] = (char)('0' + rest % 10);
    } while (rest /= 10);
    char *at = into;
    if (number < 0) {
        *at++ = '-';
    }
    while (count) {
        *at++ = digits[--count];
    }
    *at = '\0';
    return (int)(at - into);
}

uint32_t port_seed(void) {
    static int32_t seed = -1;
    seed = seed < 0 ? ct_random() : seed;
    return (uint32_t)seed;
}
