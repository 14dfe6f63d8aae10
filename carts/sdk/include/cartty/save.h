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

// Declares a struct that can be saved. It has up to 32 fields, written as for CT_COMPONENT.
// Component types can be saved too.
#define CT_SAVED(Type, ...) CT_DEFINE_STRUCT_(Type, __VA_ARGS__)

// Saves a struct, and keeps the structs of other types that are in the save. Returns false if the
// save would be over 64 KiB. The whole save is built on the stack.
#define ct_save_fields(Type, value) ct_save_layout(&ct_layout_##Type, (const Type *){value})

// Loads the fields that are in the save, and leaves the others unchanged. Returns false if the save
// has none of them. After `value`, pass a CT_WAS for each former name of a field.
#define ct_load_fields(Type, value, ...)               \
    ct_load_layout(&ct_layout_##Type, (Type *){value}, \
                   (const CtRename[]){{0}, ##__VA_ARGS__, {0}} + 1)

// Gives a field's former name: "field", or "Type.field" if it was in another struct. For a field of
// a nested struct, give its name within that: CT_WAS(stats.health, "hp").
#define CT_WAS(field, old) ((CtRename){#field, old})

// For the macros above.
typedef struct {
    const char *field;
    const char *old;
} CtRename;

bool ct_save_layout(const CtLayout *layout, const void *value);
bool ct_load_layout(const CtLayout *layout, void *value, const CtRename *renames);

#endif
