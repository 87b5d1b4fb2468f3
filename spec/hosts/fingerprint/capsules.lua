-- A part of spec.hosts.fingerprint: capsules against outlines that run along their sides, and
-- beams and light that start on walls.
local geom2d = require "geom2d"

local unpack = table.unpack or unpack

local ANSWERS = { "bounce", "cross", true, "stop", false }

local function beams_and_light(transcript, inputs)
  local world = geom2d.world()
  for item = 1, 8 do
    world:add(item, inputs:shape({ "capsule", "circle", "rect", "triangle", "segment" }))
  end
  local x, y = world:position(inputs.random:int(1, 8))
  transcript.method(world, "bounce", geom2d.segment(x, y, inputs:xy()), function(item)
    return ANSWERS[item % #ANSWERS + 1]
  end, 12)
  transcript.method(world, "visibility", x, y, geom2d.circle(x, y, inputs:size()))
  transcript.method(world, "visibility", x, y, geom2d.polygon({ x, y, unpack(inputs:vertices(2)) }))
end

return function(transcript, inputs)
  for _ = 1, 12 do
    local x1, y = inputs:xy()
    local x2, radius = inputs:xy(), inputs:size()
    local capsule, path = geom2d.capsule(x1, y, x2, y, radius), inputs:vertices(6)
    path[2], path[4], path[8], path[10] = y + radius, y + radius, y - radius, y - radius
    transcript.call("intersections", geom2d.polyline(path), capsule)
    transcript.call("raycast", geom2d.segment(path[1], path[2], path[3], path[4]), capsule)
    transcript.call("intersections", capsule, inputs:shape({ "circle", "capsule" }))
    beams_and_light(transcript, inputs)
  end
end
