#include "kernel/draw/ink.h"

bool ink_take_code(Bytes *text, int *ink) {
    enum { FIRST_DIGIT = 2 };
    uint32_t end = FIRST_DIGIT;
    int number = 0;
    for (; end < min_u32(text->size, FIRST_DIGIT + INK_MAX_DIGITS) && text->data[end] >= '0' &&
           text->data[end] <= '9';
         end++) {
        number = number * 10 + text->data[end] - '0';
    }
    if (end >= text->size || text->data[1] != '[' || text->data[end] != ']' || number > UINT8_MAX) {
        return false;
    }
    *ink = end == FIRST_DIGIT ? INK_OWN : number;
    *text = bytes_slice(*text, end + 1, text->size - end - 1);
    return true;
}

int ink_after(Bytes text, int ink) {
    while (text.size) {
        if (!ink_take(&text, &ink)) {
            text = bytes_slice(text, 1, text.size - 1);
        }
    }
    return ink;
}
