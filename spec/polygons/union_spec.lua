local geom2d = require("geom2d")
local effort = require("spec.support.effort")
local expect = require("spec.support.expect")
local families = require("spec.support.families")
local made = require("spec.polygons.made")
local overlay = require("spec.support.oracle.overlay")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

local polygon, rect, rings = geom2d.polygon, geom2d.rect, made.rings

-- Bars across and down, whose union has four vertices wherever two cross.
local function lattice(count)
  local bars = {}
  for i = 1, count do
    bars[2 * i - 1], bars[2 * i] = rect(2 * i, 0, 1, 2 * count + 3), rect(0, 2 * i, 2 * count + 3, 1)
  end
  return bars
end

describe("the union of a list", function()
  it("is nil for no solids, and cleans a single one", function()
    assert.is_nil(geom2d.union({}))
    assert.is_nil(geom2d.union({ rect(0, 0, 0, 1), geom2d.circle(0, 0, 0) }))
    local bow = polygon({ 0, 0, 4, 4, 4, 0, 0, 4 })
    assert.same({ { 0, 0, 2, 2, 0, 4 }, { 2, 2, 4, 0, 4, 4 } }, rings(geom2d.union({ bow })))
  end)

  it("takes each polygon by the even-odd rule, whichever way its rings turn", function()
    local frame = polygon({ 0, 0, 6, 0, 6, 6, 0, 6 }, { 2, 2, 4, 2, 4, 4, 2, 4 })
    local reversed = polygon({ 0, 0, 0, 6, 3, 6, 3, 0 })
    assert.equal(32, geom2d.union({ frame, frame }):area())
    assert.equal(34, geom2d.union({ frame, reversed, frame:union(frame) }):area())
  end)

  it("follows the right edge out of a crossing where a face touches itself", function()
    local knot = { "polygon", { 2, 3, 3, 3, 3, 0, 4, 2, 3, 5, 1, 2, 3, 1, 4, 3, 1, 0, 5, 0 } }
    assert.equal("touching", overlay.judge("union", { knot }, geom2d.union({ shapes.build(knot) })))
  end)

  for seed, input in ipairs(property.inputs) do
    it("agrees with exact arithmetic " .. input.name, function()
      property.holds(1250 + seed, 20 * input.share, {}, function(random)
        local scene, operands, solids = input.family(random), {}, {}
        for i = 1, random:int(3, 4) do
          operands[i] = families.shape(random, scene, random:pick({ "polygon", "polygon", "rect" }))
          solids[i] = shapes.build(operands[i])
        end
        return overlay.judge("union", operands, geom2d.union(solids))
      end)
    end)

    it("has the bits of the union of two, so rounds no operand first, " .. input.name, function()
      property.holds(1260 + seed, 600 * input.share, { "done" }, function(random)
        local point = input.family(random).point
        local a, b = polygon(made.ring(random:int(3, 14), point)), polygon(made.ring(random:int(3, 6), point))
        assert.is_true(geom2d.union({ a, b }) == a:union(b))
        return "done"
      end)
    end)
  end

  it("tells long simple rings from those with one fault", function()
    property.holds(1270, 300, { "simple", "not simple" }, function(random, index)
      local half = index == 1 and 1100 or random:int(2, 70)
      local ring = made.ring(2 * half, function(i)
        local x = i <= half and i or 2 * half + 1 - i
        return x, math.floor(9 * math.sin(x / 3)) + (i <= half and 0 or 3)
      end)
      local moved = 2 * random:int(1, 2 * half)
      ring[moved - 1], ring[moved] = ring[moved - 1] + random:int(-3, 3), ring[moved] + random:int(-4, 4)
      local snake = polygon(ring)
      local swept = snake:union(snake)
      assert.is_true(geom2d.union({ snake }) == swept)
      assert.near(swept and swept:area() or 0, snake:area(), 1e-9)
      return snake:is_simple() and "simple" or "not simple"
    end)
  end)

  it("covers just the tiles, in whatever order they come", function()
    property.holds(1271, 4, { "touching" }, function(random)
      local tiles = made.tiles(random, 16, random:float(0.4, 0.8))
      local whole = geom2d.union(tiles)
      assert.equal(#tiles, whole:area())
      for i = #tiles, 2, -1 do
        local j = random:int(1, i)
        tiles[i], tiles[j] = tiles[j], tiles[i]
      end
      tiles[#tiles + 1] = tiles[1]
      assert.is_true(whole == geom2d.union(tiles))
      return select(2, overlay.check_form(whole)) and "touching" or "apart"
    end)
  end)

  it("gives a result of over a million vertices from a few thousand", function()
    local count = 520
    assert.equal(2 * count * (2 * count + 3) - count * count, geom2d.union(lattice(count)):area())
  end)

  it("unites a lattice with large solids that hide all of it, most of it, or none", function()
    local count = 60
    local side = 2 * count + 3
    local function area_with(...)
      local solids = lattice(count)
      for i, cover in ipairs({ ... }) do
        table.insert(solids, 7 * i, cover)
      end
      return geom2d.union(solids):area()
    end
    assert.equal(side * side, area_with(rect(0, 0, side, side)))
    assert.equal((side - 2) ^ 2 + 4 * count, area_with(rect(1, 1, side - 2, side - 2)))
    assert.equal(side * side, area_with(rect(0, 0, 70, side), rect(60, 0, side - 60, side)))
    local bow = polygon({ -200, 0, -100, 100, -100, 0, -200, 100 })
    assert.equal(2 * count * side - count * count + 5000, area_with(bow))
  end)

  if effort > 1 then -- it takes seconds
    it("refuses a result of more than 2^26 vertices", function()
      expect.bad_argument(1, "result has more than 2^26 vertices", geom2d.union, lattice(4200))
    end)
  end

  it("reads a list through its metamethods", function()
    local list = setmetatable({ rect(0, 0, 1, 1) }, {
      __len = function() return 3 end,
      __index = function(_, i)
        collectgarbage()
        return rect(i - 1, 0, 1, 1)
      end,
    })
    assert.equal(3, geom2d.union(list):area())
  end)

  it("says which element it refuses", function()
    local a = rect(0, 0, 1, 1)
    expect.bad_argument(1, "at index 2: shape expected, got number", geom2d.union, { a, 7 })
    expect.bad_argument(1, "at index 2: shape expected, got world", geom2d.union, { a, geom2d.world() })
    expect.bad_argument(1, "at index 3: circle, capsule, rect or polygon expected, got point", geom2d.union,
      { a, a, geom2d.point(0, 0) })
    expect.bad_argument(1, "at index 1: result is too large", geom2d.union, { geom2d.circle(1e308, 0, 1e308) })
    expect.bad_argument(1, "gap in the list at index 2", geom2d.union, { a, nil, a })
    expect.bad_argument(1, "gap in the list at index 2", geom2d.union, { a, [9] = a })
  end)
end)

describe("parts", function()
  it("gives each outer ring with its own holes, and an island in a hole apart", function()
    local function square(from, to) return { from, from, to, from, to, to, from, to } end
    local parts = polygon(square(2, 7), square(3, 4), square(0, 9), square(1, 8), square(5, 6)):parts()
    assert.same({ square(0, 9), { 1, 1, 1, 8, 8, 8, 8, 1 } }, parts[1]:rings())
    assert.same({ square(2, 7), { 3, 3, 3, 4, 4, 4, 4, 3 }, { 5, 5, 5, 6, 6, 6, 6, 5 } }, parts[2]:rings())
    assert.equal(2, #parts)
  end)

  it("takes any solid, and gives nil for one with no area", function()
    assert.equal(2, #geom2d.parts(polygon({ 0, 0, 4, 4, 4, 0, 0, 4 })))
    assert.equal(6, rect(0, 0, 2, 3):parts()[1]:area())
    assert.is_nil(polygon({ 0, 0, 1, 1, 2, 2 }):parts())
    expect.bad_argument(1, "circle, capsule, rect or polygon expected, got point", geom2d.parts, geom2d.point(0, 0))
  end)

  it("leaves a vertex where another part touched, which the next boolean drops", function()
    local slab = rect(0, 0, 8, 1):union(polygon({ 2, 1, 3, 2, 1, 2 })):parts()[1]
    assert.same({ { 0, 0, 8, 0, 8, 1, 2, 1, 0, 1 } }, slab:rings())
    assert.same({ { 0, 0, 9, 0, 9, 1, 0, 1 } }, slab:union(rect(8, 0, 1, 1)):rings())
  end)

  it("finds the groups of tiles that a flood across their sides does", function()
    local SIDE = 14
    property.holds(1272, 12, { "done" }, function(random)
      local tiles, unseen = made.tiles(random, SIDE, random:float(0.5, 0.8)), {}
      for _, tile in ipairs(tiles) do
        unseen[tile.x + tile.y * (SIDE + 1)] = tile
      end
      local function flood(at, group)
        group[#group + 1], unseen[at] = unseen[at], nil
        for _, step in ipairs({ 1, -1, SIDE + 1, -SIDE - 1 }) do
          group = unseen[at + step] and flood(at + step, group) or group
        end
        return group
      end
      for _, part in ipairs(geom2d.union(tiles):parts()) do
        local shell = part:rings()[1]
        local group = flood(shell[1] + shell[2] * (SIDE + 1), {})
        assert.is_true(geom2d.union(group) == geom2d.union({ part }))
        assert.is_true(polygon(shell):contains(part))
      end
      assert.is_nil(next(unseen))
      return "done"
    end)
  end)
end)
