-- A part of spec.hosts.fingerprint: what shapes and worlds give back of what they were given.
local geom2d = require "geom2d"

return function(transcript, inputs)
  local method = transcript.method
  for _, kind in ipairs({ "circle", "capsule", "polyline", "polygon" }) do
    method(inputs:shape(kind), "set", inputs:shape(kind):unpack())
  end
  local polygon = inputs:shape("polygon")
  method(polygon, "vertices")
  method(polygon, "rings")

  local world, saved = geom2d.world(), geom2d.world()
  saved:add(1, polygon, inputs.random:int(1, 7))
  world:add(2, polygon)
  world:set(saved)
  method(world, "has", 1)
  method(world, "has", 2)
  method(world, "layers", 1)
end
