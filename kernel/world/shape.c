// Doubles keep small circles exact far from the origin.
#include "kernel/world/shape.h"

typedef struct {
    double x, y, radius;
} Circle;

static Circle circle_in(Area box) {
    return (Circle){((double)box.left + box.right) / 2, ((double)box.top + box.bottom) / 2,
                    ((double)box.right - box.left) / 2};
}

static double gap(double at, double low, double high) {
    return at < low ? low - at : at > high ? at - high : 0;
}

bool shapes_overlap_round(const Shape *a, const Shape *b) {
    Circle circle = circle_in((a->is_round ? a : b)->box);
    const Shape *other = a->is_round ? b : a;
    double dx = gap(circle.x, other->box.left, other->box.right);
    double dy = gap(circle.y, other->box.top, other->box.bottom);
    if (other->is_round) {
        Circle second = circle_in(other->box);
        dx = second.x - circle.x;
        dy = second.y - circle.y;
        circle.radius += second.radius;
    }
    return dx * dx + dy * dy < circle.radius * circle.radius;
}

static bool circle_meets_ray(Circle circle, Ray ray, RayHit *hit) {
    double x = ray.from.x - circle.x;
    double y = ray.from.y - circle.y;
    double outside = x * x + y * y - circle.radius * circle.radius;
    double approach = -(x * ray.by.x + y * ray.by.y);
    double room =
        approach * approach - ((double)ray.by.x * ray.by.x + (double)ray.by.y * ray.by.y) * outside;
    *hit = (RayHit){0};
    if (outside < 0 || approach <= 0 || room <= 0 || circle.radius <= 0) {
        return outside < 0;
    }
    double t = outside / (approach + __builtin_sqrt(room));
    *hit = (RayHit){
        (float)t,
        {(float)((x + t * ray.by.x) / circle.radius), (float)((y + t * ray.by.y) / circle.radius)}};
    return t < 1;
}

// The part of a ray that lies between two parallel sides.
typedef struct {
    double enters, leaves;
} RaySpan;

static RaySpan stretch_within(double from, double by, double low, double high) {
    if (by == 0) {
        return from >= low && from < high ? (RaySpan){-1, 2} : (RaySpan){2, -1};
    }
    return (RaySpan){((by > 0 ? low : high) - from) / by, ((by > 0 ? high : low) - from) / by};
}

bool shape_meets_ray(const Shape *shape, Ray ray, RayHit *hit) {
    Area box = shape->box;
    if (shape->is_round) {
        return circle_meets_ray(circle_in(box), ray, hit);
    }
    RaySpan x = stretch_within(ray.from.x, ray.by.x, box.left, box.right);
    RaySpan y = stretch_within(ray.from.y, ray.by.y, box.top, box.bottom);
    double enters = x.enters > y.enters ? x.enters : y.enters;
    double leaves = x.leaves < y.leaves ? x.leaves : y.leaves;
    *hit = (RayHit){0};
    if (enters >= 0 && enters < 1) {
        hit->fraction = (float)(enters + 0); // Which is never minus zero.
        hit->normal =
            x.enters > y.enters ? (Vec){ray.by.x > 0 ? -1 : 1, 0} : (Vec){0, ray.by.y > 0 ? -1 : 1};
    }
    return enters < leaves && enters < 1 && leaves > 0;
}
