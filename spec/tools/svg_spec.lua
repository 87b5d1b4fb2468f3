local geom2d = require "geom2d"
local render = require("geom2d.svg").render

local point, segment, circle, rect = geom2d.point, geom2d.segment, geom2d.circle, geom2d.rect
local REPLACEMENT = "\239\191\189"

-- Reads a document strictly, and returns its elements by tag, each with its attributes and text.
local function parse(document)
  local elements, open = setmetatable({}, { __index = function() return {} end }), {}
  local rest = document:gsub("<(/?)(%a+)([^<>]-)(/?)>([^<>]*)", function(closes, tag, attributes, is_empty, text)
    if closes == "/" then
      assert.are.equal(tag, table.remove(open))
      return ""
    end
    local element = { text = text }
    assert.are.equal("", (attributes:gsub('%s+([%w-]+)="([^"]*)"', function(name, value)
      assert.is_nil(element[name])
      element[name] = tonumber(value) or value
      return ""
    end)))
    elements[tag] = elements[tag]
    table.insert(elements[tag], element)
    open[#open + 1] = is_empty == "" and tag or nil
    return ""
  end)
  assert.are.same({ "", {} }, { rest, open })
  assert.is_nil(document:gsub("&%a+;", ""):gsub("&#39;", ""):find("&"))
  return elements
end

local function ends_of(line)
  return { line.x1, line.y1, line.x2, line.y2 }
end

describe("geom2d.svg", function()
  describe("fits the picture", function()
    it("to the things, with a margin and in proportion", function()
      local picture = parse(render { segment(10, 5, 30, 15), circle(20, 10, 2) })
      assert.are.equal("0 0 648 348", picture.svg[1].viewBox)
      assert.are.same({ 24, 24, 624, 324 }, ends_of(picture.line[1]))
      assert.are.same({ 324, 174, 60 }, { picture.circle[1].cx, picture.circle[1].cy, picture.circle[1].r })
    end)

    it("to a size, and with y upward, if asked", function()
      local picture = parse(render({ segment(0, 0, 2, 1), geom2d.ray(1, 0, 0, 1) }, { size = 100, y_up = true }))
      assert.are.same({ 24, 74, 124, 24 }, ends_of(picture.line[1]))
      assert.are.same({ 74, 74, 74, 0 }, ends_of(picture.line[2]))
    end)

    it("alike at every scale and distance from the origin", function()
      local function scene(unit, at)
        return render {
          circle(at - 2 * unit, at, 2 * unit),
          rect(at, at, unit, 3 * unit),
          geom2d.capsule(at - 3 * unit, at + 2 * unit, at + 3 * unit, at + 3 * unit, unit),
          geom2d.line(at - 3 * unit, at - 3 * unit, at + 3 * unit, at + unit),
          geom2d.ray(at, at, unit, -unit),
          geom2d.polygon { at, at, at + unit, at, at, at - 3 * unit },
        }
      end
      for _, case in ipairs { { 2 ^ 1022, 0 }, { 2 ^ -1074, 0 }, { 1, 2 ^ 52 }, { 2 ^ 950, -2 ^ 1000 } } do
        assert.are.equal(scene(1, 0), scene(case[1], case[2]))
      end
    end)

    it("to a circle that is smaller than the rounding of its centre", function()
      assert.are.equal(render { circle(0, 0, 1) }, render { circle(1e30, -1e30, 1) })
    end)

    it("to a single point, and to nothing", function()
      local dot = parse(render { point(1e300, 5) })
      assert.are.equal(dot.svg[1].width / 2, dot.circle[1].cx)
      for _, things in ipairs { {}, { {} }, { { geom2d.world(), label = "empty" } } } do
        assert.are.equal(dot.svg[1].viewBox, parse(render(things)).svg[1].viewBox)
      end
    end)

    it("to a label that is wider than the drawing", function()
      local picture = parse(render { { point(0, 0), label = ("m"):rep(100) } })
      assert.is_true(picture.svg[1].width > 100 * 0.6 * picture.svg[1]["font-size"])
    end)
  end)

  describe("draws", function()
    it("rays and lines up to the edge, whatever the length of their direction", function()
      local frame = rect(0, 0, 10, 10)
      local lines = parse(render { frame, geom2d.ray(5, 5, 1e308, 0), geom2d.ray(5, 5, 0, -5e-324),
        geom2d.line(1, 1, 2, 2) }).line
      assert.are.same({ 324, 324, 648, 324 }, ends_of(lines[1]))
      assert.are.same({ 324, 324, 324, 0 }, ends_of(lines[2]))
      assert.are.same({ 0, 0, 648, 648 }, ends_of(lines[3]))
    end)

    it("an arrowhead where a ray leaves the picture, and none on a line", function()
      local paths = parse(render { segment(0, 0, 10, 10), geom2d.ray(5, 5, 1, 0), geom2d.line(1, 1, 2, 1) }).path
      assert.are.same({ 1, "M648 324L638 320.5L638 327.5Z" }, { #paths, paths[1].d })
    end)

    it("an arrowhead at the end of a segment or polyline if asked, with the label beside it", function()
      local picture = parse(render({ segment(0, 0, 0, 6), arrow = true, label = "up" }, { y_up = true }))
      assert.are.equal("M61.5 24L58 34L65 34Z", picture.path[1].d)
      assert.is_true(picture.text[1].y < 24)
      local bent = parse(render { geom2d.polyline { 0, 0, 6, 0, 6, 6 }, arrow = true })
      assert.are.equal("M624 624L627.5 614L620.5 614Z", bent.path[2].d)
    end)

    it("no arrowhead on what has no end or no length", function()
      local things = { circle(0, 0, 1), geom2d.line(0, 0, 1, 1), segment(1, 1, 1, 1) }
      local plain = render { things }
      things.arrow = true
      assert.are.equal(plain, render(things))
    end)

    it("a polygon's holes as holes, and a polyline unfilled", function()
      local picture = parse(render {
        geom2d.polygon({ 0, 0, 6, 0, 0, 6 }, { 1, 1, 2, 1, 1, 2 }),
        geom2d.polyline { 6, 6, 5, 6, 6, 5 },
      })
      assert.are.equal("evenodd", picture.svg[1]["fill-rule"])
      assert.are.equal("M24 24L624 24L24 624ZM124 124L224 124L124 224Z", picture.path[1].d)
      assert.are.same({ "M624 624L524 624L624 524", "none" }, { picture.path[2].d, picture.path[2].fill })
    end)

    it("a capsule as two sides and two half circles, even if its ends coincide", function()
      local upright = parse(render { geom2d.capsule(0, 1, 0, 5, 1) }).path[1].d
      assert.are.equal("M224 124L224 524A100 100 0 0 1 24 524L24 124A100 100 0 0 1 224 124Z", upright)
      local round = parse(render { geom2d.capsule(7, 7, 7, 7, 2) }).path[1].d
      assert.are.equal("M324 24L324 24A300 300 0 0 1 324 624L324 624A300 300 0 0 1 324 24Z", round)
    end)

    it("flat and tiny shapes so that they show", function()
      local picture = parse(render { rect(0, 0, 6, 0), circle(3, 0, 0), segment(1, 0, 1, 1e-9) })
      assert.are.equal("M24 61.5H624V61.5H24Z", picture.path[1].d)
      assert.are.same({ 3.5, 3.5 }, { picture.circle[1].r, picture.circle[2].r })
    end)

    it("a world as its shapes, and one thing without a list", function()
      local world, a, b = geom2d.world(), circle(0, 0, 1), rect(2, 2, 1, 1)
      world:add("a", a)
      world:add("b", b)
      assert.are.equal(render { { a, b } }, render(world))
      assert.are.equal(render { { a, b, color = "red" } }, render { world, color = "red" })
    end)

    it("a navmesh as its area and the edges between its triangles, and an empty one as nothing", function()
      local area = geom2d.polygon { 0, 3, 3, 2, 6, 3, 3, 4 }
      local paths = parse(render(geom2d.navmesh(area))).path
      assert.are.same({ 2, 0.5 }, { #paths, paths[1]["stroke-width"] })
      assert.is_true(paths[1].d == "M324 24L324 224" or paths[1].d == "M324 224L324 24")
      assert.are.equal(4, select(2, paths[2].d:gsub("[ML]", "")))
      assert.are.equal(render { {} }, render(geom2d.navmesh(area, 9)))
    end)

    it("a polygon with more rings than Lua can pass as arguments", function()
      local rings = {}
      for i = 1, 9000 do
        rings[i] = { i, 0, i + 1, 0, i, 1 }
      end
      assert.are.equal(9000, select(2, render(geom2d.polygon(rings)):gsub("Z", "")))
    end)

    it("labels clear of each other, in their things' colours", function()
      local texts = parse(render { { point(0, 0), label = 1, color = "red" }, { point(0, 0), label = "2" } }).text
      assert.are.same({ "1", "red", "2" }, { texts[1].text, texts[1].color, texts[2].text })
      assert.is_true(math.abs(texts[1].x - texts[2].x) + math.abs(texts[1].y - texts[2].y) >= 8)
    end)

    it("a label inside a shape sooner than across an outline", function()
      local walls = { rect(0, 0, 10, 10), segment(0, 4.8, 10, 4.8), segment(0, 5, 10, 5) }
      assert.is_true(parse(render { walls, { point(5, 5), label = "here" } }).text[1].y > 324 + 13)
    end)

    it("without changing the things", function()
      local things = { { geom2d.polyline { 0, 0, 1, 1 }, label = "a" } }
      render(things)
      assert.are.same({ { geom2d.polyline { 0, 0, 1, 1 }, label = "a" } }, things)
    end)
  end)

  describe("keeps text as text", function()
    local function written(label)
      return parse(render { { point(0, 0), label = label } }).text[1].text
    end

    it("when it looks like markup or a format", function()
      assert.are.equal("&lt;/text&gt;&lt;b&gt; &amp;amp; ]]&gt; %s %1", written("</text><b> &amp; ]]> %s %1"))
      local group = parse(render { { point(0, 0), color = [[red" onload='x']] } }).g[1]
      assert.are.equal("red&quot; onload=&#39;x&#39;", group.color)
    end)

    it("in any script", function()
      assert.are.equal("é 壁 한 ！ 🧱", written("é 壁 한 ！ 🧱"))
    end)

    it("and replaces each byte that XML cannot hold", function()
      local surrogate, overlong, noncharacter, too_high = "\237\160\128", "\192\128", "\239\191\191", "\244\144\128\128"
      for _, bytes in ipairs { "\0", "\27", "\233", "\226\130", surrogate, overlong, noncharacter, too_high } do
        assert.are.equal("a" .. REPLACEMENT:rep(#bytes) .. "z", written("a" .. bytes .. "z"))
      end
    end)
  end)

  it("says what is wrong with its arguments", function()
    local p = point(0, 0)
    for _, case in ipairs {
      { "#1 to 'render' (list of things expected, got nil)" },
      { "(list of things expected, got a table with the key 'hero')", { hero = p } },
      { "(at index 2: shape, world or navmesh expected, got string)", { p, "circle" } },
      { "(at index 2: shape, world or navmesh expected, got nil)", { p, nil, p } },
      { "(at index 1: shape, world or navmesh expected, got nil)", { { label = "lost" } } },
      { "(at index 1: shape, world or navmesh expected, got userdata)", { io.stdout } },
      { "(at index 1: shape, world or navmesh expected, got field)",
        geom2d.navmesh(geom2d.rect(0, 0, 1, 1)):field(0, 0) },
      { "(at index 1: label must be a string, got table)", { { p, label = {} } } },
      { "(at index 1: color must be a string, got table)", { { p, color = { 1, 0, 0 } } } },
      { "(at index 1: arrow must be a boolean, got string)", { { p, arrow = "both" } } },
      { "#2 to 'render' (table expected, got number)", { p }, 600 },
      { "#2 to 'render' (size must be a number from 1", { p }, { size = 0 / 0 } },
    } do
      assert.error_matches(function()
        render(case[2], case[3])
      end, case[1], 1, true)
    end
  end)
end)
