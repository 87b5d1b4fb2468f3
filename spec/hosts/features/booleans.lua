-- Cases for spec.hosts.features.
local geom2d = require "geom2d"

local function ring(count, at)
  local vertices = {}
  for i = 1, count do
    vertices[2 * i - 1], vertices[2 * i] = at(i)
  end
  return geom2d.polygon(vertices)
end

-- A comb, a star that crosses itself and the comb, and a bundle that has to be snapped.
local function tangles()
  return {
    ring(80, function(i) return i % 2 * 40, i end),
    ring(23, function(i) return i * i * 7 % 41, i * 29 % 83 end),
    ring(20, function(i) return (i * i % 37 - 18) / 7, (i * i % 37 - 18) / 11 end),
  }
end

local function tiles()
  local list = {}
  for i = 1, 200 do
    list[#list + 1] = i * i % 7 < 3 and geom2d.rect(i % 15, math.floor(i / 15), 1, 1) or nil
  end
  return list
end

local function level() return { geom2d.union(tiles()), geom2d.circle(7, 7, 2) } end

local function perforated()
  local rings = { { 0, 0, 200, 0, 200, 3, 0, 3 } }
  for i = 1, 60 do
    rings[i + 1] = { 3 * i, 1, 3 * i + 1, 1, 3 * i, 2 }
  end
  return { geom2d.polygon(rings) }
end

return function(case)
  case("booleans", tangles, function(_, comb, star) return comb:xor(star), comb:intersection(star) end)
  case("snapping", tangles, function(_, _, _, bundle) return bundle:union(bundle) end)
  case("union of dirty polygons", tangles, function(_, comb, star) return geom2d.union({ comb, star }) end)
  local all_tiles = tiles()
  case("union of tiles", function() return {} end, function() return geom2d.union(all_tiles) end)
  case("carving", level, function(_, ground, crater) return ground:difference(crater) end)
  case("parts", level, function(_, ground) return ground:parts() end)
  case("area of a tangle", tangles, function(_, _, star) return star:area(), star:centroid() end)
  case("many holes", perforated, function(_, strip) return strip:area(), strip:contains(strip) end)
end
