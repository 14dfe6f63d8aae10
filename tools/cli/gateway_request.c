#include "tools/cli/gateway_request.h"

#include <bearssl/bearssl.h>
#include <sodium.h>

#include "tools/player/links/invite.h"
#include "tools/text/words.h"

static bool has_secret(Bytes line, const uint8_t secret[SECRET_BYTES]) {
    bool is_get = bytes_equal(word_take(&line), BYTES_OF("GET"));
    Bytes path = word_take(&line);
    if (!is_get || !path.size || path.data[0] != '/') {
        return false;
    }
    const uint8_t *query = memchr(path.data, '?', path.size);
    uint8_t given[SECRET_BYTES];
    return code_read(bytes_slice(path, 1, (query ? (uint32_t)(query - path.data) : path.size) - 1),
                     given, sizeof given) &&
           sodium_memcmp(given, secret, sizeof given) == 0;
}

// Empty when there is none.
static Bytes header_named(Bytes headers, const char *name) {
    while (headers.size) {
        Bytes line = line_take(&headers);
        const uint8_t *colon = memchr(line.data, ':', line.size);
        uint32_t length = colon ? (uint32_t)(colon - line.data) : 0;
        if (colon && word_is(bytes_slice(line, 0, length), name)) {
            return word_trim(bytes_slice(line, length + 1, line.size - length - 1));
        }
    }
    return (Bytes){headers.data, 0};
}

static void add_acceptance(Text *head, Bytes key) {
    static const char SUFFIX[] = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    uint8_t hash[br_sha1_SIZE];
    char encoded[sodium_base64_ENCODED_LEN(br_sha1_SIZE, sodium_base64_VARIANT_ORIGINAL)];
    br_sha1_context hasher;
    br_sha1_init(&hasher);
    br_sha1_update(&hasher, key.data, key.size);
    br_sha1_update(&hasher, SUFFIX, strlen(SUFFIX));
    br_sha1_out(&hasher, hash);
    text_add(head,
             "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
             "Sec-WebSocket-Accept: %s\r\n\r\n",
             sodium_bin2base64(encoded, sizeof encoded, hash, sizeof hash,
                               sodium_base64_VARIANT_ORIGINAL));
}

Request request_answer(Bytes request, const uint8_t secret[SECRET_BYTES], size_t page_bytes,
                       Text *head) {
    if (!memmem(request.data, request.size, "\r\n\r\n", 4)) {
        return request.size < REQUEST_MAX_BYTES ? REQUEST_UNFINISHED : REQUEST_REFUSED;
    }
    if (!has_secret(line_take(&request), secret)) {
        return REQUEST_REFUSED;
    }
    Bytes key = header_named(request, "sec-websocket-key");
    if (key.size) {
        add_acceptance(head, key);
        return REQUEST_FOR_SOCKET;
    }
    text_add(head,
             "HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\nContent-Length: %zu\r\n"
             "Cache-Control: no-store\r\nReferrer-Policy: no-referrer\r\nConnection: close\r\n\r\n",
             page_bytes);
    return REQUEST_FOR_PAGE;
}
