local geom2d = require "geom2d"
local Random = require "spec.support.random"
local awkward = require "spec.support.awkward"
local check = require "spec.support.world_check"
local manifest = require "spec.support.manifest"
local seeds = require "spec.support.scenes_seeds"

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

local CLEAR_ERRORS = {
  "bad argument #%d+ to '.-' %(.+%)",
  "bad value for field '%w+' of a %a+ %(.+%)",
  "cannot assign to '",
  "cannot change a world from inside its own filter",
  "attempt to yield",
  awkward.MESSAGE,
}

-- The arguments that a call wants after its owner, so that a few wrong ones get past the first check:
-- a number, a shape, a segment, a rect, a list of vertices, a field's key, a filter, or a table for out; and in
-- capitals a list of rings, of solids, of cells or of units, a world, a field, or the options for walking, pushing,
-- crowds, joins or pieces.
local SIGNATURES = {
  { "nnnnnnnn", "point segment ray line circle capsule rect sector orient segment_segment segment_circle ray_circle" },
  { "nnnn", "set translate rotate rotated scale at dot cross position has remove __mul __div" },
  { "nnnnnn", "transform" },
  { "nnn", "place one_way" },
  { "nn", "layers contains" },
  { "n", "layers shape one_way side along" },
  { "ns", "shape" },
  { "nsnnn", "pose" },
  { "R", "polygon set fill" },
  { "sn", "polygon set" },
  { "W", "set" },
  { "v", "hull delaunay" },
  { "vs", "voronoi" },
  { "sK", "decompose" },
  { "K", "decompose" },
  { "S", "union" },
  { "s", "hull parts triangulate decompose union intersection difference xor clip" },
  { "ss", "union intersection difference xor clip" },
  { "snJ", "offset" },
  { "nJ", "offset simplify" },
  { "Cnnn", "tiles" },
  { "snf", "navmesh simplify" },
  { "ssf", "navmesh" },
  { "Wsf", "update" },
  { "nnnno", "path" },
  { "nnnn", "nearest" },
  { "nn", "field next" },
  { "nnD", "field" },
  { "nnfo", "query any nearest" },
  { "nnnGo", "walk" },
  { "nnnnPo", "push" },
  { "nnnnnPo", "turn" },
  { "UvvQ", "crowd" },
  { "nnsfo", "visibility" },
  { "vv", "polyline polygon set" },
  { "p", "__add __sub" },
  { "vno", "segment_pairs" },
  { "o", "vertices items" },
  { "ffo", "pairs" },
  { "nsn", "add update" },
  { "sfo", "query any nearest raycast raycast_all" },
  { "nnnnfo", "raycast raycast_all" },
  { "nnnnfn", "bounce" },
  { "snnf", "sweep" },
  { "snns", "sweep" },
  { "nns", "sweep" },
  { "nnnfo", "move check" },
  { "nnrfo", "visibility" },
  { "kn", "__index __newindex" },
  { "ssn", "intersects within contains distance raycast penetration relate type __eq" },
  { "ee", "relate" },
  { "sso", "intersections" },
  { "so", "intersections" },
  { "sn", "within" },
  { "", "world clone unpack bounds length area centroid is_convex is_simple normalized rings" },
}

local function signatures_of(entry)
  local name, found = " " .. entry.name:match("[%w_]+$") .. " ", {}
  for _, signature in ipairs(SIGNATURES) do
    found[#found + 1] = (" " .. signature[2] .. " "):find(name, 1, true) and signature[1] or nil
  end
  return #found > 0 and found or { "" }
end

describe("the signatures that these specs try", function()
  it("are those of the manifest's calls", function()
    local listed, tried = {}, {}
    for _, call in ipairs(manifest) do
      listed[call.key] = true
    end
    for _, signature in ipairs(SIGNATURES) do
      for name in signature[2]:gmatch("%S+") do
        tried[name] = not name:find("^__") or nil
      end
    end
    assert.are.same(listed, tried)
  end)
end)

-- No number in a result is NaN or -0, and none in a shape is infinite.
local function is_sound(value, given, in_shape)
  if type(value) == "number" then
    return value == value and (value ~= 0 or 1 / value > 0) and not (in_shape and math.abs(value) == math.huge)
  elseif geom2d.type(value) == "navmesh" then
    return is_sound(value:shape(), given)
  elseif geom2d.type(value) == "field" then
    return is_sound({ value:next(1, 2) }, given)
  elseif geom2d.type(value) and geom2d.type(value) ~= "world" then
    return is_sound({ value:unpack() }, given, true)
  elseif type(value) == "table" and not given[value] then
    for key, element in pairs(value) do
      if key ~= "item" and not is_sound(element, given, in_shape) then
        return false
      end
    end
  end
  return true
end

local function is_clear(message)
  for _, pattern in ipairs(CLEAR_ERRORS) do
    if tostring(message):find(pattern) then
      return true
    end
  end
  return false
end

-- Each item is found where its shape is.
local function check_whole(world)
  local items = world:items()
  check.that(#items == #world, #items, "items are listed of", #world)
  for _, item in ipairs(items) do
    local shape = world:shape(item)
    check.that(is_sound(shape, {}), shape)
    check.that(world:any(shape, function(other)
      return rawequal(other, item)
    end), item, "is not found at", shape)
  end
end

-- Makes calls with fitting arguments, up to two of which are replaced by an awkward value or by another argument.
local function pester(entry, random, calls)
  local shapes, world = awkward.shapes(), awkward.world()
  local values, given, signatures = awkward.values(shapes, world), {}, signatures_of(entry)
  local mesh = world:navmesh(shapes[9], 0.1, { except = 7 })
  local field = geom2d.navmesh(shapes[9], 0.1):field(3, 3)
  local owner = ({ world = world, navmesh = mesh, field = field })[entry.owner]
  for _, shape in ipairs(shapes) do
    owner = shape.kind == entry.owner and shape or owner
  end
  for _, value in ipairs(values) do
    given[value == value and value] = true
  end
  local fitting
  -- A table with some of the options, each of which has a letter.
  local function options(letters)
    local chosen = {}
    for _ = 1, 3 do
      local name, letter = random:pick(letters):match("(%a+)=(%a)")
      chosen[name] = random:float() < 0.1 and random:pick(values) or fitting(letter)
    end
    return chosen
  end
  function fitting(letter)
    return letter == "n" and (random:float() < 0.6 and random:int(0, 8) or random:pick(awkward.numbers))
      or letter == "s" and random:pick(shapes)
      or letter == "e" and geom2d.segment(0, 0, fitting("m"), fitting("m"))
      or letter == "r" and geom2d.rect(-1, -1, random:pick({ 9, 1e160, 1.7e308 }), 9)
      or letter == "v" and { 0, 0, 4, fitting("n"), fitting("n"), 4, 0, 4 }
      or letter == "k" and random:pick({ "x", "y", "x1", "y2", "dx", "r", "w" })
      or letter == "f" and fitting(random:pick({ "m", "t", "F" }))
      or letter == "m" and random:int(1, 3)
      or letter == "t" and values[#values]
      or letter == "F" and options({ "mask=m", "except=n", "test=t", "slide=m", "stop=m", "bounce=m", "cross=m" })
      or letter == "a" and random:float(0, 1.5)
      or letter == "b" and true
      or letter == "j" and random:pick({ "round", "miter", "bevel" })
      or letter == "p" and { fitting("n"), fitting("n") }
      or letter == "R" and { fitting("v"), fitting("p"), { fitting("p"), fitting("p"), fitting("p") } }
      or letter == "S" and { shapes[9], fitting("s"), fitting("r") }
      or letter == "C" and { 1, 0, fitting("n"), true, false, fitting("n") }
      or letter == "D" and field
      or letter == "W" and awkward.world()
      or letter == "G" and options({ "filter=f", "up=p", "slope=a", "step=n", "nudge=n", "drop=b" })
      or letter == "P" and options({ "filter=f", "up=p", "slope=a" })
      or letter == "U" and { fitting("n"), random:float() < 0.5 and fitting("n") or nil }
      or letter == "Q" and options({ "filter=f" })
      or letter == "K" and options({ "max_vertices=n", "min_width=a" })
      or letter == "J" and options({ "join=j", "limit=n", "tolerance=a" })
      or {}
  end
  local answered = false
  for call = 1, calls do
    local arguments, signature = { owner }, random:pick(signatures)
    local count = (owner and 1 or 0) + #signature
    for i = 1, #signature do
      arguments[count - #signature + i] = fitting(signature:sub(i, i))
    end
    for _ = 1, call % 3 do
      local source = random:float() < 0.8 and values or arguments
      arguments[random:int(1, math.max(count, 1))] = source[random:int(1, #source + 1)]
    end
    count = call == 1 and 0 or call == 2 and 300 or call % 7 == 0 and random:int(0, count + 2) or count
    local results = { pcall(entry.call, unpack(arguments, 1, count)) }
    answered = answered or results[1]
    if not (results[1] and is_sound(results, given) or not results[1] and is_clear(results[2])) then
      check.that(false, entry.name, "gives", results, "for", unpack(arguments, 1, math.min(count, 9)))
    end
  end
  check.that(is_sound(shapes, {}), entry.name, "leaves", shapes)
  check_whole(world)
  check.that(is_sound({ mesh, field }, {}), entry.name, "spoils a mesh or a field")
  check.that(answered or owner and owner.kind, entry.name, "refuses every call: it lacks a signature")
end

describe("wrong and awkward arguments get a sound result or a clear error from", function()
  for number, entry in ipairs(awkward.entry_points()) do
    it(entry.name, function()
      seeds(1, function(_, seed)
        local random = Random.new(1000 * seed + number)
        local is_of_shape = entry.owner and not ({ world = true, navmesh = true, field = true })[entry.owner]
        pester(entry, random, is_of_shape and 90 or 400)
      end)
    end)
  end
end)

describe("another library's userdata", function()
  it("is a wrong type even when it wears the metatable of one of geom2d's", function()
    local objects = awkward.objects()
    for _, object in ipairs(objects) do
      local file = io.tmpfile()
      local own = getmetatable(file)
      debug.setmetatable(file, getmetatable(object))
      local kind, ok, message = geom2d.type(file), pcall(geom2d.intersects, file, objects[1])
      local printed = pcall(getmetatable(object).__tostring or object.shape, file)
      debug.setmetatable(file, own)
      file:close()
      assert.same({ nil, false, false }, { kind, ok, printed })
      assert.matches("shape expected, got userdata", message)
    end
  end)
end)

describe("one table as both input and out", function()
  it("is read before it is written", function()
    local coords = { 0, 0, 2, 2, 0, 2, 2, 0 }
    assert.same({ { 1, 2 }, 1 }, { geom2d.segment_pairs(coords, 0, coords) })
    local eye = { 1, 1 }
    assert.same({ 0, 0, 2, 0, 2, 2, 0, 2 }, geom2d.world():visibility(eye, geom2d.rect(0, 0, 2, 2), nil, eye))
  end)

  it("may hold the only reference to a shape that is passed", function()
    local out = { geom2d.polyline({ 0, -1, 1, 1, 2, -1, 3, 1 }), geom2d.line(0, 0, 1, 0) }
    geom2d.intersections(out[1], out[2], out)
    assert.same({ geom2d.point(0.5, 0), geom2d.point(1.5, 0), geom2d.point(2.5, 0) }, out)
  end)

  it("may be an item, the step and the hits of a move", function()
    local world, all = geom2d.world(), { 20, 0 }
    world:add(all, geom2d.circle(0, 0, 1))
    world:add("wall", geom2d.segment(5, -1, 5, 1))
    assert.same({ 4, 0, 1 }, { world:move(all, all, nil, all) })
    assert.same({ 1, "wall", 5, 4 }, { #all, all[1].item, all[1].x, all[1].px })
  end)

  it("may be used by a filter's own query meanwhile", function()
    local world, out, here = awkward.world(), {}, geom2d.point(1, 0)
    local expected = world:raycast_all(-9, 0, 9, 0)
    assert.same(expected, (world:raycast_all(-9, 0, 9, 0, function()
      return world:query(here, nil, out)
    end, out)))
  end)
end)
