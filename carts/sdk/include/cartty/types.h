// cartty/types.h: what passes between a cart and the console. Include <cartty.h> instead.
#ifndef CARTTY_TYPES_H
#define CARTTY_TYPES_H

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t CtAsset;  // A constant from "assets.h", or a CtFont. Zero is none.
typedef uint32_t CtVoice;  // A sound that was started. Zero is none.
typedef uint32_t CtEntity; // Zero is none. One that has been destroyed is harmless in every call.

typedef struct {
    int w, h;
} CtSize;

typedef struct {
    float x, y;
} CtVec;

typedef struct {
    int kind; // A CtEventKind, which says what the rest mean.
    int player;
    int code;
    int x, y;
} CtEvent;

typedef struct {
    char name[12]; // Printable UTF-8. Outside a kiosk it is "you".
    int points;
    bool is_own; // It is this player's, whatever name it has.
} CtScore;

// The point (u, v) of the rectangle lands at x, y + (u - pivot_u) * across + (v - pivot_v) * down.
typedef struct {
    int left, top, w, h;
    float pivot_u, pivot_v;
    float across_x, across_y;
    float down_x, down_y;
} CtWarp;

typedef struct {
    int columns, rows;
    int tile_w, tile_h;
    int layers;
    int objects;
} CtMapInfo;

typedef struct {
    char type[64]; // Its class, or its LDtk entity's name.
    char name[64];
    float x, y, w, h; // From its top left.
    float degrees;    // Clockwise, around that corner.
    uint32_t id;      // As the editor numbers it.
    int tile;         // Its number if it is a tile, else -1. The next three draw that tile.
    CtAsset sprite;
    int frame;
    int flips;
    int point_count; // For ct_map_point.
    int index;       // Among the map's objects, for ct_property.
} CtObject;

// Each particle gets from a quarter to all of `speed`, and from half to all of `seconds`.
typedef struct {
    int count;
    float seconds; // 0 means half a second.
    float speed;
    float angle, spread; // The middle and the width of the fan. No spread means all round.
    float radius;        // Of the disc that they start in.
    float vx, vy;        // Added to each.
    float gravity;
    float drag;         // 1 takes about two thirds of the speed in a second.
    CtAsset sprite;     // Its frames are shown over a particle's life,
    uint8_t colours[4]; // or else these, as squares. Zeros at the end are left out.
    uint8_t size;       // Of those; 0 means 1.
    uint8_t layer;
} CtBurst;

// What ct_overlaps looks in: an entity's collider; or else a circle around x, y; or else a box with
// its top left there, which may be a line or a point.
typedef struct {
    CtEntity entity;
    float x, y, w, h;
    float radius;
    uint32_t mask;
} CtProbe;

typedef struct {
    CtEntity entity;
    CtVec at;       // The ray's end when it hit nothing.
    CtVec normal;   // Zero when it began inside.
    float fraction; // Of its length.
} CtHit;

typedef struct {
    const char *name;
    uint32_t type; // A CtFieldType.
    uint32_t offset;
    uint32_t size; // Of one element.
    uint32_t count;
} CtField;

// A struct, described so that its fields can be found by name.
typedef struct {
    const char *name;
    uint32_t size;
    uint32_t field_count;
    const CtField *fields;
} CtLayout;

// Starts zeroed, but for the components.
typedef struct {
    uint32_t next, end;
    int components[6];
    void *items[6];
} CtQuery;

#endif
