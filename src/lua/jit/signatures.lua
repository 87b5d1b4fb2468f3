-- The calls that have a fast path.
--
-- Each has a result and one or more forms. A form is the name of a function in entries.c, and then the sorts of its
-- arguments in the order of its prototype. Arguments that fit no form go to the C function of the same Lua name.

---@alias jit.Form { [1]: string, [integer]: jit.Argument }
---@alias jit.Signature { result: jit.Result, [integer]: jit.Form }

---@type jit.Host
local host = ...
local sorts = host.sorts

local call, shape, world, item, mask, out = sorts.call, sorts.shape, sorts.world, sorts.item, sorts.mask, sorts.out
local plain, numbers, zeros, shape_and_fields = sorts.plain_call, sorts.numbers, sorts.zeros, sorts.shape_and_fields
local number, xy, xy_as_point, ends_as_segment = numbers(1), sorts.xy, sorts.xy_as_point, sorts.ends_as_segment
local boolean, found, nothing, itself = sorts.boolean, sorts.found, sorts.nothing, sorts.itself

---@class jit.Signatures
local signatures = {}
host.signatures = signatures

---@type table<string, jit.Signature> The module's functions and the methods of shapes.
signatures.shapes = {
  intersects = { result = boolean, { "api_intersects", shape, shape } },
  within = { result = boolean, { "api_within", plain, shape, shape, number } },
  contains = {
    result = boolean,
    { "api_contains", plain, shape, shape },
    { "api_contains", plain, shape, xy_as_point },
  },
  distance = { result = found(5), { "api_distance", call, shape, shape } },
  raycast = { result = found(5), { "api_raycast", call, shape, shape } },
  penetration = { result = found(3), { "api_penetration", call, shape, shape } },
  relate = { result = sorts.relation, { "api_relate", call, shape, shape } },
  sweep = { result = found(5), { "api_sweep", call, shape, xy, shape } },

  segment_segment = { result = sorts.places, { "api_segment_segment", call, numbers(8) } },
  segment_circle = { result = sorts.places, { "api_segment_circle", call, numbers(7) } },
  ray_circle = { result = sorts.places, { "api_ray_circle", call, numbers(7) } },
  orient = { result = found(1), { "api_orient", call, xy, xy, xy } },

  set = {
    result = itself,
    { "api_set", plain, shape_and_fields(2) },
    { "api_set", plain, shape_and_fields(3) },
    { "api_set", plain, shape_and_fields(4) },
    { "api_set", plain, shape_and_fields(5) },
  },
  translate = { result = itself, { "api_translate", plain, shape, xy } },
  rotate = {
    result = itself,
    { "api_rotate", plain, shape, number, xy },
    { "api_rotate", plain, shape, number, zeros(2) },
  },
  scale = {
    result = itself,
    { "api_scale", plain, shape, number, xy },
    { "api_scale", plain, shape, number, zeros(2) },
  },
  bounds = { result = found(4), { "api_bounds", call, shape } },
  at = { result = found(2), { "api_at", call, shape, number } },
  length = { result = found(1), { "api_length", call, shape } },
  area = { result = found(1), { "api_area", call, shape } },
  centroid = { result = found(2), { "api_centroid", call, shape } },
  dot = { result = found(1), { "point_dot", call, sorts.kind("point"), xy } },
  cross = { result = found(1), { "point_cross", call, sorts.kind("point"), xy } },
}

---@param name string
---@return jit.Signature newindex The metamethod of one kind of shape.
function signatures.newindex(name)
  return { result = nothing, { "api_set_field", plain, sorts.kind(name), sorts.field, number } }
end

---@type table<string, jit.Signature>
signatures.world = {
  update = { result = nothing, { "api_world_update", call, world, item, shape, mask } },
  translate = { result = nothing, { "api_world_translate", call, world, item, xy } },
  place = { result = nothing, { "api_world_place", call, world, item, xy } },
  pose = {
    result = nothing,
    { "api_world_pose", call, world, item, shape, xy, number },
    { "api_world_pose", call, world, item, shape, xy, zeros(1) },
  },
  layers = { result = sorts.layers, { "api_world_layers", call, world, item, mask } },
  has = { result = boolean, { "item_exists", world, sorts.any_value } },
  position = { result = found(2), { "api_world_position", call, world, item } },

  query = {
    result = sorts.list("write_items"),
    { "api_world_query", call, world, shape, mask, out },
    { "api_world_query", call, world, xy_as_point, mask, out },
  },
  any = {
    result = found(0, true),
    { "api_world_any", call, world, shape, mask },
    { "api_world_any", call, world, xy_as_point, mask },
  },
  nearest = {
    result = found(3, true),
    { "api_world_nearest", call, world, shape, mask },
    { "api_world_nearest", call, world, xy_as_point, mask },
  },
  raycast = {
    result = found(5, true),
    { "api_world_raycast", call, world, shape, mask },
    { "api_world_raycast", call, world, ends_as_segment, mask },
  },
  raycast_all = {
    result = sorts.list("write_hits"),
    { "api_world_raycast_all", call, world, shape, mask, out },
    { "api_world_raycast_all", call, world, ends_as_segment, mask, out },
  },
  sweep = { result = found(5, true), { "api_world_sweep", call, world, shape, xy, mask } },
  pairs = { result = sorts.list("write_pairs"), { "api_world_pairs", call, world, mask, mask, out } },

  check = { result = sorts.checked, { "api_world_check", call, world, item, xy, mask, sorts.hits } },
  move = { result = sorts.moved, { "plan_move", call, world, item, xy, mask, sorts.hits } },
  walk = { result = sorts.walked, { "plan_walk", call, world, item, xy, sorts.walk_options, sorts.hits } },
}

---A world's methods that change what it keeps alive, which only the C API can do in one step.
signatures.anchoring = { "add", "remove", "set" }
