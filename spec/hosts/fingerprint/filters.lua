-- A part of spec.hosts.fingerprint: filter tables.
local geom2d = require "geom2d"

local FILTERS = {
  { except = 3 },
  { mask = 6, slide = 1, stop = 2, except = 2 },
  { bounce = 1, cross = 6 },
  { stop = 4, cross = 3, test = function(item) return item % 3 > 0 end },
}

return function(transcript, inputs)
  for _, filter in ipairs(FILTERS) do
    local world, hits, dx, dy = geom2d.world(), {}, inputs:vector()
    for item = 1, 10 do
      world:add(item, inputs:shape(item == 1 and inputs.MOVERS or inputs.BOUNDED), inputs.random:int(0, 7))
    end
    transcript.method(world, "query", inputs:shape(inputs.KINDS), filter)
    transcript.method(world, "pairs", filter, 5)
    transcript.method(world, "sweep", world:shape(1), dx, dy, filter)
    transcript.method(world, "bounce", inputs:shape("segment"), filter, 12)
    transcript.method(world, "move", 1, dx, dy, filter, hits)
    transcript.note("hits", hits)
    transcript.method(world, "side", 2)
    transcript.method(world, "one_way", 2, dx, dy)
    transcript.method(world, "side", 2)
  end
end
