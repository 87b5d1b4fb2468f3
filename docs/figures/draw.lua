-- Draws the figures of the docs: `lua docs/figures/draw.lua FOLDER`.
local geom2d = require "geom2d"
local svg = require "geom2d.svg"

local point, segment, circle, rect = geom2d.point, geom2d.segment, geom2d.circle, geom2d.rect
local BLUE, ORANGE, RED, GREY = "royalblue", "darkorange", "crimson", "gray"

---@type table<string, fun(): geom2d.svg.Thing[]>
local figures = {}

function figures.shapes()
  local things = {}
  for i, shape in ipairs {
    point(0, 1),
    segment(2, 0, 4, 2),
    circle(7, 1, 1),
    rect(9.5, 0, 2.5, 2),
    geom2d.polyline { 13.5, 0, 14, 2, 15, 0.5, 16, 2 },
    geom2d.polygon({ 17.5, 0, 20.5, 0, 19.8, 1, 20.5, 2, 17.5, 2 }, { 18, 0.5, 19, 1, 18, 1.5 }),
    geom2d.ray(10, 3.5, 1, 0),
    geom2d.line(0, 5, 1, 5),
  } do
    things[i] = { shape, label = shape.kind, color = BLUE }
  end
  return things
end

-- Each label is what `relate` answers.
function figures.relate()
  local things = {}
  for i, cd in ipairs {
    segment(1, 4, 3, 1),
    segment(2, 2, 1, 4),
    segment(2, 3, 1, 4.5),
    segment(0, 3, 4, 5),
    segment(2, 2, 6, 4),
    segment(4, 3, 6, 4),
    segment(5, 3.5, 7, 4.5),
  } do
    local ab = segment(0, 1, 4, 3)
    local shift = i <= 4 and point(6.5 * (i - 1), 0) or point(8.25 * (i - 5), 6)
    ab:translate(shift)
    cd:translate(shift)
    things[#things + 1] = { ab, point(ab:at(0)), point(ab:at(1)), label = ab:relate(cd), color = BLUE }
    things[#things + 1] = { cd, point(cd:at(0)), point(cd:at(1)), color = ORANGE }
    for _, place in ipairs(ab:intersections(cd)) do
      things[#things + 1] = { place, color = RED }
    end
  end
  return things
end

function figures.intersections()
  local shot = segment(0, 0, 20, 0)
  local things = { { shot, color = BLUE } }
  local labels = { "two points", "one point", "a segment" }
  for i, shape in ipairs { circle(4, 0.75, 1.5), circle(9, 1.25, 1.25), rect(13, 0, 4, 2) } do
    things[#things + 1] = { shape, label = labels[i], color = GREY }
    for _, place in ipairs(shot:intersections(shape)) do
      things[#things + 1] = { place, color = RED }
    end
  end
  return things
end

function figures.sweep()
  local ball, block, by = circle(0, 0, 1), rect(8, 1.5, 5, 2), point(12, 1.25)
  local t, x, y, nx, ny = ball:sweep(by, block)
  return {
    { block, color = GREY },
    { ball, segment(point(0, 0), by), label = "start", color = BLUE },
    { ball:clone():translate(by * t), label = "at t", color = BLUE },
    { segment(x + 2 * nx, y + 2 * ny, x, y), label = "nx, ny", color = ORANGE },
    { point(x, y), label = "x, y", color = RED },
  }
end

---@return geom2d.World
local function room()
  local world = geom2d.world()
  for i, wall in ipairs {
    geom2d.polyline { 0, 0, 24, 0, 24, 11, 0, 11, 0, 0 },
    rect(4, 2, 3, 2),
    circle(17, 4, 1.5),
    segment(12, 8, 16, 9),
    geom2d.polygon { 3, 9, 6, 7, 7, 9 },
  } do
    world:add(i, wall)
  end
  return world
end

function figures.bounce()
  local world = room()
  local path = world:bounce(segment(1, 6, 55, 4))
  return { { world, color = GREY }, { geom2d.polyline(path), color = RED }, { point(1, 6), color = RED } }
end

function figures.visibility()
  local world = room()
  local lit = geom2d.polygon(world:visibility(11, 5, rect(0, 0, 24, 11)))
  return { { lit, color = ORANGE }, { world, color = GREY }, { point(11, 5), label = "eye", color = RED } }
end

local folder = assert(arg[1], "usage: lua draw.lua FOLDER")
for name, figure in pairs(figures) do
  local file = assert(io.open(("%s/%s.svg"):format(folder, name), "wb"))
  assert(file:write(svg.render(figure())))
  assert(file:close())
end
