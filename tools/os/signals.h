// tools/os/signals.h: being told to stop. A handler only notes the signal, and the program looks at
// that between steps, so it always ends by its ordinary way out.
#ifndef TOOLS_OS_SIGNALS_H
#define TOOLS_OS_SIGNALS_H

#include "kernel/base/base.h"

typedef enum {
    STOP_NONE,
    STOP_ASKED,   // SIGINT: the person at the keys wants it.
    STOP_CUT_OFF, // SIGTERM or SIGHUP: they did not.
} Stop;

// From now on those signals are noted, and end any wait. It includes the call below.
void signals_catch(void);

// A write to a closed pipe or past a limit on files then fails, and can be cleaned up after.
void signals_let_writes_fail(void);

Stop signals_stop(void);
void signals_forget(void);

// While they are held, SIGINT and SIGTERM wait.
void signals_hold(bool hold);

#endif
