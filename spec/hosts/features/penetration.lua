-- Cases for spec.hosts.features: penetration, with enough curves and contacts to need the allocator.
local geom2d = require "geom2d"
local bodies = require "spec.support.bodies"

local function combs()
  local facing = bodies.comb(8)
  for i = 1, #facing, 2 do
    facing[i], facing[i + 1] = facing[i] + 2.25, 110 - facing[i + 1]
  end
  return { geom2d.polygon(bodies.comb(8)), geom2d.polygon(facing) }
end

return function(case)
  case("penetration of combs that mesh", combs, function(_, first, second) return first:penetration(second) end)
  case("penetration of a comb and itself", combs, function(_, first) return first:penetration(first) end)
  case("penetration of a capsule and a comb", combs, function(_, first)
    return geom2d.capsule(2, 30, 21, 40, 3):penetration(first)
  end)
end
