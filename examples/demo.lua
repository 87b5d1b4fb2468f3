-- A shot flies through a small scene: what does it meet, and where?
local geom2d = require "geom2d"

local shot = geom2d.segment(-4, 0, 12, 0)
local scene = {
  geom2d.circle(0, 0, 2),
  geom2d.segment(3, -1, 4, 1),
  geom2d.circle(6, 1, 1),
  geom2d.rect(8, 0, 2, 3),
  geom2d.polygon { 0, 3, 4, 3, 2, 6 },
}

print(tostring(shot))
for _, shape in ipairs(scene) do
  local places = {}
  for i, place in ipairs(shot:intersections(shape)) do
    places[i] = tostring(place)
  end
  if #places > 0 then
    print(("  meets %s at %s"):format(tostring(shape), table.concat(places, " and ")))
  else
    print(("  misses %s by %g"):format(tostring(shape), (shot:distance(shape))))
  end
end
