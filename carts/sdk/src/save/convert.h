// Carries a field's value over to another type or length, so that a save still loads after the game
// has changed its structs.
#ifndef CARTTY_CONVERT_H
#define CARTTY_CONVERT_H

#include <cartty.h>

// The pointers are to the fields themselves, at any alignment. Numbers of any kind become the
// nearest that the new type has; other types go only to themselves. Elements that `from` lacks stay
// as they are. False, with nothing changed, when the types have nothing in common.
bool ct_convert_field(const CtField *to, void *into, const CtField *from, const void *bytes);

#endif
