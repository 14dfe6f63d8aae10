#ifndef TERM_TERM_H
#define TERM_TERM_H
#include "kernel/backend.h"
typedef struct { int unused; } TermOptions;
extern const Backend TERM_BACKEND;
#endif
