// kernel/base/error.h: why something failed. Tests compare the code; people read the message,
// which gives the cause and the remedy. The caller that knows the file puts its name in front.
#ifndef KERNEL_BASE_ERROR_H
#define KERNEL_BASE_ERROR_H

#include "kernel/base/text.h"

typedef enum {
    ERR_NONE,
    ERR_USAGE,
    ERR_FILE,
    ERR_DEVICE,
    ERR_NO_ROOM,
    ERR_NOT_A_CART,
    ERR_CART_VERSION,
    ERR_CART_TRUNCATED,
    ERR_CART_CHECKSUM,
    ERR_CART_DAMAGED,
    ERR_CODE_INVALID,
    ERR_CODE_LIMIT,
    ERR_CODE_IMPORT,
    ERR_CODE_EXPORT,
    ERR_SCRIPT,
    ERR_STORED_KIND,
    ERR_STORED_VERSION,
    ERR_STORED_DAMAGED,
    ERR_STORED_CART,
    ERR_REPLAY_DIFFERS,
    ERR_NETWORK,
} ErrorCode;

typedef struct {
    ErrorCode code;
    char message[1024];
} Error;

// Both return false, so that a caller can `return error_set(...)`.
bool error_set(Error *err, ErrorCode code, const char *format, ...) PRINTF_LIKE(3, 4);
bool error_in_file(Error *err, const char *path);

#endif
