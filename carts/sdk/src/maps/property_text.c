// The texts of maps' properties. Each is copied out of the cart file when it is first asked for,
// and kept, so that a game may hold any number of them for as long as it likes.
#include <stdlib.h>
#include <string.h>

#include "../core/kit.h"

enum { CHAINS = 256, SPARE_BYTES = 1024 };

typedef struct Copy {
    struct Copy *next;
    CtAsset map;
    int property;
    char text[];
} Copy;

static Copy *chains[CHAINS];

static int read_text(CtAsset map, int property, char *into, uint32_t size) {
    float number = 0;
    return ct_map_property(map, property, &number, into, size);
}

const char *ct_property_text(CtAsset map, CtOwner owner, int index, const char *name,
                             const char *otherwise) {
    int property = ct_map_find_property(map, owner, index, name, strlen(name));
    if (property < 0) {
        return otherwise;
    }
    Copy **chain = &chains[(map + (uint32_t)property) % CHAINS];
    for (const Copy *copy = *chain; copy; copy = copy->next) {
        if (copy->map == map && copy->property == property) {
            return copy->text;
        }
    }
    uint32_t size = (uint32_t)read_text(map, property, NULL, 0) + 1;
    Copy *copy = malloc(sizeof *copy + size);
    if (!copy) {
        static char spare[SPARE_BYTES];
        WARN_ONCE(
            "the cart's ram has no room to keep the text of a property, so it is cut to 1,023 bytes and lasts only until the next. Raise `ram` under [memory] in cart.ini.");
        read_text(map, property, spare, sizeof spare);
        return spare;
    }
    *copy = (Copy){*chain, map, property};
    read_text(map, property, copy->text, size);
    *chain = copy;
    return copy->text;
}
