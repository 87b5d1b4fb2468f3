local geom2d = require "geom2d"
local maps = require "spec.levels.maps"
local tiled = require "geom2d.tiled"

local box, points = maps.box, maps.points
local ISOMETRIC = { orientation = "isometric", tilewidth = 64, tileheight = 32 }

local function map_of(object, header)
  return maps.map({ maps.objects { object } }, header)
end

local function shape_of(object, header, options)
  local items = tiled.read(map_of(object, header), options)
  assert.are.equal(1, #items)
  return items[1].shape
end

local function assert_shape(expected, ...)
  assert.are.equal(expected, tostring(shape_of(...)))
end

describe("an object of a Tiled map", function()
  describe("becomes the simplest shape, in Lua and in JSON alike:", function()
    for _, case in ipairs {
      { "rectangle", 0.2, 4, "rect(0.1, 2, 0.2, 4)" },
      { "rectangle", -3, -4, "rect(-2.9, -2, 3, 4)" },
      { "rectangle", 0, 4, "segment(0.1, 2, 0.1, 6)" },
      { "rectangle", 0, 0, "point(0.1, 2)" },
      { "ellipse", 4, 4, "circle(2.1, 4, 2)" },
      { "ellipse", -4, -4, "circle(-1.9, 0, 2)" },
      { "ellipse", 4, 0, "segment(0.1, 2, 4.1, 2)" },
      { "capsule", 10, 4, "capsule(2.1, 4, 8.1, 4, 2)" },
      { "capsule", 4, 10, "capsule(2.1, 4, 2.1, 10, 2)" },
      { "capsule", 4, 4, "circle(2.1, 4, 2)" },
      { "point", 4, 4, "point(0.1, 2)" },
      { "text", 9, 4, "rect(0.1, 2, 9, 4)" },
      { "polygon", 0, 0, "polygon({0.1, 2, 4.1, 2, 0.1, 5})", points { 0, 0, 4, 0, 0, 3 } },
      { "polyline", 0, 0, "polyline({0.1, 2, 4.1, 2})", points { 0, 0, 4, 0 } },
      { "polygon", 4, 0, "polyline({0.1, 2, 4.1, 2})", points { 0, 0, 4, 0 } },
      { "polygon", 1, 1, "point(4.1, 2)", points { 4, 0 } },
      { "polyline", 1, 1, "point(4.1, 2)", points { 4, 0 } },
    } do
      local form, w, h, expected, vertices = case[1], case[2], case[3], case[4], case[5]
      it(("a %s of %g by %g"):format(form, w, h), function()
        assert_shape(expected, box(0.1, 2, w, h, { shape = form, [form] = vertices }))
        local json = box(0.1, 2, w, h, { [form] = form ~= "rectangle" and (vertices or true) or nil })
        assert_shape(expected, json)
        assert.are.same({ form }, maps.each("form", map_of(json)))
      end)
    end
  end)

  it("turns clockwise about its x, y, and stays a rect after a quarter turn", function()
    assert_shape("rect(7, 20, 3, 8)", box(10, 20, 8, 3, { rotation = 90 }))
    assert_shape("rect(10, 12, 3, 8)", box(10, 20, 8, 3, { rotation = -450 }))
    assert_shape("capsule(8, 22, 8, 28, 2)", box(10, 20, 10, 4, { rotation = 90, capsule = true }))
    assert.are.equal("circle", shape_of(box(0, 0, 6, 6, { rotation = 17, ellipse = true })).kind)
    local v = shape_of(box(10, 20, 8, 2, { rotation = 30 })):vertices()
    assert.is_near(10 + 4 * math.sqrt(3), v[3], 1e-12)
    assert.is_near(24, v[4], 1e-12)
  end)

  it("is a polygon within 0.5% of its radius, or within the tolerance, if it is an ellipse", function()
    for tolerance, options in pairs { [0.5] = {}, [0.01] = { tolerance = 0.01 }, [9] = { tolerance = 9 } } do
      local polygon, furthest = shape_of(box(-100, -40, 200, 80, { ellipse = true }), nil, options), 0
      assert.are.same({ -100, -40, 100, 40 }, { polygon:bounds() })
      for i = 1, 997 do
        furthest = math.max(furthest, (polygon:distance(geom2d.point(100 * math.cos(i), 40 * math.sin(i)))))
      end
      assert.is_true(furthest <= tolerance and furthest > tolerance / 4, furthest)
    end
  end)

  it("meets a fine tolerance, or is refused", function()
    local ellipse = box(-50, -25, 100, 50, { ellipse = true })
    local polygon = shape_of(ellipse, nil, { tolerance = 1e-6 })
    for i = 1, 200 do
      assert.is_true(polygon:within(geom2d.point(50 * math.cos(i), 25 * math.sin(i)), 1e-6))
    end
    local cause = "its curve needs over 131072 vertices to be within the tolerance of 1e-12"
    maps.assert_refused(cause, map_of(ellipse), { tolerance = 1e-12 })
  end)

  it("is shifted by the offsets of its layer and of every group around it", function()
    local layer = maps.objects({ box(1, 2, 3, 4) }, { offsetx = 10, visible = false })
    local map = maps.map { maps.group("a", { maps.group("b", { layer }, { offsety = 20 }) }, { offsetx = 100 }) }
    local item = tiled.read(map)[1]
    assert.are.same({ "rect(111, 22, 3, 4)", "things", "a/b/things" }, { tostring(item.shape), item.layer, item.path })
  end)

  describe("on an isometric map", function()
    it("is projected to the screen, where the map's left corner is at 0", function()
      assert_shape("polygon({160, 16, 192, 32, 176, 40, 144, 24})", box(32, 0, 32, 16), ISOMETRIC)
      assert.are.same({ 112, 0, 160, 24 }, { shape_of(box(0, 0, 32, 16), ISOMETRIC):bounds() })
      assert.are.equal("polygon", shape_of(box(0, 0, 32, 16, { capsule = true }), ISOMETRIC).kind)
    end)

    it("keeps its own numbers on the ground, but for turns and offsets, which are on the screen", function()
      local ground = { coordinates = "ground" }
      assert_shape("circle(3.1, 3, 3)", box(0.1, 0, 6, 6, { ellipse = true }), ISOMETRIC, ground)
      assert_shape("segment(0, 0, 12, 20)", box(0, 0, 16, 0, { rotation = 90 }), ISOMETRIC, ground)
      local shifted = maps.map({ maps.objects({ box(0, 0, 4, 4) }, { offsetx = 64 }) }, ISOMETRIC)
      assert.are.same({ "rect(32, -32, 4, 4)" }, maps.shapes(shifted, ground))
    end)

    it("faces the viewer if it is text, or a tile, which stands on the middle of its foot", function()
      assert_shape("rect(160, 16, 9, 4)", box(32, 0, 9, 4, { text = {} }), ISOMETRIC)
      assert_shape("rect(152, 0, 16, 16)", box(32, 0, 16, 16, { gid = 1 }), ISOMETRIC)
    end)
  end)

  it("is skewed on an oblique map", function()
    local oblique = { orientation = "oblique", skewx = 8, skewy = -4 }
    assert_shape("polygon({24, 12, 40, 8, 44, 16, 28, 20})", box(16, 16, 16, 8), oblique)
    assert_shape("rect(16, 16, 16, 8)", box(16, 16, 16, 8), oblique, { coordinates = "ground" })
  end)

  describe("that is a tile", function()
    local function with_tileset(more)
      return { tilesets = { maps.tileset(more) } }
    end

    it("gives its box, which stands on its x, y, and has the tile's size if it has none", function()
      assert_shape("rect(100, 42, 32, 8)", box(100, 50, 32, 8, { gid = 1 }))
      assert_shape("rect(100, 34, 16, 16)", { x = 100, y = 50, gid = 1 })
    end)

    it("gives its collision shapes, scaled, flipped and turned", function()
      assert_shape("rect(102, 8, 6, 15)", box(100, 50, 32, 48, { gid = 2 }))
      assert_shape("rect(124, 29, 6, 15)", box(100, 50, 32, 48, { gid = 2 + maps.H + maps.V }))
      assert_shape("rect(109, 51, 5, 3)", box(100, 50, 16, 16, { gid = 2, rotation = 90 }))
    end)

    it("follows its tileset's alignment, offset and fill mode", function()
      local object = box(100, 50, 32, 16, { gid = 1 })
      assert_shape("rect(84, 42, 32, 16)", object, with_tileset { objectalignment = "center" })
      assert_shape("rect(68, 50, 32, 16)", object, with_tileset { objectalignment = "topright" })
      assert_shape("rect(106, 33, 32, 16)", object, with_tileset { tileoffset = { x = 3, y = -1 } })
      assert_shape("rect(108, 34, 16, 16)", object, with_tileset { fillmode = "preserve-aspect-fit" })
    end)

    it("overrides what its collision shape says, which overrides what its tile says", function()
      local part = box(0, 0, 1, 1, { name = "feet", class = "hitbox", properties = { b = 2, c = 2 } })
      local tile = { id = 0, type = "bat", properties = { a = 1, b = 1, c = 1 }, objectGroup = { objects = { part } } }
      local object = box(0, 0, 16, 16, { id = 7, gid = 1, name = "Bela", properties = { c = 3 } })
      local item = tiled.read(map_of(object, with_tileset { tiles = { tile } }))[1]
      assert.are.same({ "Bela", "hitbox", { a = 1, b = 2, c = 3 } }, { item.name, item.class, item.properties })
      assert.are.same({ 7, 0, "set" }, { item.id, item.tile, item.tileset })
    end)
  end)

  it("has the same properties whichever way they were written", function()
    local expected = { on = false, door = { id = 4 }, loot = { "key", { 2, 5 } }, stats = { luck = 1 } }
    local inner = { type = "list", value = { { type = "int", value = 2 }, { type = "object", value = 5 } } }
    local json = {
      { name = "on", type = "bool", value = false },
      { name = "door", type = "object", value = 4 },
      { name = "loot", type = "list", value = { { type = "string", value = "key" }, inner } },
      { name = "stats", type = "class", value = { luck = 1 } },
    }
    local old_json = {
      properties = { on = false, door = 4, loot = { "key", { 2, 5 } }, stats = { luck = 1 } },
      propertytypes = { on = "bool", door = "object", loot = "list", stats = "class" },
    }
    for _, written in ipairs { { properties = expected }, { properties = json }, old_json } do
      assert.are.same({ expected }, maps.each("properties", map_of(box(0, 0, 1, 1, written))))
    end
  end)

  it("is refused by its layer and id if Tiled would not have written it", function()
    for cause, more in pairs {
      ["its x is not a finite number"] = { x = 0 / 0 },
      ["its width is not a finite number"] = { width = "3" },
      ["its shape, 'star', is unknown"] = { shape = "star" },
      ["its name is not a string"] = { name = 5 },
      ["its properties is not a table"] = { properties = 5 },
      ["its polyline is not a list of points"] = { shape = "polyline" },
      ["entry 2 of its polygon is not a table"] = { polygon = { { x = 0, y = 0 }, 5 } },
      ["its polygon has no points"] = { polygon = {} },
      ["it is too large for a double"] = { x = 1e308, width = 1e308 },
      ["1.5 is not the number of a tile"] = { gid = 1.5 },
    } do
      maps.assert_refused("layer 'things': object #9: " .. cause, map_of(maps.with(box(0, 0, 1, 1, { id = 9 }), more)))
    end
  end)

  it("is refused if its properties nest without end", function()
    local loop = {}
    loop.again = loop
    maps.assert_refused("its properties nest more than 100 deep", map_of(box(0, 0, 1, 1, { properties = loop })))
  end)

  it("goes to the option `broken` instead, if that is given", function()
    local bad, seen = { x = 0 }, nil
    local shapes = maps.shapes(maps.map { maps.objects { bad, box(0, 0, 1, 1) } }, {
      broken = function(...)
        seen = { ... }
      end,
    })
    assert.are.same({ { "rect(0, 0, 1, 1)" }, { "its width is not a finite number", bad, "things" } }, { shapes, seen })
  end)
end)
