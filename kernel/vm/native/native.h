// kernel/vm/native/native.h: the engine that compiles a module to machine code as it loads, for
// x86-64 and AArch64. The code goes into the cart's arena, and is sealed before any of it runs.
//
// Its load fails on another CPU, where the system refuses to run code that a program has made, and
// for code past its limits. It cannot serve the meter. Give the Vm the interpreter as a fallback.
#ifndef KERNEL_VM_NATIVE_NATIVE_H
#define KERNEL_VM_NATIVE_NATIVE_H

#include "kernel/vm/engine.h"

#if (defined(__x86_64__) || defined(__aarch64__)) && defined(__LP64__)
#define HAS_NATIVE_ENGINE 1
#else
#define HAS_NATIVE_ENGINE 0
#endif

enum { NATIVE_MAX_CODE_BYTES = 96 * MIB };

extern const VmEngine NATIVE;

#endif
