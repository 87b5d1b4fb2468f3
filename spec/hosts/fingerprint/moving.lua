-- A part of spec.hosts.fingerprint: walking, pushing and turning among one-way items.
local geom2d = require "geom2d"

return function(transcript, inputs)
  for _ = 1, 10 do
    local world, hits = geom2d.world(), {}
    for item = 1, 8 do
      world:add(item, inputs:shape(item > 4 and inputs.MOVERS or inputs.BOUNDED), item > 4 and 2 or 1)
    end
    world:one_way(1, 1, -2)
    for item = 5, 8 do
      local dx, dy = inputs:vector()
      local options = { slope = inputs.random:float(0, 1.5), step = inputs:size(), nudge = inputs:size() }
      transcript.method(world, "walk", item, dx, dy, options, hits)
      transcript.method(world, "push", item - 4, dy, dx, 2)
      transcript.method(world, "check", item, dx, dy, 1, hits)
    end
    for item = 1, 4 do
      local x, y = inputs:vector()
      transcript.method(world, "turn", item, inputs.random:float(-0.15, 0.15), x, y, 2, nil, hits)
      transcript.method(world, "position", item + 4)
    end
  end
end
