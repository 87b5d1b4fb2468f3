-- Draws the figures of the docs: `lua docs/figures/draw.lua FOLDER`.
local geom2d = require "geom2d"
local svg = require "geom2d.svg"

local unpack = table.unpack or unpack ---@diagnostic disable-line: deprecated
local point, segment, circle, rect = geom2d.point, geom2d.segment, geom2d.circle, geom2d.rect
local BLUE, ORANGE, RED, GREY, PALE = "royalblue", "darkorange", "crimson", "gray", "gainsboro"
local GREEN = "seagreen"

--- A normal, as an arrow that stands on its point.
---@param x number
---@param y number
---@param nx number
---@param ny number
---@param length number
---@param label? string
---@return geom2d.svg.Styled
local function normal_at(x, y, nx, ny, length, label)
  return { segment(x, y, x + length * nx, y + length * ny), arrow = true, label = label, color = ORANGE }
end

---@type table<string, fun(): geom2d.svg.Thing[], geom2d.svg.Options?>
local figures = {}

function figures.shapes()
  local things = {}
  for i, shape in ipairs {
    point(0, 1),
    segment(2, 0, 4, 2),
    circle(6.5, 1, 1),
    geom2d.capsule(9.7, 0.7, 11.3, 1.3, 0.7),
    rect(13.5, 0, 2.5, 2),
    geom2d.polyline { 17.5, 0, 18, 2, 19, 0.5, 20, 2 },
    geom2d.polygon({ 21.5, 0, 24.5, 0, 23.8, 1, 24.5, 2, 21.5, 2 }, { 22, 0.5, 23, 1, 22, 1.5 }),
    geom2d.ray(12, 3.5, 1, 0),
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
  local things = { { shot, arrow = true, color = BLUE } }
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
    { ball, label = "start", color = BLUE },
    { segment(point(0, 0), by), arrow = true, label = "dx, dy", color = BLUE },
    { ball:clone():translate(by * t), label = "at t", color = BLUE },
    normal_at(x, y, nx, ny, 3.25, "nx, ny"),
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
  return { { world, color = GREY }, { geom2d.polyline(path), point(1, 6), arrow = true, color = RED } }
end

function figures.visibility()
  local world = room()
  local lit = geom2d.polygon(world:visibility(11, 5, rect(0, 0, 24, 11)))
  return { { lit, color = ORANGE }, { world, color = GREY }, { point(11, 5), label = "eye", color = RED } }
end

--- Sets lists of things side by side, `width` apart.
---@param width number
---@param panels geom2d.svg.Styled[][]
---@return geom2d.svg.Thing[]
local function in_a_row(width, panels)
  local things = {}
  for i, panel in ipairs(panels) do
    for _, group in ipairs(panel) do
      local moved = { color = group.color, label = group.label, arrow = group.arrow }
      for k, shape in ipairs(group) do
        moved[k] = shape:clone():translate(width * (i - 1), 0)
      end
      things[#things + 1] = moved
    end
  end
  return things
end

--- A solid's outer ring as a line, so that it is drawn unfilled.
---@param solid geom2d.Solid
---@return geom2d.Polyline
local function outline_of(solid)
  local ring = assert(geom2d.union { solid }):vertices()
  ring[#ring + 1], ring[#ring + 2] = ring[1], ring[2]
  return geom2d.polyline(ring)
end

function figures.booleans()
  local a, b, panels = rect(0, 0, 3, 3), circle(3, 3, 1.75), {}
  for i, name in ipairs { "union", "intersection", "difference", "xor" } do
    panels[i] = {
      { segment(1.5, 0, 3, 0), label = name, color = BLUE },
      { outline_of(a), outline_of(b), color = PALE },
      { geom2d[name](a, b), color = BLUE },
    }
  end
  return in_a_row(6, panels)
end

function figures.offset()
  local shape, panels = geom2d.polygon { 0, 0, 7, 0, 7, 2, 4, 3, 7, 6, 0, 6 }, {}
  local line = geom2d.polyline { 0, 11, 2.5, 9, 4.5, 11, 7, 9 }
  for i, join in ipairs { "round", "miter", "bevel" } do
    local options = { join = join }
    panels[i] = {
      { shape:offset(0.8, options), line:offset(0.8, options), label = join, color = BLUE },
      { shape, line, color = GREY },
      { shape:offset(-0.8, options), color = ORANGE },
    }
  end
  return in_a_row(10.5, panels)
end

--- A rough ring. Its noise is a fixed sequence, so that every Lua draws the same.
---@param x number
---@param y number
---@param radii number[] The radius at equal steps round it.
---@param count integer
---@param roughness number
---@return number[]
local function blob(x, y, radii, count, roughness)
  local ring = {}
  for i = 0, count - 1 do
    local step, angle = i / count * #radii, 2 * math.pi * i / count
    local from, to = radii[math.floor(step) + 1], radii[(math.floor(step) + 1) % #radii + 1]
    local radius = from + (to - from) * (1 - math.cos(step % 1 * math.pi)) / 2 + roughness * (i * i * 0.618 % 1 - 0.5)
    ring[2 * i + 1], ring[2 * i + 2] = x + radius * math.cos(angle), y + radius * math.sin(angle)
  end
  return ring
end

function figures.simplify()
  local island = geom2d.polygon {
    blob(0, 0, { 9, 6, 10, 8, 9.5, 6.5, 9 }, 140, 0.7),
    blob(1, 1, { 3, 4.5, 2.5 }, 40, 0.5),
    blob(9, -8, { 0.8 }, 12, 0.3),
  }
  local panels = { { { island, label = "as given", color = GREY } } }
  for i, tolerance in ipairs { 0.6, 2.5 } do
    local simpler = island:simplify(tolerance)
    panels[i + 1] = { { island, color = PALE }, { simpler, label = "by " .. tolerance, color = BLUE } }
  end
  return in_a_row(22, panels)
end

--- The cells of a picture, in which `#` is solid, and how many columns it has.
---@param picture string
---@return boolean[] cells, integer columns
local function grid_of(picture)
  local cells = {}
  for mark in picture:gmatch "%S" do
    cells[#cells + 1] = mark == "#"
  end
  return cells, #picture:match "%S+"
end

function figures.tiles()
  local cells, columns = grid_of [[
    ######...##
    #....#...##
    #..###.##..
    #..###.##..
    ######.####
  ]]
  local squares, dots = { label = "cells", color = GREY }, { color = RED }
  for i, solid in ipairs(cells) do
    squares[#squares + 1] = solid and rect((i - 1) % columns, math.floor((i - 1) / columns), 1, 1) or nil
  end
  local merged = assert(geom2d.tiles(cells, columns, 1, 1))
  for _, ring in ipairs(merged:rings()) do
    for i = 1, #ring, 2 do
      dots[#dots + 1] = point(ring[i], ring[i + 1])
    end
  end
  return in_a_row(13, { { squares }, { { merged, label = "tiles", color = BLUE }, dots } })
end

function figures.pieces()
  local shape = geom2d.polygon({ 6, 0, 8.5, 2, 11.5, 1, 12, 4, 9.5, 5, 10.5, 8, 5.5, 6.5, 1, 8, 0, 1, 3, 1.5 },
    { 4.5, 2.75, 7.5, 3.75, 4.5, 5 })
  local vertices, indices = shape:triangulate()
  assert(vertices and indices)
  local triangles = { color = BLUE }
  for first = 1, #indices, 3 do
    local corners = {}
    for k = 1, 3 do
      corners[k] = { vertices[2 * indices[first + k - 1] - 1], vertices[2 * indices[first + k - 1]] }
    end
    triangles[#triangles + 1] = geom2d.polygon(corners)
  end
  local pieces, top = assert(shape:decompose()), segment(6, 0, 8.5, 2) -- a label goes at the start of a stroke
  return in_a_row(14, {
    { { top, label = "triangulate", color = BLUE }, triangles },
    { { top, label = "decompose", color = ORANGE }, { color = ORANGE, unpack(pieces) } },
  })
end

-- Each label is what `intersects` answers. The arrow is what `penetration` does.
function figures.overlap()
  local crate, panels = rect(0, 0, 4, 4), {}
  for i, x in ipairs { 6.25, 5.5, 4.25 } do
    local ball = circle(x, 2, 1.5)
    local depth, nx, ny = ball:penetration(crate)
    panels[i] = { { crate, label = tostring(ball:intersects(crate)), color = GREY }, { ball, color = BLUE } }
    if depth and depth > 0 then
      table.insert(panels[i], 1, { outline_of(ball:clone():translate(depth * nx, depth * ny)), color = PALE })
      table.insert(panels[i], normal_at(x - ball.r, 2, nx, ny, depth))
    end
  end
  return in_a_row(10, panels)
end

function figures.raycast()
  local shot, wall = segment(0, 0, 16, 5), rect(12, 1, 1.5, 5)
  local t, x, y, nx, ny = shot:raycast(wall)
  return {
    { wall, color = GREY },
    { point(shot:at(0)), label = "t = 0", color = BLUE },
    { shot, arrow = true, label = "t = 1", color = BLUE },
    normal_at(x, y, nx, ny, 4.5, "nx, ny"),
    { point(x, y), label = ("x, y at t = %.2f"):format(t), color = RED },
  }
end

--- A ball that is moved at a floor: the move that was asked for, the way that it went, and the contact's normal.
---@param response string
---@param labels table<string, string> For what is to be named, of `start`, `finish`, `asked` and `normal`.
---@return geom2d.svg.Styled[]
local function move_with(response, labels)
  local world, hits = geom2d.world(), {}
  local floor, ball, by = rect(-1, 4.5, 10, 1), circle(0, 0, 1), point(7.5, 7)
  world:add("floor", floor)
  world:add("ball", ball)
  local x, y = world:move("ball", by, { [response] = 1 }, hits)
  local hit = hits[1]
  return {
    { floor, color = GREY },
    { segment(point(0, 0), by), arrow = true, label = labels.asked, color = GREY },
    { ball, label = labels.start, color = BLUE },
    { world:shape("ball"), label = labels.finish, color = BLUE },
    { geom2d.polyline { 0, 0, hit.px, hit.py, x, y }, arrow = true, color = BLUE },
    normal_at(hit.x, hit.y, hit.nx, hit.ny, 3.5, labels.normal),
    { point(hit.x, hit.y), color = RED },
  }
end

function figures.slide()
  local things = move_with("slide", { start = "start", asked = "dx, dy", finish = "x, y", normal = "nx, ny" })
  return things, { size = 300 }
end

function figures.moving()
  local panels = {}
  for i, response in ipairs { "slide", "stop", "bounce", "cross" } do
    panels[i] = move_with(response, { start = response })
  end
  return in_a_row(11.5, panels), { size = 760 }
end

-- One world, asked three questions. The question is in blue, and the items of the answer are in red.
function figures.world()
  local world = geom2d.world()
  for _, shape in ipairs {
    rect(0, 0, 3, 2),
    circle(7.5, 1.5, 1.25),
    geom2d.polygon { 6.5, 8.5, 8.5, 4.5, 10, 8.5 },
    geom2d.capsule(0.75, 8, 3, 8.25, 0.6),
    segment(0, 3.25, 0.75, 6),
  } do
    world:add(shape, shape)
  end
  local function panel(found, ...)
    return { { color = GREY, unpack(world:items()) }, { color = RED, unpack(found) }, ... }
  end
  local blast, spot, shot = circle(5, 2.75, 2.75), point(4.75, 4.75), segment(2.5, 6, 10.5, 6.75)
  local near, _, near_x, near_y = world:nearest(spot)
  local struck, _, x, y, nx, ny = world:raycast(shot)
  return in_a_row(13.5, {
    panel(world:query(blast), { blast, label = "query", color = BLUE }),
    panel({ near }, { spot, segment(spot, near_x, near_y), label = "nearest", color = BLUE }),
    panel({ struck, point(x, y) }, { point(shot:at(0)), shot, arrow = true, label = "raycast", color = BLUE },
      normal_at(x, y, nx, ny, 2.25)),
  }), { size = 720 }
end

function figures.paths()
  local world, area, radius = geom2d.world(), rect(0, 0, 30, 12), 0.8
  for i, wall in ipairs {
    rect(6, 0, 2, 8),
    geom2d.polygon { 12, 12, 14, 4, 17, 5, 17, 12 },
    rect(21, 1, 1.5, 6.5),
    circle(26.5, 8, 1.25),
  } do
    world:add(i, wall)
  end
  local mesh = world:navmesh(area, radius)
  local path = geom2d.polyline((assert(mesh:path(2.5, 2.5, 27, 2.75))))
  return {
    { assert(mesh:shape()), color = GREEN },
    { world, outline_of(area), color = GREY },
    { circle(2.5, 2.5, radius), label = "body", color = BLUE },
    { path, arrow = true, label = "path", color = BLUE },
  }
end

local folder = assert(arg[1], "usage: lua draw.lua FOLDER")

---@param name string
---@param document string
local function save(name, document)
  local file = assert(io.open(("%s/%s.svg"):format(folder, name), "wb"))
  assert(file:write(document))
  assert(file:close())
end

for name, figure in pairs(figures) do
  save(name, svg.render(figure()))
end
save("range", require "docs.figures.range")
