-- A part of spec.hosts.fingerprint.
local geom2d = require "geom2d"

local function ask_the_way(transcript, inputs, mesh)
  local field
  for _ = 1, mesh:shape() and 4 or 0 do
    local x, y = mesh:nearest(inputs:xy())
    transcript.method(mesh, "path", x, y, mesh:nearest(inputs:xy()))
    local click_x, click_y = inputs:xy()
    transcript.note("reachable_nearest", mesh:nearest(click_x, click_y, x, y))
    field = mesh:field(x, y, field)
    transcript.method(field, "next", click_x, click_y)
  end
end

return function(transcript, inputs)
  local world = geom2d.world()
  for i, kind in ipairs({ "segment", "circle", "rect", "triangle", "point" }) do
    world:add(i, inputs:shape(kind))
  end
  local area = geom2d.hull(inputs:vertices(12)) or inputs:shape("rect")
  local size = inputs:size() / 16
  for i, body in ipairs({ 0, size, geom2d.rect(-size, 0, size, size) }) do
    local made, mesh = pcall(world.navmesh, world, area, body)
    transcript.note("navmesh", made, made and mesh:shape())
    if made then
      ask_the_way(transcript, inputs, mesh)
      local copy, region = mesh:clone(), world:shape(i)
      world:remove(i)
      transcript.note("navmesh_update", (pcall(copy.update, copy, world, region)), copy:shape())
      world:add(i, region)
      ask_the_way(transcript, inputs, copy)
    end
  end
  local made, mesh = pcall(geom2d.navmesh, area, inputs:size() / 16)
  transcript.note("bare_navmesh", made, made and mesh:shape())
  for _, body in ipairs({ geom2d.capsule(0, 0, size, 0, size), geom2d.polygon({ -size, 0, size, 0, 0, size }) }) do
    made, mesh = pcall(world.navmesh, world, area, body, { except = 2 })
    transcript.note("navmesh_of_body", made, made and mesh:shape())
  end
end
