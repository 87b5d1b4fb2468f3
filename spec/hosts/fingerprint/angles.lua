-- A part of spec.hosts.fingerprint: the calls that take an angle.
local geom2d = require "geom2d"

return function(transcript, inputs)
  local world = geom2d.world()
  world:add(1, inputs:shape("point"))
  for i = 1, 24 do
    local angle = i % 2 == 0 and inputs.random:float(-7, 7) or inputs:length()
    local x, y = inputs:xy()
    transcript.method(geom2d.point(1, 0), "rotate", angle)
    transcript.method(inputs:shape("point"), "rotated", angle)
    transcript.method(inputs:shape({ "segment", "ray", "capsule", "triangle" }), "rotate", angle, x, y)
    transcript.call("sector", x, y, inputs:size(), angle, inputs.random:float(0, 7))
    transcript.method(world, "pose", 1, inputs:shape(inputs.BOUNDED), x, y, angle)
    transcript.method(world, "shape", 1)
  end
end
