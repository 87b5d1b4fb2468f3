-- Cases for spec.hosts.features: penetration, with enough curves and contacts to need the allocator.
local geom2d = require "geom2d"

-- Square teeth from y = 1 to 5, one apart, on a back that starts at y = 0.
local function comb(teeth)
  local ring = { 2 * teeth, 0, 0, 0 }
  for x = 0, 2 * teeth - 2, 2 do
    for _, number in ipairs({ x, 5, x + 1, 5, x + 1, 1, x + 2, 1 }) do
      ring[#ring + 1] = number
    end
  end
  return ring
end

local function combs()
  local facing = comb(8)
  for i = 1, #facing, 2 do
    facing[i], facing[i + 1] = facing[i] + 1.25, 6 - facing[i + 1]
  end
  return { geom2d.polygon(comb(8)), geom2d.polygon(facing) }
end

return function(case)
  case("penetration of combs that mesh", combs, function(_, first, second) return first:penetration(second) end)
  case("penetration of a comb and itself", combs, function(_, first) return first:penetration(first) end)
  case("penetration of a capsule and a comb", combs, function(_, first)
    return geom2d.capsule(2, 3, 11, 4, 1):penetration(first)
  end)
end
