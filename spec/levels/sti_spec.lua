local loaded = require "spec.levels.loaded"
local maps = require "spec.levels.maps"
local tiled = require "geom2d.tiled"

local box, points = maps.box, maps.points
local SOLID = { collidable = true }

local HEADERS = {
  { orientation = "orthogonal" },
  { orientation = "isometric", tilewidth = 62, tileheight = 30 },
  { orientation = "staggered", tilewidth = 32, staggeraxis = "y", staggerindex = "odd" },
  { orientation = "hexagonal", hexsidelength = 8, staggeraxis = "x", staggerindex = "even" },
}

local function outline(form, id, x, y, rotation)
  local vertices = points { 0, 0, 41.9565, 10.1, -0.333333, 173.96 }
  return { id = id, shape = form, x = x, y = y, rotation = rotation, [form] = vertices }
end

local function level(header)
  local chunks = { box(-2, -1, 2, 1, { data = { 0, 2 + maps.V } }), box(16, 0, 1, 2, { data = { 1, 3 } }) }
  local things = maps.objects({
    outline("polygon", 1, 2000.7, 900.1, 63.5),
    outline("polyline", 2, -30.3, 500.9, 0),
    outline("polygon", 3, 0.1, 400, 90),
    box(5, 300, 8, 4, { id = 4, shape = "ellipse", properties = SOLID }),
    box(5, 200, 8, 4, { id = 5, shape = "rectangle", rotation = 30 }),
    box(5, 100, 32, 16, { id = 6, shape = "rectangle", gid = 2 + maps.H }),
  }, { draworder = "topdown", offsetx = 0.7 })
  local tileset = maps.tileset()
  tileset.tiles[2] = { id = 2, type = "wall", properties = SOLID }
  return maps.map({
    maps.cells(3, { 0, 1, 3, 2 + maps.D, 0, 3 + maps.H }, { offsetx = 2.5, encoding = "base64", compression = "zlib" }),
    maps.group("props", {
      maps.group("deep", { things }, { offsety = -7.1 }),
      { type = "tilelayer", name = "far", chunks = chunks },
    }, { offsetx = 100.2, properties = SOLID }),
    { type = "imagelayer", name = "sky" },
  }, maps.with({ width = 7, tilesets = { tileset } }, header))
end

describe("a map that Simple Tiled Implementation has loaded", function()
  for _, header in ipairs(HEADERS) do
    it("gives the very items of its export if it is " .. header.orientation, function()
      local map = loaded(level(header))
      assert.are.equal(13, #tiled.read(map))
      for _, options in ipairs {
        {}, { merge = true }, { coordinates = "ground" }, { properties = { collidable = 2 }, origin = { 0.1, 9 } },
        { layers = { props = 2, things = 4 }, one_way = { deep = true } }, { layers = { ["props/far"] = 1 } },
      } do
        assert.are.same(tiled.read(level(header), options), tiled.read(map, options))
      end
      assert.are.same(tiled.read(loaded(level(header))), tiled.read(map))
    end)
  end

  it("keeps a vertex that is no short decimal, up to rounding", function()
    local object = { id = 1, shape = "polyline", x = 9, y = 9, rotation = 10, polyline = points { 0, 0, math.pi, 1 } }
    local export = maps.map { maps.objects { object } }
    local expected, found = tiled.read(export)[1].shape:vertices(), tiled.read(loaded(export))[1].shape:vertices()
    assert.is_near(expected[3], found[3], 1e-13)
  end)

  it("takes that library's names for layers too", function()
    local options = { layers = { ["props.deep"] = 2, ["props.far"] = 4 }, one_way = { ["props.far"] = true } }
    local items = tiled.read(loaded(level()), options)
    assert.are.same({ 9, 2, 4 }, { #items, items[1].mask, items[9].mask })
    assert.are.same({ false, true }, { items[1].one_way ~= nil, items[9].one_way ~= nil })
  end)

  it("is moved by the offset that it was loaded with", function()
    local export = maps.map { maps.cells(1, { 1 }), maps.objects { outline("polyline", 1, 0, 0, 0) } }
    assert.are.same(tiled.read(export, { origin = { 64, -32 } }), tiled.read(loaded(export, 64, -32)))
  end)

  it("has the tiles, properties and places that the game has given it since", function()
    local crate = box(0, 0, 4, 4, { properties = SOLID })
    local map = loaded(maps.map { maps.cells(3, { 1, 0, 2 }), maps.objects { crate } })
    local row = map.layers.floor.data[1]
    row[1], row[2], map.layers.floor.y, map.layers.things.objects[1].x = nil, row[1], 5, 50
    map.tiles[1].properties.collidable = true
    local shapes = maps.shapes(map, { properties = { collidable = 1 } })
    assert.are.same({ "rect(16, 5, 16, 16)", "rect(50, 0, 4, 4)" }, shapes)
  end)

  it("may have custom layers, which have no shapes", function()
    local map, sprites = loaded(level()), { type = "customlayer", name = "sprites" }
    sprites.properties = { layer = sprites }
    table.insert(map.layers, 1, sprites)
    assert.are.same(tiled.read(level()), tiled.read(map))
    maps.assert_refused("layer 'sprites' is a custom layer, which has no shapes", map, { layers = { sprites = 1 } })
  end)

  it("is refused, with the place, if the game has broken it", function()
    local map = loaded(level())
    map.layers["props.far"].chunks[2].data[1][1] = "lava"
    maps.assert_refused("layer 'props/far': column 16, row 0: lava is not the number of a tile", map)
    map.layers.floor.data[2] = nil
    maps.assert_refused("layer 'floor': it has no row 2 of tiles", map)
    map.layers[1] = true
    maps.assert_refused("the map: entry 1 of its layers is not a table", map)
  end)
end)
