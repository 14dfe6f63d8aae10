// kernel/base/utf8.h: strict UTF-8. Text from carts, files and terminals may be malformed, so
// decoding never fails: each bad byte reads as U+FFFD, and the rest goes on.
#ifndef KERNEL_BASE_UTF8_H
#define KERNEL_BASE_UTF8_H

#include "kernel/base/base.h"

enum { UTF8_MAX = 4, UNICODE_REPLACEMENT = 0xFFFD, UNICODE_LAST = 0x10FFFF };

// Takes one character off the front of `text`, which is not empty. A malformed sequence loses one
// byte and reads as U+FFFD.
uint32_t utf8_take(Bytes *text);

bool utf8_is_valid(Bytes text);

// The size of the sequence that `lead` starts; 1 for a byte that starts none.
uint32_t utf8_sequence_size(uint8_t lead);

// Returns the number of bytes written. What is no character is written as U+FFFD.
uint32_t utf8_encode(uint32_t codepoint, uint8_t out[UTF8_MAX]);

// C0, DEL, C1, and the characters that break lines or reorder the text around them.
bool unicode_is_control(uint32_t codepoint);

#endif
