local geom2d = require("geom2d")
local samples = require("spec.support.samples")
local shapes = require("spec.support.shapes")

local jit = rawget(_G, "jit")

-- The least over several runs, as a first run may grow Lua's stack. LuaJIT's compiler may allocate in all of them.
local function bytes_allocated(work)
  local least, compiling = math.huge, jit and jit.status()
  if compiling then
    jit.off()
  end
  collectgarbage("stop")
  for _ = 1, 5 do
    local before = collectgarbage("count")
    work()
    least = math.min(least, (collectgarbage("count") - before) * 1024)
  end
  collectgarbage("restart")
  if compiling then
    jit.on()
  end
  return least
end

describe("memory", function()
  local objects, zigzag = {}, {}
  for i, sample in ipairs(samples) do
    objects[i] = shapes.build(sample)
  end
  for i = 1, 200 do
    zigzag[i] = { i % 2 * 3, i / 20 }
  end
  objects[#objects + 1] = geom2d.polygon(zigzag)
  local point, segment, circle, polygon = objects[1], objects[2], objects[5], objects[8]

  it("is at most 56 bytes for a point and 72 for a segment, or Lua's larger header more", function()
    local larger_header = _VERSION < "Lua 5.4" and 16 or 0
    for kind, most in pairs({ point = 56, segment = 72 }) do
      local bytes = bytes_allocated(function()
        geom2d[kind](1, 2, 3, 4)
      end)
      assert.is_true(bytes > 0 and bytes <= most + larger_header, kind .. ": " .. bytes)
    end
  end)

  it("is not taken by a verb that returns numbers, booleans or names", function()
    for _, a in ipairs(objects) do
      for _, b in ipairs(objects) do
        local bounded = shapes.is_bounded({ a.kind }) and shapes.is_bounded({ b.kind })
        local bytes = bytes_allocated(function()
          a:intersects(b)
          a:within(b, 1)
          a:contains(b)
          a:distance(b)
          segment:raycast(b)
          circle:sweep(1, 2, b)
          return bounded and a:penetration(b)
        end)
        assert.equal(0, bytes, a.kind .. " and " .. b.kind)
      end
    end
  end)

  it("is not taken by fields, measures, changes in place or plain numbers", function()
    local out = {}
    local bytes = bytes_allocated(function()
      point.x = point.y + #point.kind + point:dot(point) * 0 + segment:length() + segment:at(0.5)
      segment:set(1, 2, 4, 6):translate(0, 0):rotate(0):relate(segment)
      polygon:translate(0, 0):rotate(0):vertices(out)
      geom2d.segment_segment(0, 0, 1e300, 1e-300, 0, 1e-300, 3, 0)
      geom2d.segment_circle(0, 0, 9, 1, 4, 0, 2)
      geom2d.ray_circle(0, 0, 9, 1, 4, 0, 2)
      geom2d.orient(point, point, point)
      geom2d.type(circle)
      circle:unpack()
      return polygon:area(), polygon:centroid(), polygon:is_convex(), polygon:is_simple(), polygon:bounds()
    end)
    assert.equal(0, bytes)
  end)
end)
