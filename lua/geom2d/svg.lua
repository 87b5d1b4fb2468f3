-- Draws shapes, worlds and navmeshes as an SVG document.
--
-- Coordinates are turned into pixels here, not by a transform in the document: viewers work in
-- single precision, and would lose a picture that is huge, tiny or far from the origin.
local geom2d = require "geom2d"

local unpack = table.unpack or unpack ---@diagnostic disable-line: deprecated

---@class geom2d.svg.Styled
---@field [integer] geom2d.Shape|geom2d.World|geom2d.Navmesh
---@field label? string|number
---@field color? string Any CSS colour.
---@field arrow? boolean Whether its segments and polylines end in arrowheads, as rays always do.

---@alias geom2d.svg.Thing geom2d.Shape|geom2d.World|geom2d.Navmesh|geom2d.svg.Styled

---@class geom2d.svg.Options
---@field size? number The longer side of the drawing in pixels, margins and labels aside. 600 by default.
---@field y_up? boolean Whether y grows upward, as on a map. By default it grows downward, as on a screen.

---@class (private) geom2d.svg.Group
---@field shapes geom2d.Shape[]
---@field meshes geom2d.Polygon[] Those of its shapes whose triangles are drawn too.
---@field label? string
---@field color string
---@field arrow boolean

local MARGIN, DOT_RADIUS, FONT_SIZE, LABEL_GAP = 24, 3.5, 13, 5
local ARROW_LENGTH, ARROW_HALF_WIDTH = 10, 3.5
local LETTER_WIDTH = 0.62 * FONT_SIZE -- of a monospaced font
local IS_STROKE = { segment = true, polyline = true }

-- Reading the arguments

---@param position integer
---@param cause string
---@param ... any Values for the format in `cause`.
local function refuse(position, cause, ...)
  error(("bad argument #%d to 'render' (%s)"):format(position, cause:format(...)), 0)
end

---The greatest index, so that a gap in a list is met and reported.
---@param list table
---@return number
local function last_index(list)
  local last = 0
  for key in pairs(list) do
    last = type(key) == "number" and math.max(last, key) or last
  end
  return last
end

---@param thing table
---@param field string
---@param index integer
---@return string?
local function read_text(thing, field, index)
  local value = thing[field]
  if value ~= nil and type(value) ~= "string" and type(value) ~= "number" then
    refuse(1, "at index %d: %s must be a string, got %s", index, field, type(value))
  end
  return value and tostring(value)
end

---@param thing any
---@param index integer
---@return geom2d.svg.Group
local function read_thing(thing, index)
  local styled = type(thing) == "table" and thing or { thing }
  local is_empty_list = styled == thing and next(styled) == nil
  local shapes, meshes = {}, {}
  for i = 1, math.max(last_index(styled), is_empty_list and 0 or 1) do
    local value = styled[i]
    if geom2d.type(value) == "world" then
      for _, item in ipairs(value:items()) do
        shapes[#shapes + 1] = value:shape(item)
      end
    elseif geom2d.type(value) == "navmesh" then
      local area = value:shape()
      shapes[#shapes + 1], meshes[#meshes + 1] = area, area
    elseif geom2d.type(value) and geom2d.type(value) ~= "field" then
      shapes[#shapes + 1] = value
    else
      refuse(1, "at index %d: shape, world or navmesh expected, got %s", index, geom2d.type(value) or type(value))
    end
  end
  if styled.arrow ~= nil and type(styled.arrow) ~= "boolean" then
    refuse(1, "at index %d: arrow must be a boolean, got %s", index, type(styled.arrow))
  end
  local label, color = read_text(styled, "label", index), read_text(styled, "color", index) or "#333"
  return { shapes = shapes, meshes = meshes, label = label, color = color, arrow = styled.arrow == true }
end

---@param things any
---@return geom2d.svg.Group[]
local function read_things(things)
  if geom2d.type(things) or type(things) == "table" and (things.label or things.color or things.arrow ~= nil) then
    things = { things }
  elseif type(things) ~= "table" then
    refuse(1, "list of things expected, got %s", type(things))
  end
  for key in pairs(things) do
    if type(key) ~= "number" then
      refuse(1, "list of things expected, got a table with the key '%s'", tostring(key))
    end
  end
  local groups = {}
  for i = 1, last_index(things) do
    groups[i] = read_thing(things[i], i)
  end
  return groups
end

---@param options any
---@return number size, number y_sign
local function read_options(options)
  if options ~= nil and type(options) ~= "table" then
    refuse(2, "table expected, got %s", type(options))
  end
  local size = tonumber(options and options.size or 600) or 0
  if not (size >= 1 and size <= 1e6) then -- luacheck: ignore 581 (NaN must fail)
    refuse(2, "size must be a number from 1 to 1000000")
  end
  return size, options and options.y_up and -1 or 1
end

-- Fitting shapes into the picture

---Calls `visit` with discs that, once in view, put a shape in view.
---@param groups geom2d.svg.Group[]
---@param visit fun(x: number, y: number, r: number)
local function each_disc(groups, visit)
  for _, group in ipairs(groups) do
    for _, shape in ipairs(group.shapes) do
      if shape.kind == "circle" or shape.kind == "ray" then
        local x, y, r = shape:unpack()
        visit(x, y, shape.kind == "circle" and r or 0)
      elseif shape.kind == "capsule" then
        local x1, y1, x2, y2, r = shape:unpack()
        visit(x1, y1, r)
        visit(x2, y2, r)
      else
        local x1, y1, x2, y2 = (shape.kind == "line" and shape.unpack or shape.bounds)(shape)
        visit(x1, y1, 0)
        visit(x2, y2, 0)
      end
    end
  end
end

---@param groups geom2d.svg.Group[]
---@param size number
---@param y_sign number
---@return geom2d.svg.View
local function fit(groups, size, y_sign)
  -- Measuring from a point of the picture keeps its detail, and `shrink` keeps differences finite.
  local origin_x, origin_y, shrink = nil, nil, 1
  each_disc(groups, function(x, y, r)
    origin_x, origin_y = origin_x or x, origin_y or y
    shrink = math.max(math.abs(x), math.abs(y), r) > 1e307 and 0.125 or shrink
  end)
  local function offset(x, y)
    return x * shrink - origin_x * shrink, (y * shrink - origin_y * shrink) * y_sign
  end
  local left, top, right, bottom = 0, 0, 0, 0
  each_disc(groups, function(x, y, r)
    local dx, dy = offset(x, y)
    left, right = math.min(left, dx - r * shrink), math.max(right, dx + r * shrink)
    top, bottom = math.min(top, dy - r * shrink), math.max(bottom, dy + r * shrink)
  end)
  local span = math.max(right - left, bottom - top)
  span = span > 0 and span or 1
  local width, height = (right - left) / span * size, (bottom - top) / span * size
  local frame_width = math.ceil(math.max(width, size / 8)) + 2 * MARGIN
  local frame_height = math.ceil(math.max(height, size / 8)) + 2 * MARGIN

  ---@class (private) geom2d.svg.View
  local view = { frame = geom2d.rect(0, 0, frame_width, frame_height), y_sign = y_sign }
  function view.length(length)
    return length * shrink / span * size
  end
  function view.point(x, y)
    local dx, dy = offset(x, y)
    return (dx - left) / span * size + (frame_width - width) / 2, (dy - top) / span * size + (frame_height - height) / 2
  end
  return view
end

---Where a ray from a point of the picture leaves it, in pixels.
---@param view geom2d.svg.View
---@param x number
---@param y number
---@param dx number
---@param dy number
---@return number x, number y
local function exit_point(view, x, y, dx, dy)
  local start = geom2d.point(view.point(x, y))
  return geom2d.ray(start, dx, dy * view.y_sign):intersections(view.frame)[1]:unpack()
end

---Changes a flat list of vertices in place.
---@param view geom2d.svg.View
---@param vertices number[]
local function to_pixels(view, vertices)
  for i = 1, #vertices, 2 do
    vertices[i], vertices[i + 1] = view.point(vertices[i], vertices[i + 1])
  end
end

---A shape in pixels. A ray or line becomes the segment that is in view, and a speck a point.
---@param view geom2d.svg.View
---@param shape geom2d.Shape
---@return geom2d.Bounded
local function in_pixels(view, shape)
  local kind = shape.kind
  local numbers = kind == "polygon" and shape:rings() or { shape:unpack() } ---@type any[]
  local fitted ---@type geom2d.Bounded
  local x, y, dx, dy = numbers[1], numbers[2], numbers[3], numbers[4]
  if kind == "ray" then
    return geom2d.segment({ view.point(x, y) }, exit_point(view, x, y, dx, dy))
  elseif kind == "line" then
    local half = math.max(math.abs(dx - x), math.abs(dy - y)) == math.huge and 0.5 or 1
    dx, dy = dx * half - x * half, dy * half - y * half
    return geom2d.segment({ exit_point(view, x, y, -dx, -dy) }, exit_point(view, x, y, dx, dy))
  elseif kind == "circle" then
    fitted = geom2d.circle({ view.point(x, y) }, view.length(numbers[3]))
  elseif kind == "capsule" then
    fitted = geom2d.capsule({ view.point(x, y) }, { view.point(dx, dy) }, view.length(numbers[5]))
  elseif kind == "rect" then
    local left, top, right, bottom = geom2d.segment({ view.point(x, y) }, view.point(x + dx, y + dy)):bounds()
    fitted = geom2d.rect(left, top, right - left, bottom - top)
  else
    for _, ring in ipairs(type(x) == "number" and { numbers } or numbers) do
      to_pixels(view, ring)
    end
    fitted = kind == "polygon" and geom2d.polygon(numbers) or geom2d[kind](unpack(numbers))
  end
  local left, top, right, bottom = fitted:bounds()
  return math.max(right - left, bottom - top) < 0.5 and geom2d.point(left, top) or fitted
end

-- Writing text

local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["'"] = "&#39;" }

-- The UTF-8 of every character that XML allows.
local CHARACTERS = {
  "^[\t\n\r -\127]",
  "^[\194-\223][\128-\191]",
  "^\224[\160-\191][\128-\191]",
  "^[\225-\236\238][\128-\191][\128-\191]",
  "^\237[\128-\159][\128-\191]",
  "^\239[\128-\190][\128-\191]",
  "^\239\191[\128-\189]",
  "^\240[\144-\191][\128-\191][\128-\191]",
  "^[\241-\243][\128-\191][\128-\191][\128-\191]",
  "^\244[\128-\143][\128-\191][\128-\191]",
}

---Makes any bytes safe as XML text or as an attribute. What XML cannot hold becomes U+FFFD.
---@param text string
---@return string escaped, integer columns About how many letters wide it is.
local function escape(text)
  local parts, position, columns = {}, 1, 0
  while position <= #text do
    local character
    for _, pattern in ipairs(CHARACTERS) do
      character = character or text:match(pattern, position)
    end
    parts[#parts + 1] = ENTITIES[character] or character or "\239\191\189"
    position = position + (character and #character or 1)
    columns = columns + (#parts[#parts] > 2 and not ENTITIES[character] and 2 or 1)
  end
  return table.concat(parts), columns
end

---Fills each `%s` with a number of pixels, written with a point whatever the locale.
---@param template string
---@param ... number
---@return string
local function with_pixels(template, ...)
  local texts = { ... }
  for i, number in ipairs(texts) do
    local rounded = math.floor(number * 100 + 0.5) / 100 -- `format` rounds a tie differently in LuaJIT
    local whole, fraction = ("%.2f"):format(rounded):match("^(-?%d+)%D+(%d-)0*$")
    texts[i] = fraction == "" and whole or whole .. "." .. fraction
  end
  return template:format(unpack(texts))
end

---@param rings number[][]
---@param ending string
---@return string
local function path_data(rings, ending)
  local parts = {}
  for _, ring in ipairs(rings) do
    for i = 1, #ring, 2 do
      parts[#parts + 1] = with_pixels(i == 1 and "M%s %s" or "L%s %s", ring[i], ring[i + 1])
    end
    parts[#parts + 1] = ending
  end
  return table.concat(parts)
end

---Two straight sides, each followed by a half circle.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param r number
---@return string
local function capsule_data(x1, y1, x2, y2, r)
  local along = (x1 == x2 and y1 == y2) and geom2d.point(1, 0) or geom2d.point(x2 - x1, y2 - y1):normalized()
  local dx, dy = along.y * r, -along.x * r
  local half = "%s %sL%s %sA%s %s 0 0 1 "
  return with_pixels("M" .. half, x1 + dx, y1 + dy, x2 + dx, y2 + dy, r, r)
    .. with_pixels(half .. "%s %sZ", x2 - dx, y2 - dy, x1 - dx, y1 - dy, r, r, x1 + dx, y1 + dy)
end

---@param shape geom2d.Shape In pixels.
---@return string
local function element(shape)
  if shape.kind == "point" then
    return with_pixels('<circle r="%s" cx="%s" cy="%s" fill-opacity="1" stroke="none"/>', DOT_RADIUS, shape:unpack())
  elseif shape.kind == "circle" then
    return with_pixels('<circle cx="%s" cy="%s" r="%s"/>', shape:unpack())
  elseif shape.kind == "capsule" then
    return ('<path d="%s"/>'):format(capsule_data(shape:unpack()))
  elseif shape.kind == "segment" then
    return with_pixels('<line x1="%s" y1="%s" x2="%s" y2="%s"/>', shape:unpack())
  elseif shape.kind == "rect" then -- as a path, because SVG hides a flat rect
    local left, top, right, bottom = shape:bounds()
    return with_pixels('<path d="M%s %sH%sV%sH%sZ"/>', left, top, right, bottom, left)
  elseif shape.kind == "polyline" then
    return ('<path d="%s" fill="none"/>'):format(path_data({ shape:unpack() }, ""))
  end
  return ('<path d="%s"/>'):format(path_data(shape:rings(), "Z"))
end

---A filled triangle whose tip is the end of a stroke.
---@param stroke geom2d.Segment|geom2d.Polyline In pixels.
---@return string
local function arrowhead(stroke)
  local x, y, dx, dy = stroke:along(stroke:length())
  local back_x, back_y = x - ARROW_LENGTH * dx, y - ARROW_LENGTH * dy
  local side_x, side_y = ARROW_HALF_WIDTH * dy, -ARROW_HALF_WIDTH * dx
  local corners = { x, y, back_x + side_x, back_y + side_y, back_x - side_x, back_y - side_y }
  return ('<path d="%s" fill-opacity="1"/>'):format(path_data({ corners }, "Z"))
end

---The edges that a polygon's triangles share, as thin lines.
---@param view geom2d.svg.View
---@param polygon geom2d.Polygon
---@return string
local function inner_edges(view, polygon)
  local vertices, indices = geom2d.triangulate(polygon)
  local edges, seen = {}, {}
  if not vertices then return "" end
  to_pixels(view, vertices)
  for i, from in ipairs(indices) do
    local to = indices[i % 3 == 0 and i - 2 or i + 1]
    if seen[to * #vertices + from] then -- the triangle on its other side ran along it the other way
      edges[#edges + 1] = { vertices[2 * from - 1], vertices[2 * from], vertices[2 * to - 1], vertices[2 * to] }
    end
    seen[from * #vertices + to] = true
  end
  return ('<path d="%s" fill="none" stroke-width="0.5" stroke-opacity="0.5"/>'):format(path_data(edges, ""))
end

-- Placing labels

-- Where a label may go around its anchor, best first.
local SIDES = { { 0, -1 }, { 1, -1 }, { -1, -1 }, { 1, 0 }, { -1, 0 }, { 0, 1 }, { 1, 1 }, { -1, 1 } }

---The point that a group's label stands beside: the start of a stroke, the tip of an arrow, or the top of a solid.
---@param group geom2d.svg.Group In pixels.
---@return number x, number y
local function anchor_of(group)
  local shape = group.shapes[1]
  if IS_STROKE[shape.kind] then
    local x, y = shape:along(group.arrow and shape:length() or 0)
    return x, y
  end
  local left, top, right = shape:bounds()
  local _, x, y = shape:distance(geom2d.point((left + right) / 2, top))
  return x, y
end

---Takes the place beside a group that best avoids other labels, the picture's edge, outlines and insides, in
---that order.
---@param drawn geom2d.World Shapes on layer 1, and labels on layer 2.
---@param frame geom2d.Rect
---@param group geom2d.svg.Group
---@param width number
---@return geom2d.Rect
local function place_label(drawn, frame, group, width)
  local x, y = anchor_of(group)
  local best, least = frame, math.huge
  for _, side in ipairs(SIDES) do
    local left = x - width / 2 + side[1] * (width / 2 + LABEL_GAP)
    local top = y - FONT_SIZE / 2 + side[2] * (FONT_SIZE / 2 + LABEL_GAP)
    local box = geom2d.rect(left, top, width, FONT_SIZE)
    local struck_through = drawn:any(box, function(shape) return not shape:contains(box) end)
    local cost = (drawn:any(box, 2) and 8 or 0) + (frame:contains(box) and 0 or 4)
      + (struck_through and 2 or 0) + (drawn:any(box, 1) and 1 or 0)
    if cost < least then
      best, least = box, cost
    end
  end
  drawn:add(best, best, 2)
  return best
end

local svg = {}

---Returns an SVG document that fits all the things.
---@param things geom2d.svg.Thing[]|geom2d.svg.Thing
---@param options? geom2d.svg.Options
---@return string
function svg.render(things, options)
  local groups = read_things(things)
  local view = fit(groups, read_options(options))
  local lines, drawn = {}, geom2d.world()
  for _, group in ipairs(groups) do
    lines[#lines + 1] = ('<g color="%s" fill="currentColor" stroke="currentColor">'):format((escape(group.color)))
    for _, polygon in ipairs(group.meshes) do
      lines[#lines + 1] = inner_edges(view, polygon)
    end
    for i, shape in ipairs(group.shapes) do
      local fitted = in_pixels(view, shape)
      group.shapes[i], lines[#lines + 1] = fitted, element(fitted)
      if shape.kind == "ray" or group.arrow and IS_STROKE[fitted.kind] and shape.kind ~= "line" then
        lines[#lines + 1] = arrowhead(fitted --[[@as geom2d.Segment|geom2d.Polyline]])
      end
      drawn:add(fitted, fitted)
    end
    lines[#lines + 1] = "</g>"
  end

  -- Labels go on top, and the page grows to hold them.
  local left, top, right, bottom = view.frame:bounds()
  for _, group in ipairs(groups) do
    if group.label and group.shapes[1] then
      local text, columns = escape(group.label)
      local box = place_label(drawn, view.frame, group, columns * LETTER_WIDTH)
      left, right = math.min(left, math.floor(box.x)), math.max(right, math.ceil(box.x + box.w))
      top, bottom = math.min(top, math.floor(box.y)), math.max(bottom, math.ceil(box.y + box.h))
      lines[#lines + 1] = with_pixels('<text x="%s" y="%s"', box.x + box.w / 2, box.y + 0.8 * FONT_SIZE)
        .. (' color="%s" fill="currentColor" fill-opacity="1">%s</text>'):format((escape(group.color)), text)
    end
  end

  local width, height = right - left, bottom - top
  return table.concat({
    with_pixels('<svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s"', width, height),
    with_pixels('  viewBox="%s %s %s %s" font-size="%s"', left, top, width, height, FONT_SIZE),
    '  font-family="monospace" text-anchor="middle" fill-opacity="0.15" fill-rule="evenodd"',
    '  stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round">',
    with_pixels('<rect x="%s" y="%s" width="%s" height="%s" fill="white" fill-opacity="1"/>', left, top, width, height),
    table.concat(lines, "\n"),
    "</svg>\n",
  }, "\n")
end

return svg
