// Stands in for the operating system that the C library expects. Its names are the library's.
// NOLINTBEGIN(bugprone-reserved-identifier)
#include <cartty.h>
#include <stdio.h>
#include <stdlib.h>
#include <wasi/api.h>

// The console gathers lines itself; a second buffer would put printf and ct_log out of order.
__attribute__((constructor(101))) static void unbuffer_output(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
}

int32_t __imported_wasi_snapshot_preview1_fd_write(int32_t fd, const __wasi_ciovec_t *parts,
                                                   int32_t count, __wasi_size_t *written) {
    (void)fd;
    *written = 0;
    for (int32_t i = 0; i < count; i++) {
        ct_write((const char *)parts[i].buf, parts[i].buf_len);
        *written += parts[i].buf_len;
    }
    return __WASI_ERRNO_SUCCESS;
}

int32_t __imported_wasi_snapshot_preview1_fd_close(int32_t fd) {
    (void)fd;
    return __WASI_ERRNO_BADF;
}

int32_t __imported_wasi_snapshot_preview1_fd_seek(int32_t fd, int64_t offset, int32_t whence,
                                                  int32_t position) {
    (void)fd, (void)offset, (void)whence, (void)position;
    return __WASI_ERRNO_SPIPE;
}

int32_t __imported_wasi_snapshot_preview1_fd_fdstat_get(int32_t fd, int32_t status) {
    (void)fd, (void)status;
    return __WASI_ERRNO_BADF;
}
// NOLINTEND(bugprone-reserved-identifier)
