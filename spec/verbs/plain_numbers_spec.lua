local geom2d = require("geom2d")
local expect = require("spec.support.expect")
local judge = require("spec.support.judge")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

local function append_numbers(list, descriptions)
  for _, shape in ipairs(descriptions) do
    for i = 2, #shape do
      list[#list + 1] = shape[i]
    end
  end
  return list
end

local function gives_what_intersections_gives(a, b)
  local arguments = append_numbers({}, { a.shape, b.shape })
  local got, wanted = { geom2d[a.shape[1] .. "_" .. b.shape[1]](shapes.unpack(arguments)) }, {}
  judge.intersections(a, b)
  if shapes.source(got):find("inf") then
    expect.failure("too large for a double", geom2d.intersections, a.object, b.object)
    return "infinite"
  end
  for _, place in ipairs(a.object:intersections(b.object)) do
    append_numbers(wanted, { shapes.describe(place) })
  end
  assert.equal(shapes.source(wanted), shapes.source(got), shapes.source(arguments))
  return #got .. " numbers"
end

for _, kinds in ipairs({ { "segment", "segment" }, { "segment", "circle" }, { "ray", "circle" } }) do
  describe(table.concat(kinds, "_"), function()
    property.on_all_inputs(it, {
      first = { kinds[1] },
      second = { kinds[2] },
      verdict = gives_what_intersections_gives,
      count = 300,
      outcomes = { "2 numbers", "0 numbers", "4 numbers" },
    })
  end)
end

describe("the functions on plain numbers", function()
  it("give one nil when nothing meets", function()
    assert.equal(1, select("#", geom2d.segment_segment(0, 0, 1, 0, 0, 1, 1, 1)))
    assert.equal(1, select("#", geom2d.segment_circle(0, 0, 1, 0, 0, 0, 5)))
  end)

  it("name a bad argument", function()
    expect.bad_argument(8, "number expected, got no value", geom2d.segment_segment, 0, 0, 1, 0, 0, 1, 1)
    expect.bad_argument(7, "radius must not be negative", geom2d.segment_circle, 0, 0, 1, 0, 0, 0, -5)
    expect.bad_argument(3, "a ray or line needs a direction", geom2d.ray_circle, 1, 1, 0, 0, 0, 0, 5)
    expect.bad_argument(5, "finite number expected, got NaN", geom2d.ray_circle, 1, 1, 1, 0, 0 / 0, 0, 5)
  end)
end)
