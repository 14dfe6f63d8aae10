// kernel/cart/constants.h: the numbers that carts and the console agree on, such as buttons and
// keys. They are declared once, in constants.def, which makes both these enums and the SDK's.
#ifndef KERNEL_CART_CONSTANTS_H
#define KERNEL_CART_CONSTANTS_H

#define ENUM(type, help) typedef enum {
#define VALUE(name, value, help) name = (value),
#define END_ENUM(type) \
    }                  \
    type;
#include "kernel/cart/constants.def"

#endif
