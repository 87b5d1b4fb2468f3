local geom2d = require("geom2d")
local expect = require("spec.support.expect")
local judge = require("spec.support.judge")
local property = require("spec.support.property")

local polygon, polyline = geom2d.polygon, geom2d.polyline

describe("a list of vertices", function()
  local flat = { 0, 0, 4, 0, 4, 3 }

  it("gives the same polygon in every form that people have it", function()
    for _, form in ipairs({
      { { 0, 0 }, { 4, 0 }, { 4, 3 } },
      { { x = 0, y = 0 }, { x = 4, y = 0 }, { x = 4, y = 3 } },
      { geom2d.point(0, 0), { 4, 0 }, { x = 4, y = 3 } },
      { 0.0, 0.0, "4", 0.0, 4.0, "3" },
      { 0, 0, 4, 0, 4, 3, 0, 0 },
      { 0, 0, 0, 0, 4, 0, 4, 0, 4, 0, 4, 3 },
    }) do
      assert.same(flat, polygon(form):vertices())
    end
    assert.equal(polygon(flat), polygon({ 0, 0, 1, 0, 4, 0, 4, 3, 2, 1.5 }))
  end)

  it("keeps the closing vertex of a polyline", function()
    assert.same({ 0, 0, 4, 0, 4, 3, 0, 0 }, polyline({ 0, 0, 4, 0, 4, 0, 4, 3, 0, 0 }):vertices())
  end)

  it("may repeat one point, and is then that point", function()
    assert.same({ 1, 2, 1, 2, 1, 2 }, polygon({ 1, 2, 1, 2, 1, 2, 1, 2 }):vertices())
    assert.is_true(geom2d.point(1, 2):contains(polyline({ 1, 2, 1, 2 })))
  end)

  it("is copied, both ways", function()
    local list = { 0, 0, 4, 0, 4, 3 }
    local shape = polygon(list)
    list[1], shape:vertices()[2] = 9, 9
    assert.same(flat, shape:vertices())
  end)

  it("comes back in `out`, trimmed, without the holes", function()
    local out = { 9, 9, 9, 9, 9, 9, 9, 9 }
    assert.equal(out, polygon(flat, { 2, 1, 3, 1, 3, 2 }):vertices(out))
    assert.same(flat, out)
  end)

  it("gets an error that gives the position of its fault, and changes nothing", function()
    local shape = polygon(flat)
    for cause, list in pairs({
      ["at index 7: odd count"] = { 0, 0, 4, 0, 4, 3, 1 },
      ["at index 4: finite number expected, got NaN"] = { 0, 0, 4, 0 / 0, 4, 3 },
      ["at index 5: number expected, got table"] = { 0, 0, 4, 0, {}, 3 },
      ["at index 2: y: finite number expected, got infinity"] = { { 0, 0 }, { 4, math.huge }, { 4, 3 } },
      ["at index 3: point expected, got number"] = { { 0, 0 }, { 4, 0 }, 4, 3 },
      ["at index 2: point expected, got a longer list"] = { { 0, 0 }, flat, flat },
      ["ring 2: at index 4: number expected, got string"] = { flat, { 0, 0, 4, "north", 4, 3 } },
      ["ring 2: table expected, got number"] = { flat, 7 },
      ["table expected, got string"] = "0, 0, 4, 0, 4, 3",
    }) do
      expect.bad_argument(1, cause, polygon, list)
      expect.bad_argument(2, cause, polygon, flat, list)
      expect.bad_argument(2, cause, shape.set, shape, list)
    end
    expect.bad_argument(1, "at least 3 vertices expected, got 2", polygon, { 0, 0, 4, 0 }, flat)
    expect.bad_argument(1, "ring 1: at least 3 vertices expected, got 2", polygon, { { 0, 0, 4, 0 }, flat })
    expect.bad_argument(2, "at least 3 vertices expected, got 0", shape.set, shape, {})
    expect.bad_argument(1, "at least 2 vertices expected, got 1", polyline, { 0, 0 })
    assert.same(flat, shape:vertices())
  end)

  it("gets an error for a gap, wherever Lua puts its length", function()
    for _, list in ipairs({ { 0, 0, 4, 0, 4, 3, nil, 1, 2, 2 }, { 0, 0, 4, 0, 4, 3, [9] = 2, [10] = 2 } }) do
      expect.failure("gap in the list", polygon, list)
      expect.failure("index 7", polygon, list)
    end
  end)
end)

describe("a polygon", function()
  local square, bow_tie = { 0, 0, 6, 0, 6, 6, 0, 6 }, polygon({ 0, 0, 4, 4, 4, 0, 0, 4 })

  local function on_all_inputs(verdict, count, outcomes)
    property.on_all_inputs(it, { first = { "polygon" }, verdict = verdict, count = count, outcomes = outcomes })
  end

  it("can be set to any number of vertices and holes", function()
    local shape = polygon({ 0, 0, 1, 0, 0, 1 }):set(square, { 1, 1, 2, 1, 1, 2 })
    assert.same({ square, { 1, 1, 2, 1, 1, 2 } }, { shape:unpack() })
    assert.same({ square }, { shape:set(square):unpack() })
  end)

  describe("area and centroid", function()
    it("are the same in either winding", function()
      for _, shape in ipairs({ polygon({ 0, 0, 6, 0, 0, 3 }), polygon({ 0, 0, 0, 3, 6, 0 }) }) do
        expect.about({ 9, 2, 1 }, shape:area(), shape:centroid())
      end
    end)

    it("leave out holes, and count both halves of a bow tie", function()
      local holed = polygon(square, { 0, 0, 3, 0, 3, 3, 0, 3 })
      expect.about({ 27, 3.5, 3.5 }, holed:area(), holed:centroid())
      expect.about({ 8, 2, 2 }, bow_tie:area(), bow_tie:centroid())
    end)

    it("keep their digits far from the origin", function()
      assert.equal(36, polygon(square):translate(1e15, -1e15):area())
    end)

    it("are 0 and the centre of the bounds for a flat outline", function()
      local flat = polygon({ 0, 0, 1, 1, 4, 4 })
      assert.same({ 0, 2, 2 }, { flat:area(), flat:centroid() })
    end)

    on_all_inputs(judge.measures, 80, { "solid" })
  end)

  describe("is_simple", function()
    it("is false for an outline that crosses, touches or retraces itself", function()
      assert.is_true(polygon(square, { 1, 1, 2, 1, 1, 2 }):is_simple())
      assert.is_false(bow_tie:is_simple())
      assert.is_false(polygon({ 0, 0, 4, 0, 4, 4, 2, 0, 0, 4 }):is_simple())
      assert.is_false(polygon({ 0, 0, 4, 0, 9, 0, 4, 0, 4, 4 }):is_simple())
    end)

    on_all_inputs(judge.is_simple, 500, { "false", "true" })
  end)

  describe("is_convex", function()
    it("allows collinear vertices, but no dent, hole or second turn around", function()
      assert.is_true(polygon({ 0, 0, 2, 0, 4, 0, 4, 4 }):is_convex())
      assert.is_false(polygon({ 0, 0, 2, 1e-300, 4, 0, 4, 4 }):is_convex())
      assert.is_false(polygon(square, { 1, 1, 2, 1, 1, 2 }):is_convex())
      assert.is_false(polygon({ 0, 10, 6, -8, -10, 3, 10, 3, -6, -8 }):is_convex())
    end)

    on_all_inputs(judge.is_convex, 500, { "false", "true" })
  end)
end)
