local geom2d = require("geom2d")
local expect = require("spec.support.expect")
local outlines = require("spec.support.oracle.outlines")
local property = require("spec.support.property")
local valid = require("spec.outlines.valid")

describe("tiles", function()
  it("merges cells into an outline that has only its corners", function()
    local polygon = geom2d.tiles({ 1, 1, 1, 1, 0, 0 }, 3, 16, 8)
    assert.same({ { 0, 0, 48, 0, 48, 8, 16, 8, 16, 16, 0, 16 } }, polygon:rings())
  end)

  it("takes 0 and false as empty, and any other value as solid", function()
    assert.equal(5, geom2d.tiles({ 0, "0", false, true, 7, -0.5, "wall", {} }, 8, 1, 1):area())
  end)

  it("gives nil for a grid without solid cells", function()
    assert.is_nil(geom2d.tiles({ 0, false }, 2, 1, 1))
    assert.is_nil(geom2d.tiles({}, 5, 1, 1))
  end)

  it("keeps cells that meet at a corner apart", function()
    assert.equal(2, #geom2d.tiles({ 1, 0, 0, 1 }, 2, 1, 1):parts())
  end)

  it("makes a ring of a hole that touches the outside at a corner", function()
    local polygon = geom2d.tiles({ 1, 1, 1, 1, 0, 1, 1, 1, 0 }, 3, 1, 1)
    assert.same({ 2, 1, 7 }, { #polygon:rings(), #polygon:parts(), polygon:area() })
  end)

  it("covers the solid cells and no others with a valid polygon", function()
    property.holds(1, 150, { "empty", "one ring", "several" }, function(random)
      local columns, rows, density = random:int(1, 9), random:int(1, 9), random:float()
      local w, h, cells, corners = random:pick({ 1, 0.1, 1e-310, 1e306 }), random:pick({ 16, 1 / 3 }), {}, {}
      for i = 1, columns * rows do
        cells[i] = random:float() < density and 1 or 0
      end
      for column = 0, columns do
        for row = 0, rows do
          corners[outlines.vertex_name(column * w, row * h)] = true
        end
      end
      local rings = valid(geom2d.tiles(cells, columns, w, h))
      local edges = outlines.edges(rings)
      for i, cell in ipairs(cells) do
        local column, row = (i - 1) % columns, math.floor((i - 1) / columns)
        assert.equal(cell, outlines.winding(edges, (column + 0.5) * w, (row + 0.5) * h))
      end
      for name in pairs(outlines.vertex_set(rings)) do
        assert(corners[name], name)
      end
      return #rings == 0 and "empty" or #rings == 1 and "one ring" or "several"
    end)
  end)

  it("gives the very polygon that the union of its cells is", function()
    property.holds(2, 30, { "equal" }, function(random)
      local cells, squares = {}, {}
      for i = 1, 12 * 9 do
        cells[i] = random:float() < 0.6
        squares[#squares + 1] = cells[i] and geom2d.rect((i - 1) % 12, math.floor((i - 1) / 12), 1, 1) or nil
      end
      assert.equal(geom2d.union(squares), geom2d.tiles(cells, 12, 1, 1))
      return "equal"
    end)
  end)

  it("reads cells through metamethods", function()
    local cells = setmetatable({}, {
      __index = function(_, i) return i <= 6 and i % 2 or nil end,
      __len = function() return 6 end,
    })
    assert.equal(3, geom2d.tiles(cells, 2, 1, 1):area())
  end)

  it("says what is wrong with a grid", function()
    expect.bad_argument(1, "table expected", geom2d.tiles, "111", 3, 1, 1)
    expect.bad_argument(1, "the cells do not fill a whole number of rows", geom2d.tiles, { 1, 1, 1, 1, 1 }, 3, 1, 1)
    expect.bad_argument(1, "gap in the list at index 2", geom2d.tiles, { 1, nil, 1, 1 }, 2, 1, 1)
    expect.bad_argument(1, "at index 1: cell expected, got a list", geom2d.tiles, { { 1, 0 }, { 0, 1 } }, 2, 1, 1)
    for _, columns in ipairs({ 0, -1, 1.5, 2 ^ 40 }) do
      expect.bad_argument(2, "columns must be a whole number from 1 to 2^26", geom2d.tiles, { 1 }, columns, 1, 1)
    end
    expect.bad_argument(3, "width must be positive", geom2d.tiles, { 1 }, 1, 0, 1)
    expect.bad_argument(4, "height must be positive", geom2d.tiles, { 1 }, 1, 1, -1)
    expect.failure("too large", geom2d.tiles, { 1, 1 }, 2, 1e308, 1)
    expect.failure("too large", geom2d.tiles, { 1, 1 }, 1, 1, 1e308)
  end)
end)
