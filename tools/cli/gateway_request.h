// tools/cli/gateway_request.h: a browser's HTTP request to the gateway. Only one path exists, which
// is the secret. It gives the page, or with the headers of RFC 6455 it becomes a WebSocket.
#ifndef TOOLS_CLI_GATEWAY_REQUEST_H
#define TOOLS_CLI_GATEWAY_REQUEST_H

#include "tools/player/links/seal.h"

enum { REQUEST_MAX_BYTES = 8 * KIB };

typedef enum { REQUEST_UNFINISHED, REQUEST_REFUSED, REQUEST_FOR_PAGE, REQUEST_FOR_SOCKET } Request;

// Adds the head of the answer, where there is one.
Request request_answer(Bytes request, const uint8_t secret[SECRET_BYTES], size_t page_bytes,
                       Text *head);

#endif
