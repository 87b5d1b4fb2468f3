local geom2d = require "geom2d"
local awkward = require "spec.support.awkward"
local check = require "spec.support.world_check"

local TRIANGLE = { 0, 0, 1, 0, 0, 1 }

-- The call raises the error without taking memory for the list.
local function refuses(text, ...)
  collectgarbage("stop")
  local before = collectgarbage("count")
  local ok, message = pcall(...)
  local kilobytes = collectgarbage("count") - before
  collectgarbage("restart")
  check.that(not ok and message:find(text, 1, true), "expected the error", text, "got", message)
  check.that(kilobytes < 64, "the refusal took", kilobytes, "KiB")
end

local function refuses_vertices(list, cause)
  cause = cause or "more than 2^26 vertices"
  local line, polygon = geom2d.polyline(TRIANGLE), geom2d.polygon(TRIANGLE)
  refuses(cause, geom2d.polyline, list)
  refuses(cause, geom2d.polygon, list)
  refuses(cause, geom2d.polygon, TRIANGLE, list)
  refuses(cause, line.set, line, list)
  refuses(cause, polygon.set, polygon, list)
  assert.same({ TRIANGLE, TRIANGLE }, { line:vertices(), polygon:vertices() })
end

describe("more than 2^26 vertices or segments are refused at once", function()
  it("in a sparse table", function()
    local numbers, points = awkward.sparse(29, 1), awkward.sparse(27, { 1, 1 })
    local function gap_unless_over(most, list) -- Lua 5.5 may take any gap for the end
      return #list <= most and "gap in the list"
    end
    refuses_vertices(numbers, gap_unless_over(2 ^ 27, numbers))
    refuses_vertices(points, gap_unless_over(2 ^ 26, points))
    refuses(gap_unless_over(2 ^ 28, numbers) or "more than 2^26 segments", geom2d.segment_pairs, numbers)
  end)

  local reads = 0

  local function claiming(length, element)
    return awkward.claiming(length, function()
      reads = reads + 1
      return element
    end)
  end

  it("in a table that claims such a length", function()
    for _, length in ipairs({ 2 ^ 27 + 2, 2 ^ 31, 2 ^ 32 + 6, 2 ^ 63, math.huge }) do
      refuses_vertices(claiming(length, 1))
      refuses("more than 2^26 segments", geom2d.segment_pairs, claiming(2 * length, 1))
    end
    refuses_vertices(claiming(2 ^ 26 + 1, { 1, 1 }))
    assert.is_true(reads < 100)
  end)

  it("in rings that are too many only together", function()
    local half = claiming(2 ^ 26, 1)
    refuses("more than 2^26 vertices", geom2d.polygon, half, half, TRIANGLE)
  end)
end)

describe("a sparse table whose length is under the limit", function()
  it("is refused for a gap, before memory is taken for the rest", function()
    local numbers = awkward.sparse(24, 1)
    refuses("gap in the list", geom2d.polygon, numbers)
    refuses("gap in the list", geom2d.segment_pairs, numbers)
  end)
end)
