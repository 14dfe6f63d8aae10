// cartty.h: all that most carts need. The console's own calls are in <cartty/host.h>, which this
// includes; docs/api.md lists everything. What follows here is compiled into a cart that uses it.
//
// There is more in <cartty/...>: actions.h, canvas.h, geometry.h, grid.h, memory.h, systems.h,
// tween.h and ui.h. Distances are in pixels, times in seconds, and angles in radians, clockwise
// from the right.
#ifndef CARTTY_H
#define CARTTY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The cart defines these three. Drawing is legal in the last two, and nothing drawn outlasts its
// tick.
void cart_init(void); // Optional; once.
void cart_tick(void); // Every tick.
void cart_draw(void); // Optional; once after every tick.

#include <cartty/types.h>

#include <cartty/host.h>
#include <cartty/macros.h>

#define CT_TRANSPARENT 255 // The colour that draws nothing.
#define CT_GRAY CT_GREY
#define CT_ALIGN_CENTER CT_ALIGN_CENTRE
#define CT_PI 3.14159265358979F

// After a declaration of your own: has the compiler check parameter `at` as a printf format.
#define CT_FORMAT(at) __attribute__((format(printf, at, (at) + 1)))

// ---- The log, text, pictures and sound

// Writes a line to the log.
void ct_log(const char *format, ...) CT_FORMAT(1);

// Stops the cart with a fault: unless `condition` holds, or always, with a message.
#define ct_assert(condition) ((condition) ? (void)0 : ct_panic("assertion failed: %s", #condition))
_Noreturn void ct_panic(const char *format, ...) CT_FORMAT(1);

// Draws text as printf formats it, from its top left unless aligned.
// Text is UTF-8, and \n starts a new line. Once formatted it may have CT_TEXT_MAX bytes.
enum { CT_TEXT_MAX = 4096 };
void ct_text(float x, float y, int colour, const char *format, ...) CT_FORMAT(4);
void ct_text_aligned(float x, float y, CtAlign align, int colour, const char *format, ...)
    CT_FORMAT(5);

// Wraps to the `w` pixels from x, and aligns within them.
void ct_text_box(float x, float y, int w, CtAlign align, int colour, const char *format, ...)
    CT_FORMAT(6);

// The room that text takes, wrapped to `w` pixels if that is above 0.
CtSize ct_text_size(int w, const char *format, ...) CT_FORMAT(2);

// Stretches a frame over a rectangle.
void ct_sprite_scaled(CtAsset sprite, int frame, float x, float y, float w, float h, int flags);

// Puts a frame's centre at x, y, turned clockwise by `radians`.
void ct_sprite_rotated(CtAsset sprite, int frame, float x, float y, float radians, float scale,
                       int flags);

// In cells mode, a frame of box-drawing characters around a rectangle that is filled with `bg`.
typedef enum { CT_BOX_LIGHT, CT_BOX_ROUND, CT_BOX_HEAVY, CT_BOX_DOUBLE } CtBoxStyle;
void ct_box(int x, int y, int w, int h, CtBoxStyle style, int fg, int bg);

// Sets an even ct_pattern that lets `amount` of the pixels through, from 0 to 1.
void ct_dither(float amount);

// Ends ct_clip.
static inline void ct_clip_reset(void) {
    ct_clip(0, 0, ct_screen_width(), ct_screen_height());
}

// Plays a sound once, at full volume.
static inline CtVoice ct_play(CtAsset sound) {
    return ct_play_with(sound, 1, 0, 1);
}

// Loops music in place of the last, or with 0 stops it.
static inline CtVoice ct_music(CtAsset sound) {
    return ct_music_with(sound, 1, 0, true);
}

// ---- Numbers and input

int ct_random_int(int low, int high); // Both included.
float ct_random_float(float low, float high);
bool ct_chance(float probability); // True that often, from 0 to 1.

// Puts an array of any type in a random order.
#define ct_shuffle(array, count) ct_shuffle_bytes(array, count, sizeof *(array))

// The nearest number from `low` to `high`.
static inline float ct_clamp(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

// `from` at 0, `to` at 1, and in proportion elsewhere.
static inline float ct_lerp(float from, float to, float fraction) {
    return from + (to - from) * fraction;
}

// Of two colours as 0xRRGGBB, for ct_palette_set.
static inline uint32_t ct_lerp_rgb(uint32_t from, uint32_t to, float fraction) {
    uint32_t rgb = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        float part = ct_lerp((float)(from >> shift & 255), (float)(to >> shift & 255), fraction);
        rgb |= (uint32_t)ct_clamp(part + 0.5F, 0, 255) << shift;
    }
    return rgb;
}

// Moves toward a target by at most `step`.
static inline float ct_approach(float value, float target, float step) {
    return ct_clamp(target, value - step, value + step);
}

// The length of a tick.
static inline float ct_dt(void) {
    return 1 / (float)ct_tick_rate();
}

// As ct_pressed, and again about ten times a second while the button is held: for menus and turns.
bool ct_repeated(int player, CtButton button);

// -1, 0 or 1, from the directions that are down.
static inline int ct_input_x(int player) {
    return ct_down(player, CT_RIGHT) - ct_down(player, CT_LEFT);
}

// The same for Up, which is -1, and Down.
static inline int ct_input_y(int player) {
    return ct_down(player, CT_DOWN) - ct_down(player, CT_UP);
}

// ---- Entities and components

// Declares a struct that entities can have, also in a header. A field is (TYPE, name), or
// (TYPE, name, count) for an array, of any number type, enum, bool, CtEntity, CtAsset or CtVec.
//
//     CT_COMPONENT(Health, (int, points), (float, safe_for));
//     CT_TAG(Coin);
//
// Each takes its size times `entities` of the cart's ram, unless it is limited to `most`.
#define CT_COMPONENT(Type, ...) CT_COMPONENT_LIMITED(Type, INT32_MAX, __VA_ARGS__)
#define CT_COMPONENT_LIMITED(Type, most, ...) CT_DEFINE_COMPONENT_(Type, most, __VA_ARGS__)
#define CT_TAG(Type) CT_DEFINE_TAG_(Type)

// ct_add(hero, Health, .points = 3) replaces any that it had; the other fields are zero. ct_add and
// ct_get never give NULL: for an entity that is gone they give a stand-in, which changes nothing.
// ct_try gives NULL when there is none, and ct_count is how many entities have one.
// Every such pointer lasts until the end of the tick, and no longer. Keep the entity instead.
#define ct_add(entity, Type, ...) \
    ((Type *)ct_add_bytes(entity, &ct_kind_##Type, &(Type){__VA_ARGS__}))
#define ct_get(entity, Type) ((Type *)ct_get_bytes(entity, &ct_kind_##Type))
#define ct_try(entity, Type) ((Type *)ct_component_find(entity, ct_kind_##Type.id, CT_FIND_PRESENT))
#define ct_has(entity, Type) (ct_try(entity, Type) != NULL)
#define ct_remove(entity, Type) ct_component_remove(entity, ct_kind_##Type.id)
#define ct_count(Type) ct_component_count(ct_kind_##Type.id, false)

// Goes through the entities that have all of up to six components, in the order that the first was
// added, so name the rarest first. It skips what is destroyed or added meanwhile.
//
//     CT_EACH(enemy, (Health, health), (CtBody, body), (Marked)) { ... }
#define CT_EACH(entity, ...) CT_EACH_(entity, __VA_ARGS__)

// A place and a velocity. The console moves it, as it acts on each of the components that follow.
typedef struct {
    float x, y;    // Its middle.
    float vx, vy;  // Pixels a second.
    float gravity; // What a second adds to vy.
    float bounce;  // How much speed it keeps at an edge or a wall, from 0 to 1.
    float radius;  // For ct_bounds.
    CtEdge edge;
} CtBody;

// The shape that collision queries find, and that a CtMover slides by. To switch it off for a
// while, give it a layer that no query asks for.
typedef struct {
    float w, h;       // A box,
    float radius;     // or a circle, when this is above 0.
    float x, y;       // Its middle, from the body.
    uint32_t layers;  // Bits of the game's choosing, which the masks of queries select. 0 means 1.
    uint32_t ignores; // Layers that it never touches.
} CtCollider;

// Drawn with its middle on the body, over what the cart drew on that layer.
typedef struct {
    CtAsset asset;
    int frame;
    float depth;  // Greater is in front; then the newer is.
    uint32_t age; // Ticks into the animation.
    int16_t x, y; // From the body.
    uint16_t animation;
    uint8_t layer;
    bool flip_x, flip_y, hidden;
    bool by_y;            // Adds the body's y to the depth, for a view from above.
    bool finished;        // An animation that does not loop has ended.
    uint16_t flash_ticks; // Counts down before it is drawn. While above 0, the whole sprite
    uint8_t flash_colour; // is of this colour.
} CtSprite;

// Destroys the entity when it runs out.
typedef struct {
    float seconds; // Until it is destroyed.
} CtLifetime;

// Holds a child at this distance from its parent, whatever its own body does.
typedef struct {
    float x, y;
} CtOffset;

// Makes a body slide along the solid tiles of a map at 0, 0, by the box of its collider. So do the
// cart's own changes to x and y, of up to a tile; a longer one is a leap, through anything.
typedef struct {
    CtAsset map;
    float max_fall; // A limit on vy, if above 0.
    bool drops;     // Falls through one-way floors.
    bool fenced;    // Cannot leave the map.
    uint32_t rides; // Colliders on these layers are one-way floors too, and carry it as they move.
    bool on_floor, on_ceiling, on_left, on_right; // What stopped its last move.
    CtEntity floor;                               // The collider that it stands on, or 0.
    float air_seconds; // Since it was last on a floor; allow a jump for a moment longer.
    uint32_t touching; // The CtTileFlags of the tiles that it is in.

    // The rest is the SDK's.
    CtVec from, floor_at;
    bool has_moved;
} CtMover;

extern CtKind ct_kind_CtBody, ct_kind_CtCollider, ct_kind_CtSprite, ct_kind_CtLifetime,
    ct_kind_CtOffset, ct_kind_CtMover;

// A new entity with a body there: ct_spawn(8, 8), or ct_spawn(8, 8, .vx = 30, .gravity = 400).
#define ct_spawn(at_x, at_y, ...) ct_spawn_body(&(CtBody){.x = (at_x), .y = (at_y), __VA_ARGS__})
CtEntity ct_spawn_body(const CtBody *body);

// Short for ct_get(entity, CtBody).
static inline CtBody *ct_body(CtEntity entity) {
    return ct_get(entity, CtBody);
}

// As ct_smooth: what follows slides between ticks with the entity's body.
static inline void ct_smooth_entity(CtEntity entity) {
    const CtBody *body = ct_body(entity);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a key beyond the cart's memory.
    ct_smooth((const void *)(uintptr_t)~entity, body->x, body->y);
}

// Plays an animation of the entity's sprite, unless that one is already playing. "" is the unnamed
// one, or else all its frames. NULL stops, after which the same one starts afresh.
void ct_animate(CtEntity entity, const char *name);

// Shows the entity's sprite as a silhouette for a moment, as when it is hit.
void ct_flash(CtEntity entity, int colour, float seconds);

// Makes particles, given the fields of a CtBurst:
//
//     ct_burst(x, y, .count = 12, .speed = 40, .colours = {CT_WHITE, CT_YELLOW});
#define ct_burst(x, y, ...) ct_emit(x, y, &(CtBurst){__VA_ARGS__})

// A global struct whose fields outlast a change of code under `cartty run --watch`, as components
// do, and show in the inspector. Other variables start afresh. It may be in a header.
//
//     CT_STATE(game, (CtEntity, hero), (int, score));   ...   game.score++;
#define CT_STATE(state, ...) CT_DEFINE_STATE_(state, __VA_ARGS__)

// ---- Collision. A mask selects colliders by their layers. Answers come oldest first.

#define CT_ANY UINT32_MAX // The mask of every layer.

// The first that overlaps an entity or covers a point, or 0.
CtEntity ct_touching(CtEntity entity, uint32_t mask);
CtEntity ct_entity_at(float x, float y, uint32_t mask);

// Loops in which `other` is each entity that overlaps the entity `own`, a rectangle or a circle.
#define CT_EACH_TOUCHING(other, own, layer_mask) \
    CT_EACH_FOUND_(other, .entity = (own), .w = -1, .mask = (layer_mask))
#define CT_EACH_IN_RECT(other, left, top, width, height, layer_mask)            \
    CT_EACH_FOUND_(other, .x = (left), .y = (top), .w = (width), .h = (height), \
                   .mask = (layer_mask))
#define CT_EACH_IN_CIRCLE(other, middle_x, middle_y, reach, layer_mask) \
    CT_EACH_FOUND_(other, .x = (middle_x), .y = (middle_y), .radius = (reach), .mask = (layer_mask))

// Every overlapping pair, once: CT_EACH_PAIR(shot, SHOTS, enemy, ENEMIES) { ... }. It skips a pair
// of which one has been destroyed meanwhile. One such loop cannot run inside another.
#define CT_EACH_PAIR(first, first_mask, second, second_mask) \
    CT_EACH_PAIR_(first, first_mask, second, second_mask)

// ---- Maps

// Its grid, and how many layers and objects it has.
static inline CtMapInfo ct_map_info(CtAsset map) {
    CtMapInfo info;
    ct_map_facts(map, &info);
    return info;
}

int ct_layer_named(CtAsset map, const char *name); // Its number, or -1.

// The CtTileFlags under a point.
uint32_t ct_flags_at(CtAsset map, float x, float y);

// Goes through a map's objects of one type, or with NULL all: `object` is a CtObject.
#define CT_EACH_OBJECT(object, map, type) \
    for (CtObject object = {.index = -1}; ct_next_object(map, type, &object);)

// Where an object's middle is.
CtVec ct_object_middle(const CtObject *object);

// A property that the editor gave, or else `otherwise`:
// ct_property(map, CT_OF_OBJECT, door.index, "speed", 20). `true` is 1. A text lasts as long as the
// game: the first call for it makes a copy with malloc.
float ct_property(CtAsset map, CtOwner owner, int index, const char *name, float otherwise);
const char *ct_property_text(CtAsset map, CtOwner owner, int index, const char *name,
                             const char *otherwise);

// ---- Scenes. Entities, timers and tweens end with the scene that made them.

typedef struct {
    const char *name;
    void (*enter)(void);
    void (*tick)(void); // After cart_tick.
    void (*draw)(void); // Before cart_draw.
    void (*leave)(void);
    bool is_overlay; // When pushed, it pauses nothing.
} CtScene;

// Defines one: CT_SCENE(title, .tick = title_tick, .draw = title_draw). To name one earlier in the
// file, or in a header, put `extern const CtScene title;` there.
#define CT_SCENE(scene, ...)                             \
    const CtScene scene = {.name = #scene, __VA_ARGS__}; \
    CT_KEEP_(scene, "scene " #scene, NULL, "")

// These take effect between this tick and the next. Under a pushed scene, which starts drawing on
// layer 15, the world is paused, and the other scenes are drawn but do not tick.
void ct_scene_go(const CtScene *scene); // Leaves every scene, also to start the same one again.
void ct_scene_push(const CtScene *scene);
void ct_scene_pop(void);
const CtScene *ct_scene(void); // The top one, or NULL.

// As ct_scene_go, half-way through a fade to a colour and back. Until then, more are ignored.
void ct_scene_fade(const CtScene *scene, int colour, float seconds);

// How many ticks this scene has had: 0 during its first. Outside its functions, the lowest that
// runs.
uint32_t ct_scene_ticks(void);

// The entity, with its children, outlives its scene. ct_set_scope(entity, 1) gives it to the
// lowest.
static inline void ct_keep(CtEntity entity) {
    ct_set_scope(entity, 0);
}

// ---- Timers. Each waits at least one tick. Those of an entity end with it.

typedef uint32_t CtTimer; // Zero is none.

// Calls a function once after so long, or again and again. Each call comes in the tick nearest to
// its time, so repeats do not drift; but a timer makes no more than one call a tick.
CtTimer ct_after(float seconds, void (*call)(void));
CtTimer ct_every(float seconds, void (*call)(void));
CtTimer ct_entity_after(CtEntity entity, float seconds, void (*call)(CtEntity));
CtTimer ct_entity_every(CtEntity entity, float seconds, void (*call)(CtEntity));

void ct_cancel(CtTimer timer);  // Harmless once it has ended.
bool ct_pending(CtTimer timer); // Whether it has yet to end.

// ---- A camera for layer 0. ct_scene_go puts it back at 0, 0, with no target and no limits.

// Keeps a body, or a point, in the middle. `lag` is about how long it takes to catch up.
void ct_camera_follow(CtEntity entity, float lag);
void ct_camera_look_at(float x, float y, float lag);

void ct_camera_limits(float x, float y, float w, float h); // What it may show.
void ct_camera_shake(float pixels, float seconds);         // It dies away over that time.

// Makes a layer move `factor` times as far as the camera; 0 leaves it to ct_camera.
void ct_camera_parallax(int layer, float factor);

CtVec ct_camera_position(void); // The point at the screen's top left.

#endif
