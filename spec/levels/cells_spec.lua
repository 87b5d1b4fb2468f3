local geom2d = require "geom2d"
local maps = require "spec.levels.maps"
local tiled = require "geom2d.tiled"

local H, V, D = maps.H, maps.V, maps.D

local function map_of(width, data, header)
  return maps.map({ maps.cells(width, data) }, header)
end

local function with_tileset(more, header)
  return maps.with({ tilesets = { maps.tileset(more) } }, header)
end

local STAGGERED = { orientation = "staggered", tilewidth = 32, staggeraxis = "y", staggerindex = "odd" }
local HEXAGONAL = { orientation = "hexagonal", hexsidelength = 8, staggeraxis = "x", staggerindex = "even" }
local HEADERS = {
  {},
  STAGGERED,
  HEXAGONAL,
  { orientation = "isometric", tilewidth = 31, tileheight = 13 },
  { orientation = "oblique", skewx = 5, skewy = -3 },
  { orientation = "hexagonal", tilewidth = 15, tileheight = 17, hexsidelength = 6 },
}

describe("a tile layer of a Tiled map", function()
  it("gives a plain tile its cell, and a tile with collision shapes those", function()
    local map = map_of(3, { 0, 1, H, 0, 0, 2 })
    assert.are.same({ "rect(16, 0, 16, 16)", "rect(33, 18, 3, 5)" }, maps.shapes(map))
    assert.are.same({ { 1, 2 }, { 0, 1 } }, { maps.each("column", map), maps.each("row", map) })
    assert.are.same({ { 0, 1 }, { "tile", "rectangle" } }, { maps.each("tile", map), maps.each("form", map) })
  end)

  it("swaps a tile's axes first, and then flips it", function()
    assert.are.same({
      "rect(12, 2, 3, 5)", "rect(1, 25, 3, 5)", "rect(12, 41, 3, 5)", "rect(2, 49, 5, 3)",
      "rect(9, 65, 5, 3)", "rect(2, 92, 5, 3)", "rect(9, 108, 5, 3)", "rect(1, 114, 3, 5)",
    }, maps.shapes(map_of(1, { 2 + H, 2 + V, 2 + H + V, 2 + D, 2 + D + H, 2 + D + V, 2 + D + H + V, 2 + maps.HEX })))
  end)

  it("turns a hexagonal tile by sixths", function()
    local spoke = { id = 0, objectgroup = { objects = { maps.box(8, 8, 6, 0) } } }
    for flags, degrees in pairs { [D] = 60, [maps.HEX] = 120, [D + maps.HEX] = 180, [D + H] = 240 } do
      local s = tiled.read(map_of(1, { 1 + flags }, with_tileset({ tiles = { spoke } }, HEXAGONAL)))[1].shape
      assert.is_near(8 + 6 * math.cos(math.rad(degrees)), s.x2, 1e-12)
      assert.is_near(16 + 6 * math.sin(math.rad(degrees)), s.y2, 1e-12)
    end
  end)

  it("stands a tile of another size on its cell's bottom left corner, or fits it to the cell", function()
    local tall = { tilewidth = 8, tileheight = 32, tileoffset = { x = 100, y = 0 } }
    local shapes = maps.shapes(map_of(3, { 1, 2, 2 + D }, with_tileset(tall)))
    assert.are.same({ "rect(0, 0, 16, 16)", "rect(117, -14, 3, 5)", "rect(134, 9, 5, 3)" }, shapes)
    tall.tilerendersize = "grid"
    assert.are.same({ "rect(202, 1, 6, 2.5)" }, maps.shapes(map_of(1, { 2 }, with_tileset(tall))))
  end)

  it("takes the size of a tile in a collection from its picture, or from the part of that which it uses", function()
    local group = { objects = { maps.box(0, 0, 1, 1) } }
    local collection = with_tileset { tiles = {
      { id = 0, imagewidth = 9, imageheight = 40, objectgroup = group },
      { id = 5, imagewidth = 9, imageheight = 40, width = 9, height = 4, objectgroup = group },
    } }
    assert.are.same({ "rect(0, -24, 1, 1)", "rect(16, 12, 1, 1)" }, maps.shapes(map_of(2, { 1, 6 }, collection)))
  end)

  it("projects the collision shapes of an isometric tileset", function()
    local tile = { id = 0, objectgroup = { objects = { maps.box(0, 0, 16, 8) } } }
    local cell = { orientation = "isometric", width = 32, height = 16 }
    local tileset = { tilewidth = 32, tileheight = 48, grid = cell, tiles = { tile } }
    local map = map_of(2, { 0, 1 }, with_tileset(tileset, { orientation = "isometric", tilewidth = 32 }))
    assert.are.same({ "polygon({80, 8, 96, 16, 88, 20, 72, 12})" }, maps.shapes(map))
    assert.are.same({ "rect(16, 0, 16, 8)" }, maps.shapes(map, { coordinates = "ground" }))
  end)

  it("has cells in the shape of its orientation", function()
    local function last_cell(header, options)
      return maps.shapes(map_of(2, { 0, 0, 0, 1 }, header), options)[1]
    end
    local isometric = { orientation = "isometric", tilewidth = 32 }
    assert.are.equal("polygon({64, 16, 80, 24, 64, 32, 48, 24})", last_cell(isometric))
    assert.are.equal("rect(16, 16, 16, 16)", last_cell(isometric, { coordinates = "ground" }))
    assert.are.equal("polygon({20, 16, 36, 16, 40, 32, 24, 32})", last_cell { orientation = "oblique", skewx = 4 })
    assert.are.equal("polygon({64, 8, 80, 16, 64, 24, 48, 16})", last_cell(STAGGERED))
    assert.are.equal("polygon({16, 16, 24, 16, 28, 24, 24, 32, 16, 32, 12, 24})", last_cell(HEXAGONAL))
  end)

  it("leaves no crack between cells, in any orientation and at any offset", function()
    for _, header in ipairs(HEADERS) do
      for offset = -40.1, 0, 1.7 do
        local layer = maps.cells(3, { 1, 1, 1, 1, 1, 1, 1, 1, 1 }, { offsetx = offset, offsety = offset / 3 })
        local world = geom2d.world()
        local middle = tiled.load(world, maps.map({ layer }, header))[5].shape
        assert.are.equal((header.hexsidelength or header == STAGGERED) and 7 or 9, #world:query(middle))
      end
    end
  end)

  it("places the chunks of an infinite map, on either side of the origin", function()
    local chunks = { maps.box(-2, -1, 2, 1, { data = { 0, 1 } }), maps.box(1600, 0, 1, 2, { data = { 0, 1 } }) }
    local layer = { type = "tilelayer", name = "floor", chunks = chunks, startx = -2, starty = -1 }
    assert.are.same({ "rect(-16, -16, 16, 16)", "rect(25600, 16, 16, 16)" }, maps.shapes(maps.map { layer }))
    assert.are.equal("polygon({0, -8, 16, 0, 0, 8, -16, 0})", maps.shapes(maps.map({ layer }, STAGGERED))[1])
  end)

  it("finds each gid in its own tileset, and takes all for plain if the map has none", function()
    local two = { tilesets = { maps.tileset { name = "late", firstgid = 11 }, maps.tileset() } }
    local map = map_of(3, { 10, 11, 12 + H }, two)
    assert.are.same({ { "set", "late", "late" }, { 9, 0, 1 } }, { maps.each("tileset", map), maps.each("tile", map) })
    assert.are.same({ "rect(0, 0, 16, 16)" }, maps.shapes(map_of(1, { 2 }, { tilesets = {} })))
  end)

  it("reads the tiles of the JSON of Tiled 1.1", function()
    local old = { tiles = { ["3"] = { type = "lava" } }, tileproperties = { ["3"] = { heat = 9 }, ["0"] = { a = 1 } } }
    local map = map_of(2, { 4, 1 }, with_tileset(old))
    assert.are.same({ "lava", "" }, maps.each("class", map))
    assert.are.same({ { heat = 9 }, { a = 1 } }, maps.each("properties", map))
  end)

  it("gives each cell properties of its own, and leaves the map as it was", function()
    local function map()
      return map_of(2, { 1, 1 }, with_tileset { tiles = { { id = 0, properties = { stats = { health = 3 } } } } })
    end
    local used = map()
    local items = tiled.read(used)
    items[1].properties.stats.health = 0
    items[1].shape:translate(1, 1)
    assert.are.same({ 3, 16 }, { items[2].properties.stats.health, items[2].shape.x })
    assert.are.same(map(), used)
  end)

  describe("in base64", function()
    local BYTES = "\0\0\0\0" .. "\2\0\0\128" .. "\1\1\1\0"
    local function encoded(compression)
      return maps.map { maps.cells(3, "abc", { encoding = "base64", compression = compression }) }
    end
    local function giving(result)
      return function()
        return result
      end
    end

    it("goes through the caller's functions", function()
      local calls = {}
      local options = {
        decode = function(text)
          return "<" .. text .. ">"
        end,
        decompress = function(...)
          calls = { ... }
          return BYTES
        end,
      }
      assert.are.same({ "rect(28, 2, 3, 5)", "rect(32, 0, 16, 16)" }, maps.shapes(encoded("zstd"), options))
      assert.are.same({ "<abc>", "zstd", 12 }, calls)
      assert.are.same({ 1, 65792 }, maps.each("tile", encoded(""), { decode = giving(BYTES) }))
    end)

    it("says which of them is missing or has failed", function()
      local refused = maps.assert_refused
      refused("layer 'floor': its data is in base64: give the option 'decode'", encoded())
      refused("its data is in gzip: give the option 'decompress'", encoded("gzip"), { decode = tostring })
      refused("its compression, 'ZIP', is unknown", encoded("ZIP"), { decode = tostring })
      refused("'decode' gave no string for its base64 data", encoded(), { decode = giving(nil) })
      refused("layer 'floor': its base64 data: abc", encoded(), { decode = error })
      refused("its data has 3 bytes where its size asks for 12", encoded(), { decode = tostring })
      refused("its data has more than the 12 bytes that its size", encoded(), { decode = giving(BYTES .. "1") })
    end)
  end)

  it("is refused, with the place, if Tiled would not have written it", function()
    for cause, map in pairs {
      ["its data has 3 cells where its size asks for 4"] = maps.map { maps.cells(2, { 1, 1, 1 }, { height = 2 }) },
      ["its data has more than the 1 cells that its size"] = maps.map { maps.cells(1, { 1, 1 }, { height = 1 }) },
      ["its data is neither a list nor base64"] = maps.map { maps.cells(1, "1") },
      ["its width is not a whole number"] = map_of(0.5, { 1 }),
      ["column 1, row 0: -1 is not the number of a tile"] = map_of(2, { 1, -1 }),
      ["column 0, row 1: x is not the number of a tile"] = map_of(1, { 1, "x" }),
      ["column 0, row 0: no tileset has the tile 1"] = map_of(1, { 1 }, with_tileset { firstgid = 2 }),
      ["the map: its tilewidth is not above 0"] = map_of(1, { 1 }, { tilewidth = 0 }),
      ["the map: its cells have no area"] = map_of(1, { 1 }, { orientation = "staggered", tilewidth = 1 }),
      ["the map: its staggeraxis, 'z', is"] = map_of(1, { 1 }, { orientation = "staggered", staggeraxis = "z" }),
      ["column 0, row 0: the tileset 'set': entry 1 of its tiles"] = map_of(1, { 1 }, with_tileset { tiles = { 5 } }),
    } do
      maps.assert_refused("layer 'floor': " .. cause, map)
    end
  end)

  describe("with `merge`", function()
    local MERGE = { merge = true }

    it("joins plain tiles into one polygon with holes, in any orientation", function()
      local data = { 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1 }
      for _, header in ipairs(HEADERS) do
        local map = maps.map({ maps.cells(5, data, { offsetx = 0.5 }) }, header)
        local merged, cells = tiled.read(map, MERGE), tiled.read(map)
        assert.are.same({ 1, 2 }, { #merged, #merged[1].shape:rings() })
        assert.are.equal(24 * cells[1].shape:area(), merged[1].shape:area())
        for _, cell in ipairs(cells) do
          assert.is_true(merged[1].shape:contains(cell.shape))
        end
      end
    end)

    it("joins across chunks, and joins a tile whose collision shape is its whole cell", function()
      local full = { id = 2, objectgroup = { objects = { maps.box(0, 0, 16, 16) } } }
      local chunks = { maps.box(-1, 0, 1, 1, { data = { 1 } }), maps.box(0, 0, 1, 1, { data = { 3 + H } }) }
      local map = maps.map({ { type = "tilelayer", chunks = chunks } }, with_tileset { tiles = { full } })
      local items = tiled.read(map, MERGE)
      assert.are.same({ 1, 8, 512 }, { #items, #items[1].shape:vertices(), items[1].shape:area() })
    end)

    it("keeps apart tiles with other shapes, classes or properties", function()
      local tileset = maps.tileset()
      for id, properties in ipairs { { a = { 1 } }, { a = { 1 } }, { a = { 2 } }, { a = { 1 }, b = 1 } } do
        tileset.tiles[id + 1] = { id = id + 1, properties = properties }
      end
      tileset.tiles[6] = { id = 6, class = "ice" }
      local areas = {}
      for i, item in ipairs(tiled.read(map_of(8, { 1, 2, 3, 4, 5, 6, 7, 8 }, { tilesets = { tileset } }), MERGE)) do
        areas[i] = item.shape:area()
      end
      assert.are.same({ 15, 512, 512, 256, 256, 256 }, areas)
    end)

    it("keeps one-way tiles apart", function()
      assert.are.equal(2, #tiled.read(map_of(1, { 1, 1 }), { merge = true, one_way = { floor = true } }))
    end)
  end)
end)
