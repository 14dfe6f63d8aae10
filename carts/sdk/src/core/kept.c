// The list of what outlasts a reload. The player reads it, and moves the values itself.
#include "kit.h"

static CtKept *first;

void ct_add_kept(CtKept *kept, const char *definition) {
    static CtKept **last = &first;
    if (!ct_is_redeclared(&kept->definition, definition, kept->name)) {
        *last = kept;
        last = &kept->next;
    }
}

// The player reads this constant from the code.
__attribute__((export_name("cart_kept"))) CtKept **cart_kept(void) {
    return &first;
}
