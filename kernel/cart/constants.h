// kernel/cart/constants.h: the enums of constants.def.
#ifndef KERNEL_CART_CONSTANTS_H
#define KERNEL_CART_CONSTANTS_H

#define ENUM(type, help) typedef enum {
#define VALUE(name, value, help) name = (value),
#define END_ENUM(type) \
    }                  \
    type;
#include "kernel/cart/constants.def"

#endif
