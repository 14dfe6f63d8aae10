// cartty/macros.h: what the macros of <cartty.h> are made of. Nothing here is for a cart to name.
#ifndef CARTTY_MACROS_H
#define CARTTY_MACROS_H

#include <cartty/types.h>

#include <cartty/host.h>
#include <stddef.h>

typedef struct {
    void (*attach)(CtEntity);
    void (*begin)(CtEntity);
    void (*detach)(CtEntity);
} CtHooks;

// A kind of component.
typedef struct CtKind {
    int id; // Zero until it is declared.
    int capacity;
    char *items; // With the stand-in after them.
    const CtLayout *layout;
    const CtHooks *hooks;
    struct CtKind *next;
    const char *definition;
} CtKind;

typedef struct {
    CtProbe probe;
    CtEntity last;
    int next, count, left;
    CtEntity found[32];
} CtSearch;

// Something that a reload finds again by its name. With no layout, only pointers to it are carried.
typedef struct CtKept {
    const char *name;
    const CtLayout *layout;
    const void *address;
    uint32_t count;
    struct CtKept *next;
    const char *definition;
} CtKept;

// Types of field that only the SDK's own state has. A pointer to what has gone becomes NULL, or, if
// it is needed, makes the game start again.
enum { CT_FIELD_FUNCTION_ = 100, CT_FIELD_POINTER_, CT_FIELD_NEEDED_ };

// Each file that has a declaration calls these with its own text of it, which must be the same.
void ct_add_kept(CtKept *kept, const char *definition);
void ct_declare_kind(CtKind *kind, const char *definition);

extern uint32_t ct_pair_loops; // How many have begun.
bool ct_warn_of_nested_pairs(void);
void *ct_add_bytes(CtEntity entity, CtKind *kind, const void *value)
    __attribute__((returns_nonnull));
void *ct_stand_in(const CtKind *kind) __attribute__((returns_nonnull));
CtEntity ct_search_next(CtSearch *search);
bool ct_next_object(CtAsset map, const char *type, CtObject *object);
void ct_shuffle_bytes(void *items, int count, size_t size);

// Inline, since a call within the cart costs more than the console's search.
static inline __attribute__((always_inline)) void *ct_get_bytes(CtEntity entity, CtKind *kind) {
    void *item = ct_component_find(entity, kind->id, CT_FIND_EXPECTED);
    return __builtin_expect(item != NULL, 1) ? item : ct_stand_in(kind);
}

// clang-format off
#define CT_JOIN_(a, b) CT_JOIN_NOW_(a, b)
#define CT_JOIN_NOW_(a, b) a##b
#define CT_STRING_(a) #a
#define CT_OPEN_(...) __VA_ARGS__
#define CT_CALL_(f, ...) f(__VA_ARGS__)
#define CT_COUNT_(...) CT_PICK_(__VA_ARGS__, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, \
    20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define CT_PICK_(_1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, _16, _17, \
    _18, _19, _20, _21, _22, _23, _24, _25, _26, _27, _28, _29, _30, _31, _32, n, ...) n

// f(own, position, the parts of one item), for each item in brackets. Positions count down to 0.
#define CT_MAP_(f, own, ...) CT_JOIN_(CT_MAP_, CT_COUNT_(__VA_ARGS__))(f, own, __VA_ARGS__)
#define CT_MAP_1(f, o, x) CT_CALL_(f, o, 0, CT_OPEN_ x)
#define CT_MAP_2(f, o, x, ...) CT_CALL_(f, o, 1, CT_OPEN_ x) CT_MAP_1(f, o, __VA_ARGS__)
#define CT_MAP_3(f, o, x, ...) CT_CALL_(f, o, 2, CT_OPEN_ x) CT_MAP_2(f, o, __VA_ARGS__)
#define CT_MAP_4(f, o, x, ...) CT_CALL_(f, o, 3, CT_OPEN_ x) CT_MAP_3(f, o, __VA_ARGS__)
#define CT_MAP_5(f, o, x, ...) CT_CALL_(f, o, 4, CT_OPEN_ x) CT_MAP_4(f, o, __VA_ARGS__)
#define CT_MAP_6(f, o, x, ...) CT_CALL_(f, o, 5, CT_OPEN_ x) CT_MAP_5(f, o, __VA_ARGS__)
#define CT_MAP_7(f, o, x, ...) CT_CALL_(f, o, 6, CT_OPEN_ x) CT_MAP_6(f, o, __VA_ARGS__)
#define CT_MAP_8(f, o, x, ...) CT_CALL_(f, o, 7, CT_OPEN_ x) CT_MAP_7(f, o, __VA_ARGS__)
#define CT_MAP_9(f, o, x, ...) CT_CALL_(f, o, 8, CT_OPEN_ x) CT_MAP_8(f, o, __VA_ARGS__)
#define CT_MAP_10(f, o, x, ...) CT_CALL_(f, o, 9, CT_OPEN_ x) CT_MAP_9(f, o, __VA_ARGS__)
#define CT_MAP_11(f, o, x, ...) CT_CALL_(f, o, 10, CT_OPEN_ x) CT_MAP_10(f, o, __VA_ARGS__)
#define CT_MAP_12(f, o, x, ...) CT_CALL_(f, o, 11, CT_OPEN_ x) CT_MAP_11(f, o, __VA_ARGS__)
#define CT_MAP_13(f, o, x, ...) CT_CALL_(f, o, 12, CT_OPEN_ x) CT_MAP_12(f, o, __VA_ARGS__)
#define CT_MAP_14(f, o, x, ...) CT_CALL_(f, o, 13, CT_OPEN_ x) CT_MAP_13(f, o, __VA_ARGS__)
#define CT_MAP_15(f, o, x, ...) CT_CALL_(f, o, 14, CT_OPEN_ x) CT_MAP_14(f, o, __VA_ARGS__)
#define CT_MAP_16(f, o, x, ...) CT_CALL_(f, o, 15, CT_OPEN_ x) CT_MAP_15(f, o, __VA_ARGS__)
#define CT_MAP_17(f, o, x, ...) CT_CALL_(f, o, 16, CT_OPEN_ x) CT_MAP_16(f, o, __VA_ARGS__)
#define CT_MAP_18(f, o, x, ...) CT_CALL_(f, o, 17, CT_OPEN_ x) CT_MAP_17(f, o, __VA_ARGS__)
#define CT_MAP_19(f, o, x, ...) CT_CALL_(f, o, 18, CT_OPEN_ x) CT_MAP_18(f, o, __VA_ARGS__)
#define CT_MAP_20(f, o, x, ...) CT_CALL_(f, o, 19, CT_OPEN_ x) CT_MAP_19(f, o, __VA_ARGS__)
#define CT_MAP_21(f, o, x, ...) CT_CALL_(f, o, 20, CT_OPEN_ x) CT_MAP_20(f, o, __VA_ARGS__)
#define CT_MAP_22(f, o, x, ...) CT_CALL_(f, o, 21, CT_OPEN_ x) CT_MAP_21(f, o, __VA_ARGS__)
#define CT_MAP_23(f, o, x, ...) CT_CALL_(f, o, 22, CT_OPEN_ x) CT_MAP_22(f, o, __VA_ARGS__)
#define CT_MAP_24(f, o, x, ...) CT_CALL_(f, o, 23, CT_OPEN_ x) CT_MAP_23(f, o, __VA_ARGS__)
#define CT_MAP_25(f, o, x, ...) CT_CALL_(f, o, 24, CT_OPEN_ x) CT_MAP_24(f, o, __VA_ARGS__)
#define CT_MAP_26(f, o, x, ...) CT_CALL_(f, o, 25, CT_OPEN_ x) CT_MAP_25(f, o, __VA_ARGS__)
#define CT_MAP_27(f, o, x, ...) CT_CALL_(f, o, 26, CT_OPEN_ x) CT_MAP_26(f, o, __VA_ARGS__)
#define CT_MAP_28(f, o, x, ...) CT_CALL_(f, o, 27, CT_OPEN_ x) CT_MAP_27(f, o, __VA_ARGS__)
#define CT_MAP_29(f, o, x, ...) CT_CALL_(f, o, 28, CT_OPEN_ x) CT_MAP_28(f, o, __VA_ARGS__)
#define CT_MAP_30(f, o, x, ...) CT_CALL_(f, o, 29, CT_OPEN_ x) CT_MAP_29(f, o, __VA_ARGS__)
#define CT_MAP_31(f, o, x, ...) CT_CALL_(f, o, 30, CT_OPEN_ x) CT_MAP_30(f, o, __VA_ARGS__)
#define CT_MAP_32(f, o, x, ...) CT_CALL_(f, o, 31, CT_OPEN_ x) CT_MAP_31(f, o, __VA_ARGS__)

// A pointer is no such type, since it would not survive a save or a reload.
#define CT_TYPE_OF_(type, element) \
    (!__builtin_strcmp(#type, "CtEntity") ? CT_FIELD_ENTITY : \
     !__builtin_strcmp(#type, "CtAsset") ? CT_FIELD_ASSET : _Generic(element, \
        bool: CT_FIELD_BOOL, char: CT_FIELD_TEXT, CtVec: CT_FIELD_VEC, \
        float: CT_FIELD_FLOAT, double: CT_FIELD_FLOAT, \
        signed char: CT_FIELD_INT, short: CT_FIELD_INT, int: CT_FIELD_INT, long: CT_FIELD_INT, \
        long long: CT_FIELD_INT, unsigned char: CT_FIELD_UNSIGNED, \
        unsigned short: CT_FIELD_UNSIGNED, unsigned: CT_FIELD_UNSIGNED, \
        unsigned long: CT_FIELD_UNSIGNED, unsigned long long: CT_FIELD_UNSIGNED, \
        default: _Generic(CT_LAYOUT_OF_(element), char: 0, default: CT_FIELD_STRUCT)))
// clang-format on

// Each struct that is described adds a function of this name, which gives its layout.
__attribute__((overloadable)) static inline char ct_layout_of_(const volatile void *other) {
    (void)other;
    return 0;
}
#define CT_LAYOUT_OF_(element) ct_layout_of_((__typeof__(element) *)0)

// Only this uses a field's type as it was written, so a wrong one makes one error.
#define CT_MEMBER_(Type, at, type, ...) \
    type CT_JOIN_(CT_MEMBER_, CT_COUNT_(__VA_ARGS__))(__VA_ARGS__);
#define CT_MEMBER_1(name) name
#define CT_MEMBER_2(name, count) name[count]
#define CT_ELEMENT_(Type, ...) \
    ((Type *)0)->CT_JOIN_(CT_ELEMENT_, CT_COUNT_(__VA_ARGS__))(__VA_ARGS__)
#define CT_ELEMENT_1(name) name
#define CT_ELEMENT_2(name, count) name[0]

// An unknown type has had its error, and leaves both of these zero.
#define CT_CHECK_FIELD_(Type, at, type, name, ...)                                                \
    enum { ct_type_##at##_##Type = CT_TYPE_OF_(type, CT_ELEMENT_(Type, name, ##__VA_ARGS__)) };   \
    enum { ct_wrong_##at##_##Type = !CT_TYPE_OF_(type, CT_ELEMENT_(Type, name, ##__VA_ARGS__)) }; \
    _Static_assert(                                                                               \
        !ct_wrong_##at##_##Type,                                                                  \
        "the field " #name " cannot be a " #type                                                  \
        ": a field is a number, an enum, bool, CtEntity, CtAsset, CtVec, CtRect, a struct declared with CT_STRUCT, or an array of one of those");
#define CT_FIELD_(Type, at, type, name, ...)             \
    {#name, ct_type_##at##_##Type, offsetof(Type, name), \
     sizeof CT_ELEMENT_(Type, name, ##__VA_ARGS__),      \
     sizeof((Type *)0)->name / (sizeof CT_ELEMENT_(Type, name, ##__VA_ARGS__))},
#define CT_NEST_FIELD_(Type, at, ct_unused_, ...)                                        \
    if ((int)ct_type_##at##_##Type == CT_FIELD_STRUCT) {                                 \
        ct_last_[-(at)].type = (uintptr_t)CT_LAYOUT_OF_(CT_ELEMENT_(Type, __VA_ARGS__)); \
    }

// Definitions are weak, so that a header may hold them.
#define CT_DESCRIBE_(Type, ...)                                                                    \
    CT_MAP_(CT_CHECK_FIELD_, Type, __VA_ARGS__)                                                    \
    static CtField ct_fields_##Type[] = {CT_MAP_(CT_FIELD_, Type, __VA_ARGS__)};                   \
    __attribute__((weak)) const CtLayout ct_layout_##Type = {                                      \
        #Type, sizeof(Type), CT_COUNT_(__VA_ARGS__), ct_fields_##Type};                            \
    __attribute__((constructor(199))) static void ct_nest_##Type(void) {                           \
        __attribute__((unused)) CtField *ct_last_ = &ct_fields_##Type[CT_COUNT_(__VA_ARGS__) - 1]; \
        CT_MAP_(CT_NEST_FIELD_, Type, __VA_ARGS__)                                                 \
    }                                                                                              \
    __attribute__((overloadable, unused)) static inline const CtLayout *ct_layout_of_(             \
        const volatile Type *ct_own_) {                                                            \
        (void)ct_own_;                                                                             \
        return &ct_layout_##Type;                                                                  \
    }                                                                                              \
    struct ct_ends_with_a_semicolon_

CT_DESCRIBE_(CtSize, (int, w), (int, h));

#define CT_DEFINE_STRUCT_(Type, ...)           \
    typedef struct {                           \
        CT_MAP_(CT_MEMBER_, Type, __VA_ARGS__) \
    } Type;                                    \
    CT_DESCRIBE_(Type, __VA_ARGS__)

#define CT_DEFINE_KIND_(Type, most, definition)                             \
    extern CtKind ct_kind_##Type;                                           \
    extern const CtHooks ct_hooks_##Type __attribute__((weak));             \
    __attribute__((constructor(200))) static void ct_declare_##Type(void) { \
        ct_declare_kind(&ct_kind_##Type, definition);                       \
    }                                                                       \
    __attribute__((weak))                                                   \
    CtKind ct_kind_##Type = {0, most, NULL, &ct_layout_##Type, &ct_hooks_##Type, NULL, NULL}

#define CT_DEFINE_COMPONENT_(Type, most, ...) \
    CT_DEFINE_STRUCT_(Type, __VA_ARGS__);     \
    CT_DEFINE_KIND_(Type, most, #__VA_ARGS__)

#define CT_DEFINE_TAG_(Type)                                                     \
    typedef struct {                                                             \
    } Type;                                                                      \
    __attribute__((weak)) const CtLayout ct_layout_##Type = {#Type, 0, 0, NULL}; \
    CT_DEFINE_KIND_(Type, INT32_MAX, "")

#define CT_KEEP_(object, name, layout, definition)                                             \
    __attribute__((weak))                                                                      \
    CtKept ct_kept_##object __asm__("ct_kept " name) = {name, layout, &object, 1, NULL, NULL}; \
    __attribute__((constructor(200))) static void ct_keep_##object(void) {                     \
        ct_add_kept(&ct_kept_##object, definition);                                            \
    }                                                                                          \
    extern CtKept ct_kept_##object

#define CT_DEFINE_STATE_(state, ...)                                         \
    CT_DEFINE_STRUCT_(CtState_##state, __VA_ARGS__);                         \
    __attribute__((weak)) CtState_##state state __asm__("ct_state_" #state); \
    CT_KEEP_(state, #state, &ct_layout_CtState_##state, #__VA_ARGS__)

// The outer loops run once, only to declare names, so `break` and `continue` work as usual.
#define CT_UNUSED_ __attribute__((unused))
#define CT_ONCE_(flag, ...) for (__VA_ARGS__; flag; flag = NULL)

#define CT_SECOND_(first, second, ...) second
#define CT_FIRST_(first, ...) first
#define CT_EACH_VARIABLE_(query, at, ...) CT_SECOND_(__VA_ARGS__, query##_##at, )
#define CT_EACH_ID_(query, at, ...) CT_JOIN_(ct_kind_, CT_FIRST_(__VA_ARGS__, )).id,
#define CT_EACH_NAME_(query, at, ...)                            \
    CT_ONCE_(query##_once, CT_UNUSED_ CT_FIRST_(__VA_ARGS__, ) * \
                               CT_EACH_VARIABLE_(query, at, __VA_ARGS__) = NULL)
#define CT_EACH_TAKE_(query, at, ...) \
    CT_EACH_VARIABLE_(query, at, __VA_ARGS__) = query.items[query##_count - 1 - at],
#define CT_AT_MOST_SIX_(count)                                               \
    (0 * sizeof(struct {                                                     \
         _Static_assert((count) <= 6, "CT_EACH takes up to six components"); \
         int unused;                                                         \
     }) +                                                                    \
     (count))
#define CT_EACH_(entity, ...) CT_EACH_AS_(CT_JOIN_(ct_query_, __COUNTER__), entity, __VA_ARGS__)
#define CT_EACH_AS_(query, entity, ...)                                                       \
    for (CtQuery query = {.components = {CT_MAP_(CT_EACH_ID_, query, __VA_ARGS__)}},          \
                 *CT_JOIN_(query, _once) = &query;                                            \
         CT_JOIN_(query, _once); CT_JOIN_(query, _once) = NULL)                               \
        CT_ONCE_(CT_JOIN_(query, _once),                                                      \
                 const int CT_JOIN_(query, _count) = CT_AT_MOST_SIX_(CT_COUNT_(__VA_ARGS__))) \
    CT_MAP_(CT_EACH_NAME_, query, __VA_ARGS__)                                                \
    for (CT_UNUSED_ CtEntity entity = 0;                                                      \
         (entity = ct_query_next(&query, CT_JOIN_(query, _count))) &&                         \
         (CT_MAP_(CT_EACH_TAKE_, query, __VA_ARGS__) true);)

#define CT_EACH_FOUND_(other, ...) \
    CT_EACH_FOUND_AS_(CT_JOIN_(ct_search_, __COUNTER__), other, __VA_ARGS__)
#define CT_EACH_FOUND_AS_(search, other, ...)                                            \
    for (CtSearch search = {.probe = {__VA_ARGS__}}, *CT_JOIN_(search, _once) = &search; \
         CT_JOIN_(search, _once); CT_JOIN_(search, _once) = NULL)                        \
        for (CT_UNUSED_ CtEntity other = 0; (other = ct_search_next(&search));)

#define CT_EACH_PAIR_(first, first_mask, second, second_mask)                                   \
    for (CT_UNUSED_ CtEntity ct_pair_[2],                                                       \
         first = 0, second = 0,                                                                 \
         ct_loop_ = (ct_pairs_begin(first_mask, second_mask), ++ct_pair_loops);                 \
         (ct_loop_ == ct_pair_loops || ct_warn_of_nested_pairs()) && ct_pairs_next(ct_pair_) && \
         (first = ct_pair_[0], second = ct_pair_[1], true);)

#endif
