-- A part of spec.hosts.fingerprint.
return function(transcript, inputs)
  for _, kind in ipairs({ "circle", "capsule", "polygon", "polygon" }) do
    local solid = inputs:shape(kind)
    transcript.call("triangulate", solid)
    transcript.call("decompose", solid)
  end
end
