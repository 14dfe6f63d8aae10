// cartty/save.h: saves by field name, so that last month's save loads in today's game.
//
//     CT_SAVED(Progress, (int, best), (bool, opened, 8), (char, name, 16));
//     static Progress progress = {.best = 100};
//
//     ct_load_fields(Progress, &progress, CT_WAS(best, "hiscore"));
//     ct_save_fields(Progress, &progress);
#ifndef CARTTY_SAVE_H
#define CARTTY_SAVE_H

#include <cartty.h>

// Declares a struct of up to 32 fields, as CT_COMPONENT does. Components can be saved too.
#define CT_SAVED(Type, ...) CT_DEFINE_STRUCT_(Type, __VA_ARGS__)

// Replaces what the save has of this type, and keeps what it has of others. False past 64 KiB. It
// builds the whole save on the stack.
#define ct_save_fields(Type, value) ct_save_layout(&ct_layout_##Type, (const Type *){value})

// Sets the fields that the save has, and leaves the others as they are. False when it has none.
// After the value may come a CT_WAS for each name that a field once had.
#define ct_load_fields(Type, value, ...)               \
    ct_load_layout(&ct_layout_##Type, (Type *){value}, \
                   (const CtRename[]){{0}, ##__VA_ARGS__, {0}} + 1)

// `old` is "field", or "Type.field" when it was in another struct.
#define CT_WAS(field, old) ((CtRename){#field, old})

// For the macros above.
typedef struct {
    const char *field;
    const char *old;
} CtRename;

bool ct_save_layout(const CtLayout *layout, const void *value);
bool ct_load_layout(const CtLayout *layout, void *value, const CtRename *renames);

#endif
