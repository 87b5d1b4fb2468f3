-- Returns the README's picture, as an SVG document. Every line in it is one of the library's answers.
local geom2d = require "geom2d"

local WIDTH, HEIGHT, CELL = 880, 300, 20
local NIGHT, ROCK, RIM, INK = "#141a2b", "#2b3552", "#6f80b3", "#c7d0ea"
local LIGHT, BEAM, MOVER, PATH = "#ffd479", "#ff5d73", "#5ec8ff", "#6ee7a8"

local LEVEL = [[
  ############################################
  ######..........#######.......##############
  ###...............#####............#####..##
  ##....................................##...#
  #.....................................##...#
  #..............................####...##...#
  #.................................#...##...#
  #.................................#...##...#
  #.................................#...##...#
  #.................................#...##...#
  #.................................#...##...#
  #..................######.........#...##...#
  ###########......##########.......#...##...#
  ############################################
  ############################################
]]

local elements = {}

--- Adds an element. Each `%s` takes a string, or a number to a tenth of a pixel.
---@param template string
---@param ... string|number
local function draw(template, ...)
  local values, at = { ... }, 0
  elements[#elements + 1] = template:gsub("%%s", function()
    at = at + 1
    local value = values[at]
    return type(value) == "number" and ("%g"):format(math.floor(value * 10 + 0.5) / 10 + 0) or value
  end)
end

---@param rings number[][]
---@param ending string
---@param style string
local function draw_path(rings, ending, style)
  local steps = {}
  for _, ring in ipairs(rings) do
    for i = 1, #ring, 2 do
      local x, y = math.floor(ring[i] * 10 + 0.5) / 10, math.floor(ring[i + 1] * 10 + 0.5) / 10
      steps[#steps + 1] = ("%s%g %g"):format(i == 1 and "M" or "L", x + 0, y + 0)
    end
    steps[#steps + 1] = ending
  end
  draw('<path d="%s" %s/>', table.concat(steps), style)
end

---@param color string
---@param width number
---@param opacity number
---@return string
local function stroke(color, width, opacity)
  return ('stroke="%s" stroke-width="%g" stroke-opacity="%g"'):format(color, width, opacity)
end

---@param x number
---@param y number
---@param radius number
---@param color string
local function draw_dot(x, y, radius, color)
  draw('<circle cx="%s" cy="%s" r="%s" fill="%s"/>', x, y, radius, color)
end

---@param x number
---@param y number
---@param color string
---@param text string
local function draw_label(x, y, color, text)
  draw('<text x="%s" y="%s" fill="%s">%s</text>', x, y, color, text)
end

-- The ground is tiles, a ramp and some pillars, less three craters.
local cells = {}
for mark in LEVEL:gmatch "%S" do
  cells[#cells + 1] = mark == "#"
end
local blasts = { geom2d.circle(478, 222, 36), geom2d.circle(520, 244, 27), geom2d.circle(780, 200, 31) }
local ground = assert(geom2d.union {
  assert(geom2d.tiles(cells, WIDTH / CELL, CELL, CELL)),
  geom2d.polygon { 220, 240, 260, 260, 220, 260 },
  geom2d.polygon { 300, 260, 380, 220, 380, 260 },
  geom2d.circle(232, 92, 13),
  geom2d.rect(78, 118, 26, 26):offset(0):rotate(0.5, 91, 131),
  geom2d.capsule(205, 150, 245, 138, 6),
  geom2d.circle(630, 175, 20),
})
for _, blast in ipairs(blasts) do
  ground = assert(ground:difference(blast))
end
local world = geom2d.world()
world:add("ground", ground)

local lamp = geom2d.circle(160, 96, 215)
draw('<radialGradient id="glow" gradientUnits="userSpaceOnUse" cx="%s" cy="%s" r="%s">', lamp:unpack())
draw('<stop stop-color="%s" stop-opacity="0.85"/><stop offset="1" stop-color="%s" stop-opacity="0"/>', LIGHT, LIGHT)
draw("</radialGradient>")
draw('<rect width="%s" height="%s" fill="%s"/>', WIDTH, HEIGHT, NIGHT)
draw_path({ (world:visibility(lamp.x, lamp.y, lamp)) }, "Z", 'fill="url(#glow)"')
draw_dot(lamp.x, lamp.y, 5, "#fff8e6")

-- A disc finds its way through the crater in the wall.
local RADIUS = 9
local mesh = world:navmesh(geom2d.rect(540, 0, WIDTH - 540, HEIGHT), RADIUS)
local route = assert(mesh:path(655, 236, 832, 66))
draw_path({ route }, "", stroke(PATH, 2 * RADIUS, 0.16))
draw_path({ route }, "", stroke(PATH, 2, 1) .. ' stroke-dasharray="1 6"')
draw_dot(route[1], route[2], RADIUS, PATH)
draw('<circle cx="%s" cy="%s" r="%s" %s/>', route[#route - 1], route[#route], RADIUS - 1, stroke(PATH, 2, 1))

local beam = world:bounce(geom2d.segment(362, 120, 362 + 255, 120 - 560))
draw_path({ beam }, "", stroke(BEAM, 6, 0.2))
draw_path({ beam }, "", stroke(BEAM, 1.5, 1))
local trail = geom2d.polyline(beam)
local tip_x, tip_y, dx, dy = trail:along(trail:length())
local head = geom2d.polygon({ 0, 0, -11, 4.5, -11, -4.5 }):transform(dx, -dy, dy, dx, tip_x, tip_y)
draw_path(head:rings(), "Z", ('fill="%s"'):format(BEAM))
for i = 1, #beam - 2, 2 do
  draw_dot(beam[i], beam[i + 1], i == 1 and 4.5 or 3, BEAM)
end

draw_path(ground:rings(), "Z", ('fill="%s" %s'):format(ROCK, stroke(RIM, 1.5, 1)))
draw('<rect width="%s" height="%s" %s/>', WIDTH, HEIGHT, stroke(ROCK, 4, 1))
for _, blast in ipairs(blasts) do
  draw('<circle cx="%s" cy="%s" r="%s" %s stroke-dasharray="2 5"/>', blast.x, blast.y, blast.r, stroke(INK, 1, 0.4))
end

-- A capsule walks down one slope and up another.
local x, y, STEPS = 138, 210, 9
world:add("walker", geom2d.capsule(x, y, x, y + 21, 9))
for step = 1, STEPS do
  draw_path({ { x, y, x, y + 21 } }, "", stroke(MOVER, 18, step == STEPS and 1 or 0.08 + 0.05 * step))
  x, y = world:walk("walker", 31, 1)
end

draw_label(40, 285, LIGHT, "visibility")
draw_label(258, 285, MOVER, "walk")
draw_label(384, 42, BEAM, "bounce")
draw_label(412, 285, INK, "difference")
draw_label(730, 285, PATH, "path")

return ('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%d" height="%d" fill="none" '
  .. 'fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round" font-family="monospace" font-size="14">\n'
  .. "%s\n</svg>\n"):format(WIDTH, HEIGHT, WIDTH, HEIGHT, table.concat(elements, "\n"))
