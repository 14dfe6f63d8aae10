// What the checks of a build for --debug or --watch call when they fail. The compiler's are those
// of UndefinedBehaviorSanitizer, whose names and structs these follow.
#include <cartty.h>
#include <cartty/checks.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *file;
    uint32_t line;
    uint32_t column; // Zero once it has been reported.
} Place;

typedef struct {
    uint16_t kind;
    uint16_t info; // Of an integer: twice the logarithm of its bits, plus one if it has a sign.
    char name[];   // In quotes.
} Type;

typedef struct {
    Place place;
    const Type *types[2];
} Site;

static int bits_of(const Type *type) {
    return 1 << (type->info >> 1);
}

// One that is wider than a pointer comes by its address.
static long long value_of(const Type *type, const void *value) {
    int spare = 64 - bits_of(type);
    if (spare <= 0) {
        return *(const long long *)value;
    }
    uint64_t bits = (uintptr_t)value;
    return type->info & 1 ? (int64_t)(bits << spare) >> spare : (long long)bits;
}

CT_FORMAT(3) static void report(Place *place, bool stops, const char *format, ...) {
    static char message[256]; // The cart's stack may be small.
    if (!place->column) {
        return;
    }
    const char *file = strncmp(place->file, "./", 2) ? place->file : place->file + 2;
    int size = snprintf(message, sizeof message, "%.120s:%u: ", file, place->line);
    va_list args;
    va_start(args, format);
    vsnprintf(message + size, sizeof message - size, format, args);
    va_end(args);
    place->column = 0;
    (stops ? ct_fail : ct_warn)(message, strlen(message));
}

static void index_is_outside(Site *site, const void *index, bool stops) {
    report(&site->place, stops, "index %lld is out of bounds for the array %s.",
           value_of(site->types[1], index), site->types[0]->name);
}

static void object_is_too_small(Site *site, bool stops) {
    report(&site->place, stops,
           "a pointer to %s is out of bounds for the object that it came from.",
           site->types[0]->name);
}

static void shift_is_too_far(Site *site, const void *by, bool stops) {
    report(&site->place, stops, "%s cannot be shifted by %lld bits, only by 0 to %d.",
           site->types[0]->name, value_of(site->types[1], by), bits_of(site->types[0]) - 1);
}

static void length_is_negative(Site *site, const void *length, bool stops) {
    long long value = value_of(site->types[0], length);
    if (value < 0) { // An empty one does no harm.
        report(&site->place, stops, "an array cannot have a length of %lld.", value);
    }
}

// A handler that plays on, and one that stops.
#define HANDLERS(name, parameters, call, ...)                                    \
    void ct_##name parameters __asm__("__ubsan_handle_" #name);                  \
    void ct_##name parameters {                                                  \
        call(__VA_ARGS__, false);                                                \
    }                                                                            \
    void ct_##name##_abort parameters __asm__("__ubsan_handle_" #name "_abort"); \
    void ct_##name##_abort parameters {                                          \
        call(__VA_ARGS__, true);                                                 \
    }

HANDLERS(out_of_bounds, (Site * site, void *index), index_is_outside, site, index)
HANDLERS(type_mismatch_v1, (Site * site, CT_UNUSED_ void *pointer), object_is_too_small, site)
HANDLERS(shift_out_of_bounds, (Site * site, CT_UNUSED_ void *value, void *by), shift_is_too_far,
         site, by)
HANDLERS(vla_bound_not_positive, (Site * site, void *length), length_is_negative, site, length)

// No build plays on after this one.
void ct_division(Site *site, void *dividend,
                 void *divisor) __asm__("__ubsan_handle_divrem_overflow_abort");
void ct_division(CT_UNUSED_ Site *site, CT_UNUSED_ void *dividend, CT_UNUSED_ void *divisor) {
    static const char CAUSE[] = "division by zero.";
    ct_fail(CAUSE, sizeof CAUSE - 1);
}

void ct_report_overrun_(const CtCall_ *call, size_t size) {
    enum { MOST_PLACES = 32 }; // As many warnings as the console shows.
    static Place places[MOST_PLACES];
    for (Place *place = places; place < places + MOST_PLACES; place++) {
        if (!place->file) {
            *place = (Place){call->file, call->line, 1};
        }
        if (place->file == call->file && place->line == call->line) {
            report(place, call->stops,
                   "%s is out of bounds: it writes %zu bytes where there is room for %zu.",
                   call->name, size, call->room);
            return;
        }
    }
}
