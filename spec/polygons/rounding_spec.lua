-- Input on which rounding each crossing to nearest makes edges cross.
local geom2d = require("geom2d")
local made = require("spec.polygons.made")
local overlay = require("spec.support.oracle.overlay")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

local SMALLEST = 4.9406564584124654e-324

local function on_lattice(origin, unit)
  return function(random)
    return function() return origin + random:int(-12, 12) * unit, origin + random:int(-12, 12) * unit end
  end
end

local TROUBLES = {
  { "a bundle of nearly collinear edges through the origin", function(random)
    local dx, dy = random:float(-1, 1), random:float(-1, 1)
    return function()
      local t = random:float(-50, 50)
      return t * dx, t * dy
    end
  end },
  { "a bundle that is all but vertical", function(random)
    return function() return 1 + random:int(0, 7) * 2 ^ -52, random:float(-50, 50) end
  end },
  { "many edges through nearly one point", function(random)
    local x, y
    return function(i)
      local back = -random:float(0.5, 2)
      x, y = i % 2 == 1 and random:float(-1, 1) or x * back, i % 2 == 1 and random:float(-1, 1) or y * back
      return 0.3 + x, 0.7 + y
    end
  end },
  { "a few doubles on each side of a power of two", on_lattice(1, 2 ^ -53) },
  { "a few subnormals", on_lattice(0, SMALLEST) },
}

describe("rounding leaves a valid polygon, near the exact one, for", function()
  for seed, trouble in ipairs(TROUBLES) do
    it(trouble[1], function()
      property.holds(1220 + seed, 3, {}, function(random)
        local operand = { "polygon", made.ring(12, trouble[2](random)) }
        return overlay.judge("union", { operand }, geom2d.union({ shapes.build(operand) }))
      end)
      property.holds(1230 + seed, 40, { "some" }, function(random, index)
        local point, name = trouble[2](random), made.OPERATIONS[index % 4 + 1]
        local a, b = geom2d.polygon(made.ring(random:int(3, 24), point)), geom2d.polygon(made.ring(12, point))
        local result = a[name](a, b)
        if index % 10 == 0 then
          overlay.check_form(result)
        end
        -- A valid polygon is the only sort that another sweep leaves as it is.
        assert.is_true(not result or result == result:union(made.afresh(result)))
        return result and "some" or "empty"
      end)
    end)
  end

  it("a tight bundle of a hundred edges, without multiplying its vertices", function()
    property.holds(1240, 1, { "some" }, function(random)
      local triangle = geom2d.polygon({ -40, -30, 40, 30, 0, 50 })
      local bundle = geom2d.polygon(made.ring(100, function()
        local t = random:float(-50, 50)
        return 0.8 * t, 0.6 * t
      end))
      local result = triangle:xor(bundle)
      local vertices = 0
      for _, ring in ipairs(result:rings()) do
        vertices = vertices + #ring / 2
      end
      assert.is_true(vertices < 100 * 100)
      assert.near(2000, result:area(), 1e-9)
      assert.is_true(result == geom2d.union({ made.afresh(result) }))
      return "some"
    end)
  end)

  it("a turned wall of bricks, whose corners just miss the edges of the next row", function()
    property.holds(1241, 3, { "done" }, function(random)
      local bricks, angle = {}, random:float(0, 7)
      for i = 0, 95 do
        local row = math.floor(i / 8)
        local x, y = i % 8 * 2 + row % 2 - 8, row - 6
        bricks[i + 1] = geom2d.polygon({ x, y, x + 2, y, x + 2, y + 1, x, y + 1 }):rotate(angle, 0, 0)
      end
      local wall = geom2d.union(bricks)
      overlay.check_form(wall)
      assert.near(192, wall:area(), 1e-11)
      return "done"
    end)
  end)
end)
