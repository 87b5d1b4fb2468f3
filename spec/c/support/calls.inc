/* CALL(function, traits, arguments after the context). An argument that can be wrong is wrapped in
 * what spoils it, which takes its position. */
/* clang-format off */
CALL(geom2d_polyline, ALLOCATES, points(1, s), count(2, s->size), OUT(3, shape))
CALL(geom2d_polygon, ALLOCATES, rings(1, s), count(2, 2), OUT(3, shape))
CALL(geom2d_polygon_of_solid, ALLOCATES, SHAPE(1, SOLID, KIND(CAPSULE)), size(2, 1e-4), OUT(3, shape))
CALL(geom2d_sector, ALLOCATES, vec(1, 1, 2), size(2, 9), number(3, 1), size(4, 5), OUT(5, shape))
CALL(geom2d_clone, ALLOCATES, SHAPE(1, ANY, terrain), OUT(2, shape))
CALL(geom2d_prepare, EDITS, SHAPE(1, ANY, tangle))
CALL(geom2d_set, EDITS | ALLOCATES, POINTER(1, &s->clay), SHAPE(2, ANY, terrain))
CALL(geom2d_translate, EDITS, SHAPE(1, ANY, clay), vec(2, 1, 2))
CALL(geom2d_rotate, EDITS, SHAPE(1, ANY & ~ONLY(RECT), clay), number(2, 1), vec(3, 1, 2))
CALL(geom2d_scale, EDITS, SHAPE(1, ANY, clay), size(2, 3), vec(3, 1, 2))
CALL(geom2d_transform, EDITS, SHAPE(1, ANY, clay), matrix(2), vec(3, 1, 2))
CALL(geom2d_unpack, READS, SHAPE(1, ANY, KIND(CAPSULE)), POINTER(2, r->numbers), OUT(3, count))
CALL(geom2d_vertices, READS, SHAPE(1, ONLY(POLYLINE) | ONLY(POLYGON), trail), OUT(2, ring))
CALL(geom2d_rings, ALLOCATES, SHAPE(1, ONLY(POLYGON), terrain), OUT(2, rings))
CALL(geom2d_bounds, READS, SHAPE(1, ANY, terrain), OUT(2, box))
CALL(geom2d_at, READS, SHAPE(1, CAST | ONLY(LINE), shot), number(2, 0.5), OUT(3, point))
CALL(geom2d_along, READS, SHAPE(1, ONLY(SEGMENT) | ONLY(POLYLINE) | ONLY(POLYGON), coast),
     number(2, -5), OUT(3, point), OUT(4, direction))
CALL(geom2d_length, READS, SHAPE(1, BOUNDED, terrain), OUT(2, number))
CALL(geom2d_area, ALLOCATES, SHAPE(1, SOLID, tangle), OUT(2, number))
CALL(geom2d_centroid, ALLOCATES, SHAPE(1, SOLID, tangle), OUT(2, point))
CALL(geom2d_is_convex, READS, SHAPE(1, ONLY(POLYGON), terrain))
CALL(geom2d_is_simple, READS, SHAPE(1, ONLY(POLYGON), coast))
CALL(geom2d_equals, READS, SHAPE(1, ANY, terrain), SHAPE(2, ANY, terrain))

CALL(geom2d_intersects, READS, SHAPE(1, ANY, terrain), SHAPE(2, ANY, coast))
CALL(geom2d_within, READS, SHAPE(1, ANY, terrain), SHAPE(2, ANY, trail), size(3, 1))
CALL(geom2d_contains, READS, SHAPE(1, ANY, terrain), SHAPE(2, ANY, terrain))
CALL(geom2d_intersections, ALLOCATES, SHAPE(1, ANY, terrain), SHAPE(2, ANY, coast), OUT(3, shapes))
CALL(geom2d_distance, READS, SHAPE(1, ANY, terrain), SHAPE(2, ANY, clay), OUT(3, closest))
CALL(geom2d_raycast, READS, SHAPE(1, CAST, KIND(RAY)), SHAPE(2, ANY, terrain), OUT(3, hit))
CALL(geom2d_sweep, READS, SHAPE(1, SOLID, KIND(POLYGON)), vec(2, 700, 1), SHAPE(3, ANY, trail),
     OUT(4, hit))
CALL(geom2d_penetration, ALLOCATES, SHAPE(1, BOUNDED, KIND(POLYGON)), SHAPE(2, BOUNDED, terrain),
     OUT(3, way_out))
CALL(geom2d_relate, READS, SHAPE(1, ONLY(SEGMENT), shot), SHAPE(2, ONLY(SEGMENT), KIND(SEGMENT)),
     OUT(3, relation))

CALL(geom2d_segment_segment, READS, vec(1, 0, 0), vec(2, 4, 4), vec(3, 0, 4), vec(4, 4, 0),
     OUT(5, meeting))
CALL(geom2d_segment_circle, READS, vec(1, 0, 0), vec(2, 9, 0), vec(3, 5, 0), size(4, 2),
     OUT(5, meeting))
CALL(geom2d_ray_circle, READS, vec(1, 0, 0), vec(2, 1, 0), vec(3, 5, 0), size(4, 2),
     OUT(5, meeting))
CALL(geom2d_orient, READS, vec(1, 0, 0), vec(2, 1, 0), vec(3, 1, 1), OUT(4, turn))
CALL(geom2d_segment_pairs, ALLOCATES, segments(1, s), count(2, s->size), size(3, 1),
     OUT(4, index_pairs))

CALL(geom2d_union, ALLOCATES, SHAPE(1, SOLID, terrain), SHAPE(2, SOLID, coast), OUT(3, shape))
CALL(geom2d_intersection, ALLOCATES, SHAPE(1, SOLID, terrain), SHAPE(2, SOLID, tangle),
     OUT(3, shape))
CALL(geom2d_difference, ALLOCATES, SHAPE(1, SOLID, terrain), SHAPE(2, SOLID, KIND(CAPSULE)),
     OUT(3, shape))
CALL(geom2d_xor, ALLOCATES, SHAPE(1, SOLID, terrain), SHAPE(2, SOLID, coast), OUT(3, shape))
CALL(geom2d_union_all, ALLOCATES, solids(1, s), count(2, s->size), OUT(3, shape))
CALL(geom2d_parts, ALLOCATES, SHAPE(1, SOLID, tangle), OUT(2, shapes))
CALL(geom2d_decompose, ALLOCATES, SHAPE(1, SOLID, clay), DECOMPOSE_OPTIONS(2), OUT(3, shapes))
CALL(geom2d_delaunay, ALLOCATES, points(1, s), count(2, s->size), OUT(3, vecs), OUT(4, triangles))
CALL(geom2d_voronoi, ALLOCATES, points(1, s), count(2, s->size), SHAPE(3, SOLID, terrain),
     OUT(4, shapes))
CALL(geom2d_triangulate, ALLOCATES, SHAPE(1, SOLID, terrain), OUT(2, vecs), OUT(3, triangles))
CALL(geom2d_offset, ALLOCATES, SHAPE(1, BOUNDED, terrain), number(2, 1), OFFSET_OPTIONS(3),
     OUT(4, shape))
CALL(geom2d_simplify, ALLOCATES, SHAPE(1, SOLID | ONLY(POLYLINE), terrain), size(2, 7),
     OUT(3, shape))
CALL(geom2d_hull, ALLOCATES, SHAPE(1, BOUNDED, terrain), OUT(2, shape))
CALL(geom2d_hull_of_points, ALLOCATES, points(1, s), count(2, s->size), OUT(3, shape))
CALL(geom2d_fill, ALLOCATES, rings(1, s), count(2, 2), OUT(3, shape))
CALL(geom2d_clip, ALLOCATES, SHAPE(1, ONLY(SEGMENT) | ONLY(POLYLINE), trail), SHAPE(2, SOLID, terrain),
     OUT(3, shapes), OUT(4, more_shapes))
CALL(geom2d_tiles, ALLOCATES, POINTER(1, s->cells), 5 * s->size, GRID_COLUMNS, size(4, 2),
     size(5, 3), OUT(6, shape))

CALL(geom2d_world, ALLOCATES, OUT(1, world))
CALL(geom2d_world_clone, ALLOCATES, WORLD, OUT(2, world))
CALL(geom2d_world_set, CHANGES, WORLD, POINTER(2, s->saved))
CALL(geom2d_world_prepare, EDITS, WORLD)
CALL(geom2d_world_add, CHANGES | ALLOCATES, WORLD, SHAPE(2, BOUNDED, large), WALL,
     geom2d_user_number(9), &r->item)
CALL(geom2d_world_remove, CHANGES, WORLD, ITEM(rock))
CALL(geom2d_world_update, CHANGES | ALLOCATES, WORLD, ITEM(rock), SHAPE(3, BOUNDED, large),
     &(uint32_t){MIST})
CALL(geom2d_world_pose, CHANGES | ALLOCATES, WORLD, ITEM(rock), SHAPE(3, BOUNDED, large),
     vec(4, 300, 2), number(5, 1))
CALL(geom2d_world_translate, CHANGES, WORLD, ITEM(rock), vec(3, 1, 2))
CALL(geom2d_world_place, CHANGES, WORLD, ITEM(rock), vec(3, 100, 2))
CALL(geom2d_world_set_layers, CHANGES, WORLD, ITEM(rock), MIST)
CALL(geom2d_world_set_user, CHANGES, WORLD, ITEM(rock), geom2d_user_number(9))
CALL(geom2d_world_one_way, CHANGES, WORLD, ITEM(rock), vec(3, 1, 0))
CALL(geom2d_world_side, READS, WORLD, ITEM(rock), OUT(3, point))
CALL(geom2d_world_has, READS, WORLD, s->rock)
CALL(geom2d_world_layers, READS, WORLD, ITEM(rock), OUT(3, layers))
CALL(geom2d_world_user, READS, WORLD, ITEM(rock), OUT(3, user))
CALL(geom2d_world_position, READS, WORLD, ITEM(rock), OUT(3, point))
CALL(geom2d_world_shape, READS, WORLD, ITEM(rock), OUT(3, shape))
CALL(geom2d_world_count, READS, WORLD, OUT(2, count))
CALL(geom2d_world_items, ALLOCATES, WORLD, OUT(2, items))

CALL(geom2d_world_query, ALLOCATES, WORLD, SHAPE(2, ANY, area), &through_mist, OUT(4, items))
CALL(geom2d_world_any, READS, WORLD, SHAPE(2, ANY, terrain), &through_mist, OUT(4, item))
CALL(geom2d_world_nearest, READS, WORLD, SHAPE(2, ANY, clay), &through_mist, OUT(4, nearest))
CALL(geom2d_world_raycast, READS, WORLD, SHAPE(2, CAST, shot), &through_mist, OUT(4, item_hit))
CALL(geom2d_world_raycast_all, ALLOCATES, WORLD, SHAPE(2, CAST, shot), &through_mist,
     OUT(4, item_hits))
CALL(geom2d_world_sweep, READS, WORLD, SHAPE(2, SOLID, KIND(POLYGON)), vec(3, 600, -200),
     &through_mist, OUT(5, item_hit))
CALL(geom2d_world_pairs, ALLOCATES, WORLD, &through_mist, NULL, OUT(4, item_pairs))

CALL(geom2d_world_move, CHANGES | ALLOCATES, WORLD, ITEM(hero), vec(3, 600, 5), &through_mist,
     &r->move_end, &r->contacts)
CALL(geom2d_world_check, ALLOCATES, WORLD, ITEM(hero), vec(3, 600, 5), &through_mist,
     &r->move_end, &r->contacts)
CALL(geom2d_world_walk, CHANGES | ALLOCATES, WORLD, ITEM(hero), vec(3, 600, 5), WALK_OPTIONS(4),
     &r->walk_end, &r->contacts)
CALL(geom2d_world_check_walk, ALLOCATES, WORLD, ITEM(hero), vec(3, 600, 5), WALK_OPTIONS(4),
     &r->walk_end, &r->contacts)
CALL(geom2d_world_push, CHANGES | ALLOCATES, WORLD, ITEM(lift), vec(3, 1, -9), BODY,
     PUSH_OPTIONS(5), &r->pushes)
CALL(geom2d_world_check_push, ALLOCATES, WORLD, ITEM(lift), vec(3, 1, -9), BODY,
     PUSH_OPTIONS(5), &r->pushes)
CALL(geom2d_world_turn, CHANGES | ALLOCATES, WORLD, ITEM(lift), number(3, -0.2), vec(4, -40, 0), BODY,
     PUSH_OPTIONS(6), &r->pushes)
CALL(geom2d_world_check_turn, ALLOCATES, WORLD, ITEM(lift), number(3, -0.2), vec(4, -40, 0), BODY,
     PUSH_OPTIONS(6), &r->pushes)
CALL(geom2d_world_crowd, CHANGES | ALLOCATES, WORLD, units(2, s), count(3, UNITS), points(4, s),
     steps(5, r), &through_mist)
CALL(geom2d_world_check_crowd, ALLOCATES, WORLD, units(2, s), count(3, UNITS), points(4, s),
     steps(5, r), &through_mist, POINTER(7, r->positions))

CALL(geom2d_world_bounce, ALLOCATES, WORLD, SHAPE(2, ONLY(SEGMENT), shot), &through_mist, 50,
     OUT(5, vecs), OUT(6, items))
CALL(geom2d_world_visibility, ALLOCATES, WORLD, vec(2, 450, -30), SHAPE(3, SOLID, area),
     &through_mist, OUT(5, vecs))

CALL(geom2d_navmesh, ALLOCATES, SHAPE(1, SOLID, terrain), body(2, s, NULL), OUT(3, mesh))
CALL(geom2d_world_navmesh, ALLOCATES, WORLD, SHAPE(2, SOLID, terrain), body(3, s, &s->body),
     &through_mist, OUT(5, mesh))
CALL(geom2d_navmesh_update, EDITS | ALLOCATES, POINTER(1, s->yard_mesh), POINTER(2, s->yard),
     SHAPE(3, BOUNDED, shed), NULL)
CALL(geom2d_navmesh_clone, ALLOCATES, POINTER(1, s->yard_mesh), OUT(2, mesh))
CALL(geom2d_navmesh_path, ALLOCATES, POINTER(1, s->mesh), vec(2, 99, 0), vec(3, -99, 0),
     OUT(4, vecs), &r->number)
CALL(geom2d_navmesh_nearest, READS, POINTER(1, s->mesh), vec(2, 150, 9),
     &(geom2d_Vec[]){vec(3, 0, 0)}[0], OUT(4, point))
CALL(geom2d_navmesh_shape, ALLOCATES, POINTER(1, s->mesh), OUT(2, shape))
CALL(geom2d_navmesh_field, ALLOCATES, POINTER(1, s->mesh), vec(2, -99, 0), OUT(3, field))
CALL(geom2d_field_next, READS, POINTER(1, s->field), vec(2, 70, 9), OUT(3, point), &r->number)
/* clang-format on */
