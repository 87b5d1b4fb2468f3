-- Past 2^26 the refusal is immediate: it takes no memory to speak of, and reads next to nothing.
local geom2d = require "geom2d"
local run = require "allocator"

local LIMIT, CAP = 2 ^ 26, 16 * 1024
local reads

-- A list of any length that takes no memory.
local function list(length, element)
  return setmetatable({}, {
    __len = function() return length end,
    __index = function()
      reads = reads + 1
      return element
    end,
  })
end

local function numbers(vertices) return list(2 * vertices, 1) end
local function points(vertices) return list(vertices, { 1, 1 }) end

local function under_cap(f, ...)
  local arguments, count = { ... }, select("#", ...)
  reads = 0
  local result = run({ cap = CAP }, function() f((table.unpack or unpack)(arguments, 1, count)) end)
  assert(result.leaked == 0, result.leaked .. " bytes leaked")
  assert(reads <= 1000, reads .. " elements were read")
  return result
end

local function refused(f, ...)
  local result = under_cap(f, ...)
  assert(result.refusals == 0, "memory was asked for first")
  assert(tostring(result.error):find("bad argument.*2%^26"), result.error)
end

local triangle = geom2d.polygon({ 0, 0, 1, 0, 0, 1 })
for _, count in ipairs({ LIMIT + 1, 2 ^ 31, 2 ^ 32 + 3, 2 ^ 62, 1e300 }) do
  for _, vertices in ipairs({ numbers, points }) do
    refused(geom2d.polyline, vertices(count))
    refused(geom2d.polygon, vertices(count))
    refused(triangle.set, triangle, vertices(count))
  end
  refused(geom2d.segment_pairs, list(4 * count, 1))
  refused(geom2d.world().bounce, geom2d.world(), 0, 0, 1, 1, nil, count)
end
refused(geom2d.polygon, numbers(LIMIT / 2), points(LIMIT / 2), numbers(3))

-- The limit itself is allowed, so it is the cap that stops these, or LuaJIT's own on a userdata.
for _, result in ipairs({
  under_cap(geom2d.polyline, numbers(LIMIT)),
  under_cap(geom2d.polygon, numbers(LIMIT / 2), points(LIMIT / 2)),
  under_cap(geom2d.segment_pairs, list(4 * LIMIT, 1)),
}) do
  assert(result.error == "not enough memory" or result.error:find("userdata length overflow"), result.error)
end

-- The collector cannot see the list that a call holds when its filter fails, so such lists must not wait for it.
local crowd = geom2d.world()
for i = 1, 20000 do
  crowd:add(i, triangle)
end
crowd:any(0, 0)
local failures = run({ cap = 1024 * 1024 }, function()
  for _ = 1, 20 do
    pcall(crowd.query, crowd, 0, 0, error)
  end
end)
assert(failures.refusals == 0 and failures.leaked == 0, "failed filters hold memory")

assert(triangle == geom2d.polygon({ 0, 0, 1, 0, 0, 1 }))
print("every refusal was immediate")
