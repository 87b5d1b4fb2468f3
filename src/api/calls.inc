/* clang-format off */
/* The manifest: every call that a script can make, but for operators and other metamethods.
 *
 * CALL(name, owners)
 *   C has geom2d_NAME, and src/lua has bind_NAME, which reads its arguments from Lua. Scripts find
 *   it on the module, on some kinds of shape, on a world, a mesh or a field, less any "world_",
 *   "navmesh_" or "field_".
 *
 * VECTOR_CALL(name)
 *   A method of points that is plain arithmetic, and so has no C function.
 *
 * FAST(name, function, result, arguments...)
 *   One form of a call that LuaJIT makes through its FFI. The result and the arguments, in the
 *   order of that C function's, are types of lua/jit/marshal.h. From this row come the FFI's entry,
 *   which the compiler checks against geom2d.h, its prototype, and the Lua that calls it.
 *
 * Whoever includes this defines all three. The specs read it too, so keep each row on one line. */

/* Making shapes */
CALL(point, ON_MODULE)
CALL(segment, ON_MODULE)
CALL(ray, ON_MODULE)
CALL(line, ON_MODULE)
CALL(circle, ON_MODULE)
CALL(capsule, ON_MODULE)
CALL(rect, ON_MODULE)
CALL(polyline, ON_MODULE)
CALL(polygon, ON_MODULE)
CALL(sector, ON_MODULE)
CALL(clone, ON_SHAPES)

/* Changing one shape */
CALL(set, ON_SHAPES)
FAST(set, geom2d_set, itself, shape_and_fields)
FAST(__newindex, geom2d_set, nothing, shape_and_field)
CALL(translate, ON_SHAPES)
FAST(translate, geom2d_translate, itself, shape, xy)
CALL(rotate, ON_SHAPES)
FAST(rotate, geom2d_rotate, itself, shape, number, optional_xy)
CALL(scale, ON_SHAPES)
FAST(scale, geom2d_scale, itself, shape, number, optional_xy)
CALL(transform, ON_SHAPES)
FAST(transform, geom2d_transform, itself, shape, matrix, optional_xy)

/* Looking at one shape */
CALL(type, ON_MODULE)
CALL(unpack, ON_SHAPES)
CALL(vertices, ON_OUTLINES)
CALL(rings, ON(GEOM2D_POLYGON))
CALL(bounds, ON_SHAPES)
FAST(bounds, geom2d_bounds, box, shape)
CALL(at, ON(GEOM2D_SEGMENT) | ON(GEOM2D_RAY) | ON(GEOM2D_LINE))
FAST(at, geom2d_at, point, shape, number)
CALL(along, ON(GEOM2D_SEGMENT) | ON_OUTLINES)
FAST(along, geom2d_along, station, shape, number)
CALL(length, ON_BOUNDED)
FAST(length, geom2d_length, measure, shape)
CALL(area, ON_SOLIDS)
FAST(area, geom2d_area, measure, shape)
CALL(centroid, ON_SOLIDS)
FAST(centroid, geom2d_centroid, point, shape)
CALL(is_convex, ON(GEOM2D_POLYGON))
CALL(is_simple, ON(GEOM2D_POLYGON))

/* Points as vectors */
VECTOR_CALL(dot)
FAST(dot, point_dot, measure, shape, xy)
VECTOR_CALL(cross)
FAST(cross, point_cross, measure, shape, xy)
VECTOR_CALL(normalized)
VECTOR_CALL(rotated)

/* Verbs */
CALL(intersects, ON_MODULE | ON_SHAPES)
FAST(intersects, geom2d_intersects, boolean, shape, shape)
CALL(within, ON_MODULE | ON_SHAPES)
FAST(within, geom2d_within, boolean, shape, shape, number)
CALL(contains, ON_MODULE | ON_SHAPES)
FAST(contains, geom2d_contains, boolean, shape, shape)
FAST(contains, geom2d_contains, boolean, shape, xy_as_point)
CALL(intersections, ON_MODULE | ON_SHAPES)
CALL(distance, ON_MODULE | ON_SHAPES)
FAST(distance, geom2d_distance, closest_points, shape, shape)
CALL(raycast, ON_MODULE | ON_SHAPES)
FAST(raycast, geom2d_raycast, hit, shape, shape)
CALL(sweep, ON_MODULE | ON_SHAPES)
FAST(sweep, geom2d_sweep, hit, shape, xy, shape)
CALL(penetration, ON_MODULE | ON_SHAPES)
FAST(penetration, geom2d_penetration, way_out, shape, shape)
CALL(relate, ON_MODULE | ON_SHAPES)
FAST(relate, geom2d_relate, relation, shape, shape)

/* Plain numbers */
CALL(segment_segment, ON_MODULE)
FAST(segment_segment, geom2d_segment_segment, meeting, plain_xy, plain_xy, plain_xy, plain_xy)
CALL(segment_circle, ON_MODULE)
FAST(segment_circle, geom2d_segment_circle, meeting, plain_xy, plain_xy, plain_xy, number)
CALL(ray_circle, ON_MODULE)
FAST(ray_circle, geom2d_ray_circle, meeting, plain_xy, plain_xy, plain_xy, number)
CALL(orient, ON_MODULE)
FAST(orient, geom2d_orient, turn, xy, xy, xy)
CALL(segment_pairs, ON_MODULE)

/* Making polygons */
CALL(union, ON_MODULE | ON_SOLIDS)
CALL(intersection, ON_MODULE | ON_SOLIDS)
CALL(difference, ON_MODULE | ON_SOLIDS)
CALL(xor, ON_MODULE | ON_SOLIDS)
CALL(parts, ON_MODULE | ON_SOLIDS)
CALL(decompose, ON_MODULE | ON_SOLIDS)
CALL(delaunay, ON_MODULE)
CALL(voronoi, ON_MODULE)
CALL(triangulate, ON_MODULE | ON_SOLIDS)
CALL(offset, ON_MODULE | ON_BOUNDED)
CALL(simplify, ON_MODULE | ON_SOLIDS | ON_OUTLINES)
CALL(hull, ON_MODULE)
CALL(tiles, ON_MODULE)
CALL(fill, ON_MODULE)
CALL(clip, ON_MODULE | ON(GEOM2D_SEGMENT) | ON(GEOM2D_POLYLINE))

/* Worlds and their items. Only the C API can change a world and what it keeps alive in one step. */
CALL(world, ON_MODULE)
CALL(world_clone, ON(WORLD))
CALL(world_set, ON(WORLD))
CALL(world_add, ON(WORLD))
CALL(world_remove, ON(WORLD))
CALL(world_update, ON(WORLD))
FAST(world_update, geom2d_world_update, nothing, world, item, shape, optional_mask)
CALL(world_pose, ON(WORLD))
FAST(world_pose, geom2d_world_pose, nothing, world, item, shape, xy, optional_number)
CALL(world_translate, ON(WORLD))
FAST(world_translate, geom2d_world_translate, nothing, world, item, xy)
CALL(world_place, ON(WORLD))
FAST(world_place, geom2d_world_place, nothing, world, item, xy)
CALL(world_one_way, ON(WORLD))
CALL(world_side, ON(WORLD))
FAST(world_side, geom2d_world_side, point, world, item)
CALL(world_has, ON(WORLD))
FAST(world_has, geom2d_world_has, boolean, world, any_value)
CALL(world_layers, ON(WORLD))
FAST(world_layers, geom2d_world_layers, layers, world, item, omitted)
FAST(world_layers, geom2d_world_set_layers, same_layers, world, item, new_layers)
CALL(world_position, ON(WORLD))
FAST(world_position, geom2d_world_position, point, world, item)
CALL(world_shape, ON(WORLD))
CALL(world_items, ON(WORLD))

/* Queries */
CALL(world_query, ON(WORLD))
FAST(world_query, geom2d_world_query, items, world, shape, filter, out)
FAST(world_query, geom2d_world_query, items, world, xy_as_point, filter, out)
CALL(world_any, ON(WORLD))
FAST(world_any, geom2d_world_any, found_item, world, shape, filter)
FAST(world_any, geom2d_world_any, found_item, world, xy_as_point, filter)
CALL(world_nearest, ON(WORLD))
FAST(world_nearest, geom2d_world_nearest, nearest, world, shape, filter)
FAST(world_nearest, geom2d_world_nearest, nearest, world, xy_as_point, filter)
CALL(world_raycast, ON(WORLD))
FAST(world_raycast, geom2d_world_raycast, item_hit, world, shape, filter)
FAST(world_raycast, geom2d_world_raycast, item_hit, world, ends_as_segment, filter)
CALL(world_raycast_all, ON(WORLD))
FAST(world_raycast_all, geom2d_world_raycast_all, item_hits, world, shape, filter, out)
FAST(world_raycast_all, geom2d_world_raycast_all, item_hits, world, ends_as_segment, filter, out)
CALL(world_sweep, ON(WORLD))
FAST(world_sweep, geom2d_world_sweep, item_hit, world, shape, xy, filter)
CALL(world_pairs, ON(WORLD))
FAST(world_pairs, geom2d_world_pairs, item_pairs, world, filter, second_filter, out)

/* Moving. Through the FFI a move is checked and read first, and the item is placed last. */
CALL(world_check, ON(WORLD))
FAST(world_check, geom2d_world_check, checked, world, item, xy, filter, hits)
CALL(world_move, ON(WORLD))
FAST(world_move, geom2d_world_check, moved, unlocked_world, item, xy, filter, hits)
CALL(world_walk, ON(WORLD))
FAST(world_walk, geom2d_world_check_walk, walked, unlocked_world, item, xy, walk_options, hits)
CALL(world_push, ON(WORLD))
CALL(world_turn, ON(WORLD))
CALL(world_crowd, ON(WORLD))

/* Beams and light */
CALL(world_bounce, ON(WORLD))
CALL(world_visibility, ON(WORLD))

/* Paths */
CALL(navmesh, ON_MODULE)
CALL(world_navmesh, ON(WORLD))
CALL(navmesh_update, ON(NAVMESH))
CALL(navmesh_clone, ON(NAVMESH))
CALL(navmesh_path, ON(NAVMESH))
FAST(navmesh_path, geom2d_navmesh_path, path, navmesh, xy, xy, out)
CALL(navmesh_nearest, ON(NAVMESH))
FAST(navmesh_nearest, geom2d_navmesh_nearest, point, navmesh, xy, no_start)
FAST(navmesh_nearest, geom2d_navmesh_nearest, point, navmesh, xy, start)
CALL(navmesh_shape, ON(NAVMESH))
CALL(navmesh_field, ON(NAVMESH))
CALL(field_next, ON(FIELD))
FAST(field_next, geom2d_field_next, heading, field, xy)

#undef CALL
#undef VECTOR_CALL
#undef FAST
