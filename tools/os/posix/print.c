#include "tools/os/print.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/os/posix/descriptor.h"

bool outlet_write(Outlet outlet, Bytes bytes, Error *err) {
    return write_all(outlet, bytes.data, bytes.size) ||
           error_set(err, errno == EPIPE || errno == EINTR ? ERR_NONE : ERR_FILE,
                     "cannot write to standard %s: %s.",
                     outlet == OUTLET_RESULTS ? "output" : "error", strerror(errno));
}

bool outlet_is_file(Outlet outlet) {
    struct stat status;
    return fstat(outlet, &status) == 0 && S_ISREG(status.st_mode);
}

bool outlet_is_terminal(Outlet outlet) {
    return isatty(outlet);
}

Outlet outlet_silence_libraries(void) {
    int kept = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (kept >= 0 && nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
    }
    close(nowhere);
    return kept >= 0 ? kept : OUTLET_MESSAGES;
}

void outlet_restore(Outlet messages) {
    if (messages != OUTLET_MESSAGES) {
        dup2(messages, STDERR_FILENO);
        close(messages);
    }
}
