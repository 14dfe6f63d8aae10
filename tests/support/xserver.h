// tests/support/xserver.h: an X display of the test's own, in memory, which DISPLAY then names.
#ifndef TESTS_SUPPORT_XSERVER_H
#define TESTS_SUPPORT_XSERVER_H

// The file `server` has its process id. Check ends every process that a test leaves behind.
void xserver_start(void);

#endif
