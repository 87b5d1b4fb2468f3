-- A part of spec.hosts.fingerprint.
local JOINS = { "round", "miter", "bevel" }

return function(transcript, inputs)
  local call = transcript.call
  for i, kind in ipairs({ "point", "segment", "circle", "rect", "triangle", "polyline" }) do
    local shape = inputs:shape(kind)
    call("offset", shape, inputs:size() / 4)
    call("offset", shape, inputs:length() / 4, { join = JOINS[i % 3 + 1], limit = 1.5 })
  end
  for _ = 1, 3 do
    call("simplify", inputs:shape("polyline"), inputs:size() / 2)
    call("simplify", inputs:shape({ "triangle", "circle", "polygon" }), inputs:size() / 8)
    call("hull", inputs:outline())
  end
  local cells = {}
  for i = 1, 30 do
    cells[i] = inputs.random:int(0, 2)
  end
  call("tiles", cells, 6, inputs:size(), inputs:size())
  for _, kind in ipairs({ "circle", "capsule", "rect", "polygon" }) do
    local solid, line = inputs:shape(kind), inputs:shape({ "segment", "polyline" })
    call("polygon", solid, inputs:size() / 16)
    call("clip", line, solid)
    call("fill", { inputs:outline(), inputs:outline() })
    transcript.method(line, "along", inputs:size())
    transcript.method(inputs:shape("polygon"), "along", inputs:length())
    local a, b = inputs.random:float(-2, 2), inputs.random:float(-2, 2)
    transcript.method(solid, "transform", 0, a, a, 0, inputs:vector())
    transcript.method(line, "transform", a, b, 0.3, -a, inputs:vector())
  end
  local scribble = {}
  for i = 1, 60 do
    scribble[i] = inputs.random:int(0, 99) / 7
  end
  call("offset", require("geom2d").polyline(scribble), 20, { join = JOINS[inputs.random:int(2, 3)] })
end
