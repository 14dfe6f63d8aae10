// tests/support/devices/pulse.h: a PulseAudio server of the test's own, whose one sink runs in real
// time and can be listened to.
#ifndef TESTS_SUPPORT_DEVICES_PULSE_H
#define TESTS_SUPPORT_DEVICES_PULSE_H

#include <stdbool.h>

// Programs started after this use that server, whenever it runs, and no other device.
void pulse_prepare(void);

void pulse_start(void);
void pulse_kill(void);

// Fails the test unless a quarter of a second is, in the end, loud; or silent.
void pulse_await(bool is_loud);

#endif
