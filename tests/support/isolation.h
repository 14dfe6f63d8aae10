// tests/support/isolation.h: gives the tests the same start whoever runs them, be it a shell,
// nohup, cron or make. It also keeps them from that user's display, terminal, sound and saves.
#ifndef TESTS_SUPPORT_ISOLATION_H
#define TESTS_SUPPORT_ISOLATION_H

// Resets the environment, signals, umask and standard input.
void isolate_from_parent(void);

#endif
