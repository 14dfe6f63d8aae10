#include "tests/support/web/site.h"

#include <arpa/inet.h>
#include <unistd.h>

#include "tests/support/shell.h"

static void answer(int link) {
    dup2(link, STDIN_FILENO);
    dup2(link, STDOUT_FILENO);
    execlp("sh", "sh", "-c",
           "read -r _ path _; while read -r line && test ${#line} -gt 1; do :; done;"
           "printf 'HTTP/1.0 200 OK\\r\\nContent-Type: text/html\\r\\n\\r\\n';"
           "cat \"./${path##*/}\" 2> /dev/null",
           NULL);
    _exit(127);
}

int site_start(void) {
    struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int door = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    ck_assert(door >= 0 && bind(door, (struct sockaddr *)&address, size) == 0 &&
              listen(door, 8) == 0 && getsockname(door, (struct sockaddr *)&address, &size) == 0);
    if (fork() == 0) {
        for (int link = 0; (link = accept(door, NULL, NULL)) >= 0; close(link)) {
            if (fork() == 0) {
                answer(link);
            }
        }
        _exit(0);
    }
    close(door);
    return ntohs(address.sin_port);
}
