// tools/os/bridge.h: a pair of sockets whose other end is in another program, or past one. Over
// streams, such as those of ssh, each packet follows its size in two bytes, and two threads do the
// copying. So those who use a bridge see only packets, and may fork.
#ifndef TOOLS_OS_BRIDGE_H
#define TOOLS_OS_BRIDGE_H

#include "tools/os/socket.h"

enum { BRIDGE_PACKET_BYTES = 8 * KIB, BRIDGE_MESSAGE_BYTES = 8 * KIB };

// Zeroed, it is closed.
typedef struct {
    Socket socket;
    int pid;
    Socket inner;
    Socket stream;
    Socket messages; // The program's standard error.
    uintptr_t threads[3];
} Bridge;

// Both start a program, which ends with this one. `args` ends with NULL, and the first is looked
// for on PATH.
//
// The first gives it the stream as its standard input and output. Its standard error may be a
// stranger's words, so ours gets only the first BRIDGE_MESSAGE_BYTES, as printable lines.
//
// The second gives it the pair's other end, which it gets from bridge_inherited; that uses neither
// threads nor the heap.
bool bridge_over_program(Bridge *bridge, const char *const *args, Error *err);
bool bridge_to_program(Bridge *bridge, const char *const *args, Error *err);
Socket bridge_inherited(void);

// Over this program's standard input and output, which then lead nowhere for anything else.
bool bridge_over_own_streams(Bridge *bridge, Error *err);

// Ends the program. With none, waits until every copy of the socket is closed, and all is sent.
void bridge_close(Bridge *bridge);

#endif
