// kernel/base/library.h: a shared library that is loaded when it is first wanted, so that the
// player starts on a system that lacks it. It is for the devices' files alone: the freestanding
// core never includes it.
//
// A macro lists what is used of a library, and gives both a struct of pointers and their names:
//
//     #define SDL_PARTS(PART) PART(SDL_, Init) PART(SDL_, Quit)
//     struct { SDL_PARTS(LIBRARY_POINTER) } sdl;
//     library_load("libSDL2-2.0.so.0", SDL_PARTS(LIBRARY_NAME), &sdl) ... sdl.Init(0)
#ifndef KERNEL_BASE_LIBRARY_H
#define KERNEL_BASE_LIBRARY_H

#include <dlfcn.h>
#include <string.h>

#define LIBRARY_POINTER(prefix, name) __typeof__(prefix##name) *name;
#define LIBRARY_NAME(prefix, name) #prefix #name "\0"
#define LIBRARY_ADDRESS(prefix, name) &prefix##name, // For a static build, which links it in.

// Fills in the struct and gives NULL, or gives the loader's reason, which names what is missing.
// The last pointer is set only if all are. It takes the heap, and the library stays for good.
static inline const char *library_load(const char *file, const char *names, void *pointers) {
    void *library = dlopen(file, RTLD_LAZY);
    for (char *to = pointers; library && *names; names += strlen(names) + 1, to += sizeof(void *)) {
        void *address = dlsym(library, names);
        memcpy(to, &address, sizeof address);
        library = address ? library : NULL;
    }
    return library ? NULL : dlerror();
}

#endif
