-- Cuts a line by a solid. Each edge is split wherever it meets the outline, and each part goes by its middle.
local capsules = require("spec.support.oracle.capsules")
local figure = require("spec.support.oracle.figure")
local rational = require("spec.support.oracle.rational")
local sets = require("spec.support.oracle.sets")

local function sorted_times(edge, solid)
  local times = { rational(0), rational(1) }
  if solid.radius:sign() > 0 then
    for _, cut in ipairs(capsules.cuts(solid, edge)) do
      times[#times + 1] = cut.t
    end
  else
    for _, piece in ipairs(solid.pieces) do
      local common = figure.common(edge, piece)
      times[#times + 1] = common and common.low
      times[#times + 1] = common and common.high
    end
  end
  table.sort(times, function(a, b) return a:compare(b) < 0 end)
  return times
end

-- The stretches `{x1, y1, x2, y2, inside}` of an edge, with their ends rounded, but for those that are then points.
local function stretches_of(edge, solid)
  local times, stretches = sorted_times(edge, solid), {}
  for i = 2, #times do
    local from, to = figure.at(edge, times[i - 1]), figure.at(edge, times[i])
    local new, last = { from.x:round(), from.y:round(), to.x:round(), to.y:round() }, stretches[#stretches]
    if new[1] ~= new[3] or new[2] ~= new[4] then
      new.inside = sets.reaches(solid, figure.at(edge, (times[i - 1] + times[i]) / 2), 0)
      if last and last.inside == new.inside then
        last[3], last[4] = new[3], new[4]
      else
        stretches[#stretches + 1] = new
      end
    end
  end
  return stretches
end

--- Takes two descriptions, and returns the flat vertex lists that are inside and those that are outside.
--- They are correctly rounded, but where a round outline cuts them.
return function(line, shape)
  local solid, chains, side = figure.of(shape), { [true] = {}, [false] = {} }, nil
  for _, edge in ipairs(figure.of(line).pieces) do
    for _, stretch in ipairs(edge.is_point and {} or stretches_of(edge, solid)) do
      if stretch.inside ~= side then
        side = stretch.inside
        table.insert(chains[side], { stretch[1], stretch[2] })
      end
      local chain = chains[side][#chains[side]]
      chain[#chain + 1], chain[#chain + 2] = stretch[3], stretch[4]
    end
  end
  return chains[true], chains[false]
end
