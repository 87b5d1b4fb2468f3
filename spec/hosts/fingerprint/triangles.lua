-- A part of spec.hosts.fingerprint.
return function(transcript, inputs)
  for _, kind in ipairs({ "circle", "capsule", "polygon", "polygon" }) do
    local solid = inputs:shape(kind)
    transcript.call("triangulate", solid)
    transcript.call("decompose", solid)
    transcript.call("decompose", solid, { max_vertices = 5, min_width = inputs:size() / 8 })
    transcript.call("delaunay", inputs:vertices(12))
    transcript.call("voronoi", inputs:vertices(7), solid)
  end
end
