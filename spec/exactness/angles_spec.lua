local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local dyadic = require "spec.support.oracle.dyadic"
local seeds = require "spec.support.scenes_seeds"
local true_unit = require "spec.support.oracle.angles"

local function unit(angle) return geom2d.point(1, 0):rotate(angle):unpack() end

--- How far a double is from a true value, in units in the last place of that.
local function units_off(got, truth)
  local miss = dyadic.add(got, truth, -1)
  if dyadic.sign(miss) == 0 then
    return 0
  end
  local size, exponent = dyadic.estimate(truth)
  while size >= 2 do
    size, exponent = size / 2, exponent + 1
  end
  local miss_size, miss_exponent = dyadic.estimate(miss)
  return miss_size * 2 ^ (miss_exponent - exponent + 52)
end

local function expect_within_a_unit(angle)
  local cos, sin = unit(angle)
  local true_cos, true_sin = true_unit(angle)
  check.that(units_off(cos, true_cos) < 1 and units_off(sin, true_sin) < 1, "the angle", angle, "gives", cos, sin)
end

describe("the sine and cosine", function()
  it("are within a unit in the last place for the angles of a game", function()
    seeds(300, function(random) expect_within_a_unit(random:float(-7, 7)) end)
  end)

  it("are so for angles of any size", function()
    seeds(1, function(random)
      for exponent = -60, 1023, 3 do
        expect_within_a_unit(random:pick { -1, 1 } * random:float(1, 2) * 2 ^ exponent)
      end
    end)
    expect_within_a_unit(1.7976931348623157e308)
  end)

  it("are so next to each eighth of a turn, and for the double that is nearest to a quarter turn", function()
    for eighths = 1, 32 do
      for nudge = -1, 1 do
        expect_within_a_unit(eighths * math.pi / 4 * (1 + nudge * 2 ^ -52))
      end
    end
    expect_within_a_unit(6381956970095103 * 2 ^ 797)
  end)

  it("are the angle itself and 1 for a tiny angle", function()
    for _, angle in ipairs { 2 ^ -30, -1e-100, 1e-200, -2.5e-308, 5e-324 } do
      check.lists({ 1, angle }, { unit(angle) })
    end
  end)

  it("are those that every call with an angle uses", function()
    seeds(20, function(random)
      local angle, world = random:float(-1, 1) * 10 ^ random:int(0, 20), geom2d.world()
      local expected = { unit(angle) }
      world:add(1, geom2d.point(1, 0))
      world:pose(1, geom2d.point(1, 0), 0, 0, angle)
      check.lists(expected, { world:position(1) })
      check.lists(expected, { geom2d.point(1, 0):rotated(angle):unpack() })
      local slice = geom2d.sector(0, 0, 1, angle, 0):vertices()
      check.lists(expected, { slice[3], slice[4] })
    end)
  end)
end)
