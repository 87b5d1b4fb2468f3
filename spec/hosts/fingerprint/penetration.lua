-- A part of spec.hosts.fingerprint: penetration, with outlines so large that its search is cut short.
local geom2d = require "geom2d"

return function(transcript, inputs)
  local large = geom2d.polygon(inputs:vertices(200))
  for _, kind in ipairs({ "point", "segment", "circle", "capsule", "rect", "polygon" }) do
    transcript.call("penetration", inputs:shape(kind), large)
  end
  transcript.call("penetration", geom2d.polyline(inputs:vertices(200)), large)
end
