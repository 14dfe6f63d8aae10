#include "../core/kit.h"

NEEDS_PHASES;

const char ct_hooks_linked;

// A hook may add or destroy more, so this goes round until there is nothing new.
static void tell(bool departed) {
    for (bool has_told = true; has_told;) {
        has_told = false;
        for (const CtKind *kind = ct_first_kind; kind; kind = kind->next) {
            for (CtEntity entity = 0;
                 kind->hooks && (entity = ct_component_notice(kind->id, departed));) {
                void (*hook)(CtEntity) = departed ? kind->hooks->detach : kind->hooks->begin;
                if (hook) {
                    hook(entity);
                    has_told = true;
                }
            }
        }
    }
}

void ct_hooks_begin(void) {
    if (&ct_first_kind) {
        tell(false);
    }
}

void ct_hooks_detach(void) {
    if (&ct_first_kind) {
        tell(true);
    }
}
