// geom2d's questions about convex solids, put to Box2D 2.4. All that can be made beforehand is, and
// a world is the bare tree, with no bodies or fixtures. A hit gives its `t` or depth, and a miss
// -1.
#pragma once

#include <algorithm>
#include <box2d/b2_distance.h>
#include <box2d/box2d.h>
#include <vector>

namespace box2d {

// NOLINTNEXTLINE(cert-err58-cpp): it cannot throw, though Box2D does not say so
inline const b2Transform IDENTITY({0, 0}, b2Rot(0));

// Box2D 2.4 has no capsule. To GJK that is two points and a radius, and to a ray two circles and a
// box.
struct Solid {
  int count; // of points: 1 for a circle, 2 for a capsule
  float radius;
  b2AABB bounds;
  b2Vec2 ends[2];
  b2CircleShape circle, far_end;
  b2PolygonShape polygon;
};

inline Solid solid_of(const std::vector<b2Vec2> &points, float radius) {
  b2Vec2 p = points.front(), q = points.back(), axis = q - p, margin(radius, radius);
  Solid made{static_cast<int>(points.size()), radius, {p, p}, {p, q}, {}, {}, {}};
  for (b2Vec2 point : points) made.bounds.Combine({point - margin, point + margin});
  made.circle.m_p = p;
  made.far_end.m_p = q;
  made.circle.m_radius = made.far_end.m_radius = radius;
  made.polygon.m_radius = 0;
  if (made.count > 2) made.polygon.Set(points.data(), made.count);
  if (made.count == 2)
    made.polygon.SetAsBox(axis.Length() / 2, radius, p + 0.5F * axis, b2Atan2(axis.y, axis.x));
  return made;
}

inline b2DistanceProxy proxy(const Solid &solid) {
  b2DistanceProxy made;
  made.m_vertices = solid.count > 2 ? solid.polygon.m_vertices : solid.ends;
  made.m_count = solid.count;
  made.m_radius = solid.radius;
  return made;
}

inline float raycast(b2RayCastInput ray, const Solid &solid) {
  b2RayCastOutput hit;
  float t = -1;
  if (solid.count > 1 && solid.polygon.RayCast(&hit, ray, IDENTITY, 0))
    t = ray.maxFraction = hit.fraction;
  if (solid.count < 3 && solid.circle.RayCast(&hit, ray, IDENTITY, 0))
    t = ray.maxFraction = hit.fraction;
  if (solid.count == 2 && solid.far_end.RayCast(&hit, ray, IDENTITY, 0)) t = hit.fraction;
  return t;
}

inline float distance(const Solid &a, const Solid &b, bool with_radii = true) {
  b2DistanceInput input{proxy(a), proxy(b), IDENTITY, IDENTITY, with_radii};
  b2SimplexCache cache{};
  b2DistanceOutput closest;
  b2Distance(&closest, &cache, &input);
  return closest.distance;
}

// The depth for a capsule is right only while its axis is outside the other's core.
inline float penetration(const Solid &a, const Solid &b) {
  if (a.count < b.count) return penetration(b, a);
  if (a.count == 2 || b.count == 2) {
    float depth = a.radius + b.radius - distance(a, b, false);
    return depth < 0 ? -1 : depth;
  }
  b2Manifold local;
  if (a.count == 1) b2CollideCircles(&local, &a.circle, IDENTITY, &b.circle, IDENTITY);
  else if (b.count == 1)
    b2CollidePolygonAndCircle(&local, &a.polygon, IDENTITY, &b.circle, IDENTITY);
  else b2CollidePolygons(&local, &a.polygon, IDENTITY, &b.polygon, IDENTITY);
  if (local.pointCount == 0) return -1;
  b2WorldManifold contact;
  contact.Initialize(&local, IDENTITY, a.radius, IDENTITY, b.radius);
  return -*std::min_element(contact.separations, contact.separations + local.pointCount);
}

inline float sweep(const Solid &mover, b2Vec2 by, const Solid &obstacle) {
  b2ShapeCastInput input{proxy(obstacle), proxy(mover), IDENTITY, IDENTITY, by};
  b2ShapeCastOutput hit;
  return b2ShapeCast(&hit, &input) ? hit.lambda : -1;
}

// Gives a tree's callbacks to a function of the solid.
template <class Visit> class Visitor {
  const b2DynamicTree &tree;
  Visit visit;
  const Solid &at(int leaf) const { return *static_cast<Solid *>(tree.GetUserData(leaf)); }

public:
  Visitor(const b2DynamicTree &tree, Visit visit) : tree(tree), visit(visit) {}
  float RayCastCallback(const b2RayCastInput &ray, int leaf) { return visit(ray, at(leaf)); }
  bool QueryCallback(int leaf) {
    visit(at(leaf));
    return true;
  }
};

class World {
  b2DynamicTree tree;

  template <class Visit> void along(const b2RayCastInput &ray, Visit visit) const {
    Visitor<Visit> visitor{tree, visit};
    tree.RayCast(&visitor, ray);
  }
  template <class Visit> void within(const b2AABB &box, Visit visit) const {
    Visitor<Visit> visitor{tree, visit};
    tree.Query(&visitor, box);
  }

public:
  explicit World(std::vector<Solid> &solids) {
    for (Solid &solid : solids) tree.CreateProxy(solid.bounds, &solid);
  }

  float raycast(const b2RayCastInput &ray) const {
    float first = -1;
    along(ray, [&](const b2RayCastInput &rest, const Solid &solid) {
      float t = box2d::raycast(rest, solid);
      if (t >= 0) first = t;
      return t; // the tree goes on as it was after a negative one
    });
    return first;
  }

  // These two only count, where geom2d also lists and sorts.
  int raycast_all(const b2RayCastInput &ray) const {
    int hits = 0;
    along(ray, [&](const b2RayCastInput &rest, const Solid &solid) {
      hits += box2d::raycast(rest, solid) >= 0;
      return rest.maxFraction;
    });
    return hits;
  }
  int query(const Solid &shape) const {
    int found = 0;
    within(shape.bounds, [&](const Solid &solid) { found += distance(shape, solid) < b2_epsilon; });
    return found;
  }

  // The tree has no sweep. This searches the box of the whole move, and skips what is to one side.
  float sweep(const Solid &mover, b2Vec2 by) const {
    b2AABB swept = mover.bounds;
    swept.Combine({swept.lowerBound + by, swept.upperBound + by});
    float reach = 1;
    within(swept, [&](const Solid &solid) {
      b2Vec2 offset = solid.bounds.GetCenter() - mover.bounds.GetCenter();
      b2Vec2 extents = solid.bounds.GetExtents() + mover.bounds.GetExtents();
      if (b2Abs(b2Cross(by, offset)) > b2Dot(b2Abs(by.Skew()), extents)) return;
      float t = box2d::sweep(mover, reach * by, solid);
      if (t >= 0) reach *= t;
    });
    return reach < 1 ? reach : -1;
  }
};

} // namespace box2d
