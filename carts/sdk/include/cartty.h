// cartty.h: all that most carts need. The console's own calls are in <cartty/host.h>, which this
// includes; docs/api.md lists everything. What follows here is compiled into a cart that uses it.
//
// There is more in <cartty/...>: actions.h, canvas.h, geometry.h, grid.h, memory.h, save.h,
// systems.h, tween.h and ui.h. Distances are in pixels, times in seconds, and angles in radians,
// clockwise from the right.
#ifndef CARTTY_H
#define CARTTY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The cart defines these three functions. It may draw in the last two, and nothing that it draws
// lasts into the next tick.
void cart_init(void); // Optional. Runs once, before the first tick.
void cart_tick(void); // Runs on every tick. A game made of scenes may leave it out.
void cart_draw(void); // Optional. Runs once after every tick.

#include <cartty/types.h>

#include <cartty/host.h>
#include <cartty/macros.h>

#define CT_TRANSPARENT 255 // The colour that draws nothing.
#define CT_GRAY CT_GREY
#define CT_ALIGN_CENTER CT_ALIGN_CENTRE
#define CT_PI 3.14159265358979F

// Put this after a function declaration of your own to have the compiler check parameter number
// `at` as a printf format.
#define CT_FORMAT(at) __attribute__((format(printf, at, (at) + 1)))

// ---- The log, text, pictures and sound

// Writes a line to the log, formatted as by printf.
void ct_log(const char *format, ...) CT_FORMAT(1);

// ct_assert stops the cart with a fault if `condition` is false. ct_panic always does, with a
// formatted message.
#define ct_assert(condition) ((condition) ? (void)0 : ct_panic("assertion failed: %s", #condition))
_Noreturn void ct_panic(const char *format, ...) CT_FORMAT(1);

// Draw text that is formatted as by printf. x, y is its top left, unless `align` says otherwise.
// Text is UTF-8, and \n starts a new line. The formatted text may have up to CT_TEXT_MAX bytes.
enum { CT_TEXT_MAX = 4096 };
void ct_text(float x, float y, int colour, const char *format, ...) CT_FORMAT(4);
void ct_text_aligned(float x, float y, CtAlign align, int colour, const char *format, ...)
    CT_FORMAT(5);

// Change the colour within any text, and change it back. The colour is a named one or a plain
// number. For a variable, put "\v[%d]" in the format.
//
//     ct_text(4, 4, CT_WHITE, "the " CT_INK(CT_RED) "red" CT_INK_END " key");
#define CT_INK(colour) "\v[" CT_STRING_(colour) "]"
#define CT_INK_END "\v[]"

// Draws text that is wrapped and aligned within a column `w` pixels wide, whose left edge is at x.
void ct_text_box(float x, float y, int w, CtAlign align, int colour, const char *format, ...)
    CT_FORMAT(6);

// Returns the size that the text would need, wrapped to `w` pixels if `w` is above 0.
CtSize ct_text_size(int w, const char *format, ...) CT_FORMAT(2);

// Draws a frame stretched to fill a rectangle.
void ct_sprite_scaled(CtAsset sprite, int frame, float x, float y, float w, float h, int flags);

// Draws a frame with its centre at x, y, scaled and rotated clockwise by `radians`.
void ct_sprite_rotated(CtAsset sprite, int frame, float x, float y, float radians, float scale,
                       int flags);

// Returns a frame's slice of that name, or its first slice for NULL. If there is none, `w` is 0.
CtSlice ct_slice(CtAsset sprite, int frame, const char *name);

// Draws a slice stretched to fill a rectangle, with its corners at their own size. One that has no
// borders is cut in thirds. For NULL it takes the first slice, or else the whole frame.
void ct_nine_slice(CtAsset sprite, int frame, const char *name, float x, float y, float w, float h);

// For this tick, blends this layer and those beneath it toward a colour, except where ct_light
// shines. `amount` is from 0 to 1. It covers the layer's entities, and all else on it, whenever
// drawn.
void ct_darkness(int colour, float amount);

// In cells mode, fills a rectangle with `bg` and gives it a border of box-drawing characters.
typedef enum { CT_BOX_LIGHT, CT_BOX_ROUND, CT_BOX_HEAVY, CT_BOX_DOUBLE } CtBoxStyle;
void ct_box(int x, int y, int w, int h, CtBoxStyle style, int fg, int bg);

// Sets an evenly spread ct_pattern that draws the fraction `amount` of the pixels, from 0 to 1.
void ct_dither(float amount);

// Removes the rectangle that ct_clip set.
static inline void ct_clip_reset(void) {
    ct_clip(0, 0, ct_screen_width(), ct_screen_height());
}

// Plays a sound once, at full volume.
static inline CtVoice ct_play(CtAsset sound) {
    return ct_play_with(sound, 1, 0, 1);
}

// Loops this music in place of the current music. 0 stops the music.
static inline CtVoice ct_music(CtAsset sound) {
    return ct_music_with(sound, 1, 0, true);
}

// ---- Numbers and input

int ct_random_int(int low, int high); // Returns a number from `low` to `high`, inclusive.
float ct_random_float(float low, float high);
bool ct_chance(float probability); // Returns true with that probability, from 0 to 1.

// Puts an array of any type in a random order.
#define ct_shuffle(array, count) ct_shuffle_bytes(array, count, sizeof *(array))

// Returns `value`, limited to the range from `low` to `high`.
static inline float ct_clamp(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

// Interpolates linearly: returns `from` when `fraction` is 0, and `to` when it is 1.
static inline float ct_lerp(float from, float to, float fraction) {
    return from + (to - from) * fraction;
}

// Interpolates between two 0xRRGGBB colours, for use with ct_palette_set.
static inline uint32_t ct_lerp_rgb(uint32_t from, uint32_t to, float fraction) {
    uint32_t rgb = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        float part = ct_lerp((float)(from >> shift & 255), (float)(to >> shift & 255), fraction);
        rgb |= (uint32_t)ct_clamp(part + 0.5F, 0, 255) << shift;
    }
    return rgb;
}

// Returns `value` moved toward `target` by at most `step`.
static inline float ct_approach(float value, float target, float step) {
    return ct_clamp(target, value - step, value + step);
}

// Returns the length of a tick in seconds.
static inline float ct_dt(void) {
    return 1 / (float)ct_tick_rate();
}

// Like ct_pressed, but also true about ten times a second while the button is held. Use it for
// menus and turn-based movement.
bool ct_repeated(int player, CtButton button);

// Return what the player's device calls a button, such as "Z" on a keyboard, "A" on a phone or
// "Cross" on a pad; or the four directions together, such as "Arrows" or "WASD". A button's name
// has at most nine characters, and is empty if nothing stands for the button. Ask again in each
// tick, since the player may pick up another device.
const char *ct_button_name(int player, CtButton button);
const char *ct_directions_name(int player);

// Adds an item to the console's menu, for as long as it is called in every tick. Returns true in
// the tick after the player chooses it. There is room for six, of up to 48 bytes each.
//
//     if (ct_menu_item("Options")) { ct_scene_push(&options); }
static inline bool ct_menu_item(const char *label) {
    return ct_menu_offer(label, __builtin_strlen(label));
}

// Returns the name that a player chose, or else one such as "Player 2". It is printable UTF-8 of up
// to CT_NAME_MAX bytes, and lasts until the next call for that player.
#define CT_NAME_MAX 15
const char *ct_player_name(int player);

// Returns -1 while Left is held, 1 while Right is held, and 0 for neither or both.
static inline int ct_input_x(int player) {
    return ct_down(player, CT_RIGHT) - ct_down(player, CT_LEFT);
}

// Returns -1 while Up is held, 1 while Down is held, and 0 for neither or both.
static inline int ct_input_y(int player) {
    return ct_down(player, CT_DOWN) - ct_down(player, CT_UP);
}

// ---- Entities and components

// Declare a component type, which is a struct that entities can have. A tag is a component with no
// fields. The declaration may be in a header. Each field is (TYPE, name), or (TYPE, name, count)
// for an array. TYPE may be any numeric type, an enum, bool, CtEntity, CtAsset, CtVec, CtSize,
// CtRect, CtCircle, or a struct that is declared with CT_STRUCT or these macros.
//
//     CT_COMPONENT(Health, (int, points), (float, safe_for));
//     CT_TAG(Coin);
//
// Each type takes its size times `entities` bytes of the cart's ram. CT_COMPONENT_LIMITED reserves
// room for only `most` components.
#define CT_COMPONENT(Type, ...) CT_COMPONENT_LIMITED(Type, INT32_MAX, __VA_ARGS__)
#define CT_COMPONENT_LIMITED(Type, most, ...) CT_DEFINE_COMPONENT_(Type, most, __VA_ARGS__)
#define CT_TAG(Type) CT_DEFINE_TAG_(Type)

// Declares a struct that can be a field of a component, a CT_STATE, a CT_SAVED or another such
// struct. Its fields are written in the same way.
//
//     CT_STRUCT(Item, (char, name, 12), (int, uses));
//     CT_STATE(game, (Item, bag, 8), (CtRect, room));
#define CT_STRUCT(Type, ...) CT_DEFINE_STRUCT_(Type, __VA_ARGS__)

// Add, get, test for, remove and count components. ct_add(hero, Health, .points = 3) adds a
// component whose other fields are zero, and replaces any that the entity had. ct_add and ct_get
// never return NULL: for an entity that no longer exists they return a dummy, and writing to that
// has no effect. ct_try returns NULL if the entity has no such component. ct_count returns how many
// entities have one. These pointers are valid only until the end of the tick, so store the entity
// instead.
#define ct_add(entity, Type, ...) \
    ((Type *)ct_add_bytes(entity, &ct_kind_##Type, &(Type){__VA_ARGS__}))
#define ct_get(entity, Type) ((Type *)ct_get_bytes(entity, &ct_kind_##Type))
#define ct_try(entity, Type) ((Type *)ct_component_find(entity, ct_kind_##Type.id, CT_FIND_PRESENT))
#define ct_has(entity, Type) (ct_try(entity, Type) != NULL)
#define ct_remove(entity, Type) ct_component_remove(entity, ct_kind_##Type.id)
#define ct_count(Type) ct_component_count(ct_kind_##Type.id, false)

// Loops over the entities that have all of the listed components, of which there may be six. They
// come in the order in which they got the first component; list the rarest first, for speed.
// Entities that are destroyed or added during the loop are skipped.
//
//     CT_EACH(enemy, (Health, health), (CtBody, body), (Marked)) { ... }
#define CT_EACH(entity, ...) CT_EACH_(entity, __VA_ARGS__)

// A position and a velocity. The console moves every body in each tick.
typedef struct {
    float x, y;    // The entity's centre.
    float vx, vy;  // Its velocity, in pixels a second.
    float gravity; // How much vy increases in a second.
    float bounce;  // The fraction of its speed that it keeps at an edge or a wall, from 0 to 1.
    float radius;  // Its size when it meets the edges of ct_bounds.
    CtEdge edge;
} CtBody;

// The shape that collision queries find, and that a CtMover keeps out of walls. To switch it off
// for a while, put it on a layer that no query asks for.
typedef struct {
    float w, h;       // The size of a box.
    float radius;     // If this is above 0, the shape is a circle instead.
    float x, y;       // The offset of its centre from the body.
    uint32_t layers;  // Bits of your choice, which the masks of queries select. 0 means 1.
    uint32_t ignores; // The layers that it never collides with.
} CtCollider;

// A sprite that the console draws centred on the body, over what the cart drew on that layer.
typedef struct {
    CtAsset asset;
    int frame;
    float depth;  // A greater depth is in front. At equal depth, the newer sprite is.
    uint32_t age; // The number of ticks since the animation started.
    int16_t x, y; // Its offset from the body.
    uint16_t animation;
    uint8_t layer;
    bool flip_x, flip_y, hidden;
    bool by_y;            // Adds the body's y to the depth, for a top-down view.
    bool finished;        // Set when an animation that does not loop has ended.
    uint16_t flash_ticks; // Counts down before each draw. The sprite flashes while above 0.
    uint8_t flash_colour; // The colour of the whole sprite during a flash.
} CtSprite;

// Turns, scales and recolours an entity's CtSprite. A field that is 0 changes nothing.
typedef struct {
    float angle;            // In radians, clockwise.
    float scale;            // 2 is twice the size.
    float scale_x, scale_y; // Further factors for its own width and height, to squash and stretch.
    float pivot_x, pivot_y; // The point that lies on the body, counted from the frame's centre.
    uint8_t from[16], to[16]; // Each colour in `from` is drawn as the one at that place in `to`.
} CtSpriteStyle;

// Destroys the entity when its time runs out.
typedef struct {
    float seconds; // The time that is left.
} CtLifetime;

// Holds a child at this offset from its parent, whatever its own body does.
typedef struct {
    float x, y;
} CtOffset;

// Keeps the box of an entity's collider out of the solid tiles and shapes of a map at 0, 0, and out
// of solid entities, and slides it along them. This also applies when the cart itself changes the
// body's x or y by up to one tile. A larger change is a teleport, and passes through walls.
typedef struct {
    CtAsset map;
    float max_fall; // If above 0, the largest vy that it may have.
    bool drops;     // If set, it falls through one-way floors.
    bool fenced;    // If set, it cannot leave the map.
    uint32_t rides; // Colliders on these layers are one-way platforms, which carry it along.
    bool on_floor, on_ceiling, on_left, on_right; // Where its last move was stopped.
    CtEntity floor;                               // The collider that it stands on, or 0.
    float air_seconds;   // The time since it was last on a floor, for forgiving jumps.
    uint32_t touching;   // The CtTileFlag bits of the tiles and shapes that it overlaps.
    uint32_t blocked_by; // Colliders on these layers stop it.
    uint32_t pushed_by;  // Movers on these layers push it, if it is among what blocks them.
    // It slips round a corner that it clips by up to this many pixels. 0 means a few, unless it
    // falls or bounces. Below 0 it never slips.
    float slip;
    CtEntity bumped; // The entity that its last move ran into or pushed, or 0.

    // The rest is the SDK's.
    CtVec from, floor_at;
    bool has_moved;
} CtMover;

extern CtKind ct_kind_CtBody, ct_kind_CtCollider, ct_kind_CtSprite, ct_kind_CtSpriteStyle,
    ct_kind_CtLifetime, ct_kind_CtOffset, ct_kind_CtMover;

// Create an entity with a body at that position. Other fields of the body may follow: ct_spawn(8,
// 8), or ct_spawn(8, 8, .vx = 30, .gravity = 400).
#define ct_spawn(at_x, at_y, ...) ct_spawn_body(&(CtBody){.x = (at_x), .y = (at_y), __VA_ARGS__})
CtEntity ct_spawn_body(const CtBody *body);

// Short for ct_get(entity, CtBody).
static inline CtBody *ct_body(CtEntity entity) {
    return ct_get(entity, CtBody);
}

// Like ct_smooth: what is drawn next slides between ticks with the entity's body.
static inline void ct_smooth_entity(CtEntity entity) {
    const CtBody *body = ct_body(entity);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a key beyond the cart's memory.
    ct_smooth((const void *)(uintptr_t)~entity, body->x, body->y);
}

// Plays an animation of the entity's sprite, unless it is already playing. "" plays the unnamed
// animation, or all frames if there is none. NULL stops the animation, so that the next call starts
// it from the beginning.
void ct_animate(CtEntity entity, const char *name);

// Shows the entity's sprite as a silhouette for a moment, as when it is hit.
void ct_flash(CtEntity entity, int colour, float seconds);

// Creates a burst of particles. The arguments after x and y are fields of a CtBurst:
//
//     ct_burst(x, y, .count = 12, .speed = 40, .colours = {CT_WHITE, CT_YELLOW});
#define ct_burst(x, y, ...) ct_emit(x, y, &(CtBurst){__VA_ARGS__})

// Declares a global struct whose fields keep their values when the code changes under `cartty run
// --watch`, as components do. Other variables start afresh. The inspector shows its fields, and the
// declaration may be in a header.
//
//     CT_STATE(game, (CtEntity, hero), (int, score));   ...   game.score++;
#define CT_STATE(state, ...) CT_DEFINE_STATE_(state, __VA_ARGS__)

// ---- Collision. A mask selects colliders by their layers. Results come oldest collider first.

#define CT_ANY UINT32_MAX // The mask that selects every layer.

// Return the first entity whose collider overlaps the given entity or covers the point, or 0.
CtEntity ct_touching(CtEntity entity, uint32_t mask);
CtEntity ct_entity_at(float x, float y, uint32_t mask);

// Loop over the entities that overlap the entity `own`, a rectangle or a circle. `other` names the
// loop's variable.
#define CT_EACH_TOUCHING(other, own, layer_mask) \
    CT_EACH_FOUND_(other, .entity = (own), .w = -1, .mask = (layer_mask))
#define CT_EACH_IN_RECT(other, left, top, width, height, layer_mask)            \
    CT_EACH_FOUND_(other, .x = (left), .y = (top), .w = (width), .h = (height), \
                   .mask = (layer_mask))
#define CT_EACH_IN_CIRCLE(other, middle_x, middle_y, reach, layer_mask) \
    CT_EACH_FOUND_(other, .x = (middle_x), .y = (middle_y), .radius = (reach), .mask = (layer_mask))

// Loops over every overlapping pair once: CT_EACH_PAIR(shot, SHOTS, enemy, ENEMIES) { ... }. A pair
// is skipped if either entity has been destroyed during the loop. These loops cannot be nested.
#define CT_EACH_PAIR(first, first_mask, second, second_mask) \
    CT_EACH_PAIR_(first, first_mask, second, second_mask)

// ---- Maps

// Returns the size of a map's grid and its numbers of layers and objects.
static inline CtMapInfo ct_map_info(CtAsset map) {
    CtMapInfo info;
    ct_map_facts(map, &info);
    return info;
}

int ct_layer_named(CtAsset map, const char *name); // Returns the layer's number, or -1.

// Returns the CtTileFlag bits of the tiles and shapes under a point.
uint32_t ct_flags_at(CtAsset map, float x, float y);

// Loops over a map's objects of one type, or over all of them if `type` is NULL. `object` names the
// loop's variable, a CtObject.
#define CT_EACH_OBJECT(object, map, type) \
    for (CtObject object = {.index = -1}; ct_next_object(map, type, &object);)

// Returns the position of an object's centre.
CtVec ct_object_middle(const CtObject *object);

// Return a property that was set in the map editor, or `otherwise` if there is none:
// ct_property(map, CT_OF_OBJECT, door.index, "speed", 20). As a number, `true` is 1. A returned
// string stays valid for the whole game, because the first call copies it with malloc.
float ct_property(CtAsset map, CtOwner owner, int index, const char *name, float otherwise);
const char *ct_property_text(CtAsset map, CtOwner owner, int index, const char *name,
                             const char *otherwise);

// ---- Scenes. Entities, timers and tweens end with the scene that created them.

typedef struct {
    const char *name;
    void (*enter)(void);
    void (*tick)(void); // Runs after cart_tick.
    void (*draw)(void); // Runs before cart_draw.
    void (*leave)(void);
    bool is_overlay; // If set, pushing this scene does not pause the world.
} CtScene;

// Defines a scene: CT_SCENE(title, .tick = title_tick, .draw = title_draw). To refer to it earlier
// in the file or from a header, declare `extern const CtScene title;` there.
#define CT_SCENE(scene, ...)                             \
    const CtScene scene = {.name = #scene, __VA_ARGS__}; \
    CT_KEEP_(scene, "scene " #scene, NULL, "")

// Change the stack of scenes, between this tick and the next. A pushed scene starts drawing on
// layer 15. While it is on top, the world is paused, and the scenes beneath are drawn but do not
// tick.
void ct_scene_go(const CtScene *scene); // Replaces all scenes. It can restart the current one.
void ct_scene_push(const CtScene *scene);
void ct_scene_pop(void);
const CtScene *ct_scene(void); // Returns the top scene, or NULL.

// Fades to a colour, calls ct_scene_go, and fades back. Further calls are ignored until the scene
// has changed.
void ct_scene_fade(const CtScene *scene, int colour, float seconds);

// Returns how many ticks the current scene has run, which is 0 during its first. Outside a scene's
// functions, it refers to the lowest scene that is running.
uint32_t ct_scene_ticks(void);

// Makes an entity and its children outlive their scene. To give them to the bottom scene instead,
// call ct_set_scope(entity, 1).
static inline void ct_keep(CtEntity entity) {
    ct_set_scope(entity, 0);
}

// ---- Timers. Each waits at least one tick. An entity's timers end when it is destroyed.

typedef uint32_t CtTimer; // A handle to a timer or a tween. Zero is none.

// Call a function once after a delay, or repeatedly. Each call comes in the tick that is nearest to
// its time, so repeats do not drift. A timer makes at most one call in a tick.
CtTimer ct_after(float seconds, void (*call)(void));
CtTimer ct_every(float seconds, void (*call)(void));
CtTimer ct_entity_after(CtEntity entity, float seconds, void (*call)(CtEntity));
CtTimer ct_entity_every(CtEntity entity, float seconds, void (*call)(CtEntity));

void ct_cancel(CtTimer timer);  // Stops a timer or a tween. Harmless if it has ended.
bool ct_pending(CtTimer timer); // Returns true until it has ended.

// ---- A camera for layer 0. ct_scene_go resets it to 0, 0, with no target, limits or zoom.

// Keep an entity's body, or a point, in the middle of the screen. `lag` is roughly how many seconds
// the camera takes to catch up.
void ct_camera_follow(CtEntity entity, float lag);
void ct_camera_look_at(float x, float y, float lag);

void ct_camera_limits(float x, float y, float w, float h); // Keeps the view within this area.
void ct_camera_shake(float pixels, float seconds);         // Starts a shake that dies away.

// Makes a layer move `factor` times as far as the camera. With 0, only ct_camera moves the layer.
void ct_camera_parallax(int layer, float factor);

// Sets the ct_zoom of every layer that the camera moves, and keeps the zoomed view in its limits.
void ct_camera_zoom(float factor);

CtVec ct_camera_position(void); // Returns the point at the top left of the screen, at a zoom of 1.

// Returns the point of the world that shows at a point of the screen, such as the mouse's.
CtVec ct_screen_to_world(float x, float y);

#endif
