// cartty/types.h: what passes between a cart and the console. Include <cartty.h> instead.
#ifndef CARTTY_TYPES_H
#define CARTTY_TYPES_H

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t CtAsset;  // A constant from "assets.h", or a CtFont. Zero is none.
typedef uint32_t CtVoice;  // A handle to a sound that was started. Zero is none.
typedef uint32_t CtEntity; // A handle. Zero is none. A destroyed one is safe in every call.

typedef struct {
    int w, h;
} CtSize;

typedef struct {
    float x, y;
} CtVec;

typedef struct {
    int kind; // A CtEventKind, which says what the other fields mean.
    int player;
    int code;
    int x, y;
} CtEvent;

typedef struct {
    char name[12]; // Printable UTF-8. Outside a kiosk it is "you".
    int points;
    bool is_own; // True if the score is this player's, whatever name it has.
} CtScore;

// Describes how ct_sprite_warp draws a rectangle of a frame. The point (u, v) of that rectangle is
// drawn at x, y + (u - pivot_u) * across + (v - pivot_v) * down.
typedef struct {
    int left, top, w, h;
    float pivot_u, pivot_v;
    float across_x, across_y;
    float down_x, down_y;
} CtWarp;

// A named rectangle of a sprite's frame, as drawn with Aseprite's slice tool.
typedef struct {
    int x, y, w, h;
    int left, top, right, bottom; // The widths of a nine-slice's borders, and otherwise 0.
    int pivot_x, pivot_y;         // From the frame's top left. Without a pivot, the slice's middle.
} CtSlice;

// A side of a collision shape in a map. The sides run clockwise around the shape.
typedef struct {
    CtVec from, to;
    uint32_t flags; // The shape's CtTileFlag bits.
} CtSide;

typedef struct {
    int columns, rows;
    int tile_w, tile_h;
    int layers;
    int objects;
} CtMapInfo;

typedef struct {
    char type[64]; // Its class in Tiled, or its entity's identifier in LDtk.
    char name[64];
    float x, y, w, h; // Its top left corner and its size.
    float degrees;    // Its rotation, clockwise around that corner.
    uint32_t id;      // Its id in the editor.
    int tile;         // For a tile object its tile's number, and otherwise -1.
    CtAsset sprite;   // With `frame` and `flips`, what to pass to ct_sprite to draw that tile.
    int frame;
    int flips;
    int point_count; // The number of its points, for ct_map_point.
    int index;       // Its index among the map's objects, for ct_property.
} CtObject;

// A burst of particles. Each gets a random speed from a quarter to all of `speed`, and a random
// lifetime from half to all of `seconds`.
typedef struct {
    int count;
    float seconds; // 0 means half a second.
    float speed;
    float angle, spread; // The direction and width of the fan. A spread of 0 is a full circle.
    float radius;        // The radius of the disc in which they start.
    float vx, vy;        // A velocity that is added to each particle's.
    float gravity;
    float drag;         // A drag of 1 removes about two thirds of the speed in a second.
    CtAsset sprite;     // If set, its frames are shown in turn over a particle's life.
    uint8_t colours[4]; // Otherwise, a square shows these in turn. Trailing zeros are ignored.
    uint8_t size;       // The size of that square. 0 means 1.
    uint8_t layer;
} CtBurst;

// The area that ct_overlaps searches. If `entity` is set, it is that entity's collider. Otherwise,
// if `radius` is set, it is a circle around x, y. Otherwise it is a box with its top left at x, y,
// which may be as thin as a line or a point.
typedef struct {
    CtEntity entity;
    float x, y, w, h;
    float radius;
    uint32_t mask;
} CtProbe;

typedef struct {
    CtEntity entity;
    CtVec at;       // The point that was hit, or the ray's end if it hit nothing.
    CtVec normal;   // The surface's normal, or zero if the ray started inside.
    float fraction; // How far along the ray the hit is, from 0 to 1.
} CtHit;

typedef struct {
    const char *name;
    uint32_t type; // A CtFieldType.
    uint32_t offset;
    uint32_t size; // The size of one element.
    uint32_t count;
} CtField;

// Describes a struct, so that its fields can be found by name.
typedef struct {
    const char *name;
    uint32_t size;
    uint32_t field_count;
    const CtField *fields;
} CtLayout;

// The state of a ct_query_next loop. Set `components`, and leave the rest zero.
typedef struct {
    uint32_t next, end;
    int components[6];
    void *items[6];
} CtQuery;

#endif
