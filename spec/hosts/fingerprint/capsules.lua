-- A part of spec.hosts.fingerprint: capsules against outlines that run along their sides.
local geom2d = require "geom2d"

return function(transcript, inputs)
  for _ = 1, 12 do
    local x1, y = inputs:xy()
    local x2, radius = inputs:xy(), inputs:size()
    local capsule, path = geom2d.capsule(x1, y, x2, y, radius), inputs:vertices(6)
    path[2], path[4], path[8], path[10] = y + radius, y + radius, y - radius, y - radius
    transcript.call("intersections", geom2d.polyline(path), capsule)
    transcript.call("raycast", geom2d.segment(path[1], path[2], path[3], path[4]), capsule)
    transcript.call("intersections", capsule, inputs:shape({ "circle", "capsule" }))
  end
end
