-- Timing Clipper 6, with bench/native/clipper.cpp. On Debian it needs g++ and libpolyclipping-dev.
local shell = require "bench.support.shell"

---@param job "intersection"|"difference"|"union"|"offset"
---@param scene number[][][] polygons, each as an outer ring and then its holes
---@param distance? number
---@return number nanoseconds, number area
return function(job, scene, distance)
  local program = shell.build("clipper.cpp", "clipper", "${CXX:-c++} -O3", "-lpolyclipping")
  local path = shell.FOLDER .. "/polygons.txt"
  local file = assert(io.open(path, "w"))
  file:write(#scene, "\n")
  for _, rings in ipairs(scene) do
    file:write(#rings, "\n")
    for _, ring in ipairs(rings) do
      file:write(("%d"):format(#ring / 2))
      for _, x in ipairs(ring) do file:write((" %.17g"):format(x)) end
      file:write("\n")
    end
  end
  file:close()
  local answer = assert(io.popen(("%s %s %s <%s"):format(program, job, distance or "", path)))
  local ns, area = answer:read("*n", "*n")
  answer:close()
  return assert(ns, "Clipper gave no answer"), area
end
