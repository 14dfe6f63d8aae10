// The list of what outlasts a reload. The player reads it, and moves the values itself.
#include <cartty.h>

static CtKept *first;

// Each file that includes a declaration calls this.
void ct_add_kept(CtKept *kept) {
    CtKept **link = &first;
    while (*link && *link != kept) {
        link = &(*link)->next;
    }
    *link = kept;
}

__attribute__((export_name("cart_kept"))) const CtKept *cart_kept(void) {
    return first;
}
