-- A part of spec.hosts.fingerprint.
local geom2d = require "geom2d"

return function(transcript, inputs)
  local world = geom2d.world()
  for i, kind in ipairs({ "segment", "circle", "rect", "triangle", "point" }) do
    world:add(i, inputs:shape(kind))
  end
  local area = geom2d.hull(inputs:vertices(12)) or inputs:shape("rect")
  for _, radius in ipairs({ 0, inputs:size() / 16 }) do
    local made, mesh = pcall(world.navmesh, world, area, radius)
    transcript.note("navmesh", made, made and mesh:shape())
    for _ = 1, made and mesh:shape() and 4 or 0 do
      local x, y = mesh:nearest(inputs:xy())
      transcript.method(mesh, "path", x, y, mesh:nearest(inputs:xy()))
    end
  end
  local made, mesh = pcall(geom2d.navmesh, area, inputs:size() / 16)
  transcript.note("bare_navmesh", made, made and mesh:shape())
end
