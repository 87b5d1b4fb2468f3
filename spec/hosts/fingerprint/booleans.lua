-- A part of spec.hosts.fingerprint.
local geom2d = require "geom2d"

local SOLIDS = { "circle", "capsule", "rect", "triangle", "triangle" }

return function(transcript, inputs)
  local call = transcript.call
  local function dirty() return geom2d.polygon(inputs:vertices(inputs.random:int(4, 9))) end
  for _, name in ipairs({ "union", "intersection", "difference", "xor" }) do
    call(name, inputs:shape(SOLIDS), inputs:shape(SOLIDS))
    call(name, dirty(), dirty())
    call(name, geom2d.union({ dirty() }) or dirty(), inputs:shape("triangle"))
  end
  call("union", { dirty(), inputs:shape(SOLIDS), dirty(), inputs:shape("rect") })
  call("parts", dirty())
end
