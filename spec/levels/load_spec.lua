local geom2d = require "geom2d"
local maps = require "spec.levels.maps"
local tiled = require "geom2d.tiled"

local box, refused = maps.box, maps.assert_refused

local function named(name, more)
  return box(0, 0, 8, 8, maps.with({ name = name }, more))
end

local function level()
  return maps.map {
    maps.objects({ named("wall"), named("door", { type = "door" }) }, { name = "walls" }),
    maps.group("props", {
      maps.objects({ named("crate", { class = "loot" }) }, { name = "walls" }),
      maps.objects({ named("fern") }, { name = "plants" }),
    }, { class = "prop" }),
    { type = "imagelayer", name = "sky" },
  }
end

-- The mask of each item that is read, by its name.
local function masks(options, map)
  local result = {}
  for _, item in ipairs(tiled.read(map or level(), options)) do
    result[item.name] = item.mask
  end
  return result
end

describe("geom2d.tiled", function()
  it("adds the items that it returns to the world, in the map's order and on their masks", function()
    local world = geom2d.world()
    local items = tiled.load(world, level(), { layers = { walls = 2, plants = 4 } })
    assert.are.same(items, world:items())
    assert.are.same({ items[4] }, (world:query(geom2d.point(1, 1), 4)))
    assert.are.equal(items[1].shape, world:shape(items[1]))
    local door = items[2]
    assert.are.same({ "walls", "door", "door", {} }, { door.layer, door.name, door.class, door.properties })
  end)

  describe("loads", function()
    it("every layer on mask 1 by default", function()
      assert.are.same({ wall = 1, door = 1, crate = 1, fern = 1 }, masks())
    end)

    it("the layers that are named, where a path counts before a name, and a name before a group's", function()
      assert.are.same({ wall = 2, door = 2, crate = 2 }, masks { layers = { walls = 2 } })
      assert.are.same({ wall = 2, door = 2, crate = 0, fern = 4 }, masks {
        layers = { walls = 2, props = 4, ["props/walls"] = 0 },
      })
      assert.are.same({ wall = 8, door = 8 }, masks { layers = { ["*"] = 8, props = false, sky = false } })
      assert.are.same({}, masks { layers = {} })
    end)

    it("the classes that are named, where an object's counts before its layer's", function()
      assert.are.same({ door = 2 }, masks { classes = { door = 2, dragon = 4 } })
      assert.are.same({ crate = 2, fern = 4 }, masks { classes = { loot = 2, prop = 4 } })
      assert.are.same({ wall = 8, crate = 2 }, masks {
        layers = { walls = 8 },
        classes = { ["*"] = true, door = false, loot = 2 },
      })
    end)

    it("only the collision shapes of a tile that have such a class", function()
      local parts = { box(0, 0, 1, 1, { class = "hurt" }), box(0, 0, 2, 2) }
      local header = { tilesets = { maps.tileset { tiles = { { id = 0, objectgroup = { objects = parts } } } } } }
      local map = maps.map({ maps.cells(2, { 1, 2 }), maps.objects { box(0, 32, 16, 16, { gid = 1 }) } }, header)
      assert.are.same({ "rect(0, 0, 1, 1)", "rect(0, 16, 1, 1)" }, maps.shapes(map, { classes = { hurt = 1 } }))
    end)
  end)

  describe("loads by property", function()
    local function with_properties(name, properties, more)
      return named(name, maps.with({ properties = properties }, more))
    end
    local MAP = maps.map {
      maps.objects {
        with_properties("wall", { solid = true }), with_properties("old", { solid = "true" }),
        with_properties("door", { solid = true, opaque = true }, { class = "door" }),
        with_properties("count", { solid = 0 }), named("coin", { class = "coin" }),
        with_properties("unticked", { solid = false }),
      },
      maps.group("props", {
        maps.objects({ named("crate"), with_properties("fern", { solid = false }) }, { name = "a" }),
        maps.objects({ named("cloud") }, { name = "b", properties = { solid = false } }),
      }, { properties = { { name = "solid", type = "bool", value = true } } }),
    }

    it("what has it true, on itself or around it, even if it is false nearer by", function()
      local expected = { wall = 2, old = 2, door = 2, crate = 2, fern = 2, cloud = 2 }
      assert.are.same(expected, masks({ properties = { solid = 2 } }, MAP))
      assert.are.same({}, masks({ properties = { missing = 1 } }, MAP))
    end)

    it("a tile that has it, or the collision shapes that do", function()
      local parts = { box(0, 0, 1, 1, { properties = { solid = true } }), box(0, 0, 2, 2) }
      local tiles = { { id = 0, objectgroup = { objects = parts } }, { id = 1, properties = { solid = true } } }
      local map = maps.map({ maps.cells(3, { 1, 2, 3 }) }, { tilesets = { maps.tileset { tiles = tiles } } })
      local shapes = maps.shapes(map, { properties = { solid = 1 } })
      assert.are.same({ "rect(0, 0, 1, 1)", "rect(16, 0, 16, 16)" }, shapes)
    end)

    it("a tile or a collision shape that has it false, if it is true further out", function()
      local no, yes = { properties = { solid = false } }, { properties = { solid = true } }
      local tiles = { maps.with({ id = 0 }, no), maps.with({ id = 1 }, yes) }
      tiles[2].objectgroup = { objects = { box(0, 0, 1, 1, no) } }
      local map = maps.map({
        maps.cells(2, { 1, 2 }, no), maps.cells(1, { 1 }, yes),
        maps.objects { box(50, 16, 16, 16, maps.with({ gid = 2 }, no)) },
      }, { tilesets = { maps.tileset { tiles = tiles } } })
      local shapes = maps.shapes(map, { properties = { solid = 1 } })
      assert.are.same({ "rect(16, 0, 1, 1)", "rect(0, 0, 16, 16)", "rect(50, 0, 1, 1)" }, shapes)
    end)

    it("on the masks of all its properties and its class together", function()
      assert.are.same({ wall = 3, old = 3, door = 2 ^ 31 + 7, coin = 8, crate = 3, fern = 3, cloud = 3 }, masks({
        properties = { solid = 3, opaque = 6 },
        classes = { door = -2 ^ 31, coin = 8 },
      }, MAP))
    end)

    it("with true for the layer's mask, false to leave out, and '*' for all others", function()
      local options = { layers = { things = 4 }, properties = { solid = true, opaque = false, ["*"] = 8 } }
      assert.are.same({ wall = 4, old = 4, count = 8, coin = 8, unticked = 8 }, masks(options, MAP))
      options = { properties = { solid = 1 }, classes = { door = false } }
      assert.are.same({ wall = 1, old = 1, crate = 1, fern = 1, cloud = 1 }, masks(options, MAP))
    end)
  end)

  it("adds the origin to every position, in the world's coordinates", function()
    local layers = { maps.cells(2, { 1, 2 }, { offsetx = 8 }), maps.objects {
      box(0, 0, 4, 4), box(0, 16, 16, 16, { gid = 2 }), box(0, 0, 4, 4, { ellipse = true }),
    } }
    for _, header in ipairs { {}, { orientation = "isometric", tilewidth = 32 } } do
      for _, options in ipairs { {}, { merge = true }, { coordinates = "ground" } } do
        local map = maps.map(layers, header)
        local items = tiled.read(map, options)
        local moved_items = tiled.read(map, maps.with({ origin = geom2d.point(640, -64) }, options))
        assert.is_true(#items >= 4 and #moved_items == #items)
        for i, moved in ipairs(moved_items) do
          assert.is_near(items[i].shape:translate(640, -64):bounds(), moved.shape:bounds(), 1e-12)
          assert.is_near(select(4, items[i].shape:bounds()), select(4, moved.shape:bounds()), 1e-12)
        end
      end
    end
    local next_door = maps.shapes(maps.map { maps.cells(1, { 1 }) }, { origin = { x = 16, y = 0 } })
    assert.are.same({ "rect(16, 0, 16, 16)" }, next_door)
  end)

  describe("marks as one-way", function()
    it("what has the class, the layer or the property, unless a nearer property denies it", function()
      local map = maps.map {
        maps.objects {
          named("a", { class = "ledge" }), named("b", { properties = { ledge = true } }), named("ledge"),
          named("d", { class = "gate" }),
        },
        maps.objects({ named("e"), named("f", { properties = { ledge = false } }) }, { name = "ledge" }),
      }
      local up, left = geom2d.point(0, -1), geom2d.point(-1, 0)
      local sides = maps.each("one_way", map, { one_way = { ledge = true, gate = { -1, 0 } } })
      assert.are.same({ up, up, false, left, up, false }, sides)
    end)

    it("in the world too", function()
      local world = geom2d.world()
      tiled.load(world, maps.map { maps.cells(2, { 1, 1 }) }, { one_way = { floor = true } })
      world:add("hero", geom2d.rect(12, 30, 8, 8))
      assert.are.same({ 12, -30, 0 }, { world:move("hero", 0, -60) })
      assert.are.equal(-8, (select(2, world:move("hero", 0, 60))))
    end)
  end)

  describe("opens", function()
    local FILES = {
      ["art/set.tsj"] = maps.tileset { firstgid = false },
      ["art/set.lua"] = maps.tileset { firstgid = false },
      ["maps/kit/lamp.tj"] = {
        tileset = { firstgid = 5, source = "../../art/set.tsj" },
        object = { name = "lamp", type = "light", gid = 6, width = 16, height = 16, properties = { a = 1, b = 1 } },
      },
      ["maps/disc.tj"] = { object = { ellipse = true, width = 4, height = 4 } },
    }
    local opened
    local OPTIONS = {
      folder = "./maps/",
      open = function(path)
        opened[#opened + 1] = path
        return FILES[path], "no such file"
      end,
    }
    before_each(function()
      opened = {}
    end)

    local function using(...)
      return maps.map({ maps.cells(2, { 2, 2 }) }, { tilesets = { ... } })
    end

    it("only the tilesets that it needs, once each, by paths without detours", function()
      local unused = { firstgid = 9, source = "x.tsj" }
      local json = using({ firstgid = 1, source = "../art/set.tsj" }, unused)
      local lua = using { firstgid = 1, name = "set", filename = "../art/set.tsx", exportfilename = "../art/set.lua" }
      for _, map in ipairs { json, lua, using(maps.tileset { filename = "embedded.tsx" }) } do
        assert.are.same({ "rect(1, 2, 3, 5)", "rect(17, 2, 3, 5)" }, maps.shapes(map, OPTIONS))
      end
      assert.are.same({ "art/set.tsj", "art/set.lua" }, opened)
    end)

    it("templates, whose fields an object may override", function()
      local items = tiled.read(maps.map { maps.objects {
        { template = "kit/lamp.tj", x = 0, y = 16, name = "", properties = { { name = "b", value = 2 } } },
        { template = "kit/lamp.tj", x = 0, y = 16, name = "big", gid = 1, width = 32 },
        { template = "disc.tj", x = 1, y = 1 },
        { template = "disc.tj", x = 1, y = 1, point = true },
      } }, OPTIONS)
      local seen = {}
      for i, item in ipairs(items) do
        seen[i] = { tostring(item.shape), item.name, item.class, item.properties }
      end
      assert.are.same({
        { "rect(1, 2, 3, 5)", "lamp", "light", { a = 1, b = 2 } },
        { "rect(0, 0, 32, 16)", "big", "light", { a = 1, b = 1 } },
        { "circle(3, 3, 2)", "", "", {} },
        { "point(1, 1)", "", "", {} },
      }, seen)
    end)

    local function opening(content, folder)
      return {
        folder = folder,
        open = function(path)
          opened[#opened + 1] = path
          return content[path:match("%a+$")]
        end,
      }
    end

    local function instance_of(template, more)
      return maps.map { maps.objects { maps.with({ template = template, x = 0, y = 0 }, more) } }
    end

    it("paths on any system", function()
      for _, case in ipairs {
        { [[C:\game\maps]], "../kit/a.tj", "C:/game/kit/a.tj" },
        { [[maps\]], [[..\kit\a.tj]], "kit/a.tj" },
        { [[\\server\share\maps]], "../a.tj", "//server/share/a.tj" },
        { "maps", "D:/kit/a.tj", "D:/kit/a.tj" },
        { "C:/", "../a.tj", "C:/../a.tj" },
        { "/", "a.tj", "/a.tj" },
        { "..", "../a.tj", "../../a.tj" },
      } do
        tiled.read(instance_of(case[2]), opening({ tj = FILES["maps/disc.tj"] }, case[1]))
        assert.are.equal(case[3], opened[#opened])
      end
    end)

    it("templates from another version of Tiled, whose class the object's still overrides", function()
      for its, theirs in pairs { class = "type", type = "class" } do
        local options = opening { tj = { object = box(0, 0, 8, 8, { [theirs] = "enemy" }) } }
        assert.are.same({ "boss" }, maps.each("class", instance_of("a.tj", { [its] = "boss" }), options))
        assert.are.same({ "enemy" }, maps.each("class", instance_of("a.tj", { [its] = "" }), options))
      end
    end)

    it("templates and tilesets, whose file properties then start from the map", function()
      local function file(name, value)
        return { name = name, type = "file", value = value }
      end
      local part = box(0, 0, 1, 1, { properties = { file("part", "p.ogg") } })
      local tile = { id = 0, properties = { file("tile", "t.ogg") }, objectgroup = { objects = { part } } }
      local content = {
        tsj = maps.tileset { tiles = { tile } },
        tj = { tileset = { firstgid = 1, source = "art/set.tsj" }, object = { gid = 1, properties = {
          file("near", "a.ogg"), file("back", "../maps/next.tmj"), file("none", ""), file("far", "/b.ogg"),
          file("own", "c.ogg"), { name = "text", type = "string", value = "d.ogg" },
          { name = "list", type = "list", value = { file(nil, "e.ogg") } },
        } } },
      }
      local map = instance_of("../kit/a.tj", { properties = { file("own", "./f.ogg") } })
      assert.are.same({ {
        near = "../kit/a.ogg", back = "next.tmj", none = "", far = "/b.ogg", own = "./f.ogg", text = "d.ogg",
        list = { "../kit/e.ogg" }, tile = "../kit/art/t.ogg", part = "../kit/art/p.ogg",
      } }, maps.each("properties", map, opening(content, "game/maps")))

      content.tj = { object = box(0, 0, 1, 1, { properties = { old = "a.ogg" }, propertytypes = { old = "file" } }) }
      assert.are.same({ { old = "kit/a.ogg" } }, maps.each("properties", instance_of("kit/a.tj"), opening(content)))
      assert.are.same({ { old = "/kit/a.ogg" } }, maps.each("properties", instance_of("/kit/a.tj"), opening(content)))
    end)

    it("templates whose file property is a folder round the map", function()
      for _, case in ipairs {
        { "", "kit/a.tj", "..", "." }, { "..", "kit/a.tj", "..", "." }, { "game/maps", "../kit/a.tj", "..", ".." },
      } do
        local object = box(0, 0, 1, 1, { properties = { { name = "root", type = "file", value = case[3] } } })
        local options = opening({ tj = { object = object } }, case[1])
        assert.are.same({ { root = case[4] } }, maps.each("properties", instance_of(case[2]), options))
      end
    end)

    it("or says why it cannot", function()
      local external = using { firstgid = 1, source = "../../set.tsx" }
      refused("the tileset '../../set.tsx' is another file: give the option 'open', or export with --embed", external)
      refused("the tileset '../set.tsx': 'open' gave no table (no such file)", external, OPTIONS)
      refused("the tileset '/set.tsx': 'open' gave", using { firstgid = 1, source = "/set.tsx" }, OPTIONS)
      refused("'maps/disc.tj': it is a template, not a tileset", using { firstgid = 1, source = "disc.tj" }, OPTIONS)
      refused("the tileset '../../set.tsx': it is a map, not a tileset", external, opening { tsx = level() })
      refused("the tileset '../../set.tsx': it is not a tileset", external, opening { tsx = { name = "x" } })
      local instance = maps.map { maps.objects { { template = "../art/set.tsj" } } }
      refused("object 1: the template '../art/set.tsj' is another file: give the option 'open', or export", instance)
      refused("the template 'art/set.tsj': it is a tileset, not a template", instance, OPTIONS)
    end)
  end)

  local it_with_libraries = maps.has_libraries() and it or pending
  it_with_libraries("gives the same items for a map in each of Tiled's formats", function()
    local path = package.path
    package.path = "examples/?.lua;" .. path
    local formats = require "lint.formats"
    package.path = path
    local function read(ending)
      local options = maps.with({ folder = "spec/tools/maps" }, formats)
      return tiled.read(formats.open("spec/tools/maps/cellar." .. ending), options)
    end
    local items = read("lua")
    assert.are.same(items, read("tmj"))
    assert.are.same(items, read("tmx"))
    assert.are.same({ 13, "polygon({48, 32, 32, 16, 32, 32})" }, { #items, tostring(items[2].shape) })
    assert.are.same({ feeds = { id = 1 }, loot = { "key", 2 } }, items[12].properties)
  end)

  it("refuses a layer name that the map lacks, and leaves the world as it was", function()
    local world, map = geom2d.world(), level()
    world:add("hero", geom2d.point(0, 0))
    assert.error_matches(function()
      tiled.load(world, map, { layers = { walls = 1, wals = 2 } })
    end, "^the map has no layer named 'wals'; it has 'walls', 'props', 'props/walls', 'props/plants', 'sky'$")
    map.layers[4] = maps.objects { {} }
    assert.error_matches(function()
      tiled.load(world, map)
    end, "^layer 'things': object 1: ")
    assert.are.same({ "hero" }, world:items())
  end)

  it("takes back what it has added if the world refuses the rest", function()
    local world = geom2d.world()
    local methods = debug.getmetatable(world).__index
    local add = methods.add
    finally(function()
      methods.add = add
    end)
    methods.add = function(...)
      assert(#world < 2, "full")
      add(...)
    end
    assert.error_matches(function()
      tiled.load(world, level())
    end, "full")
    assert.are.equal(0, #world)
  end)

  it("says what is wrong with a map", function()
    local loop = { type = "group", name = "loop" }
    loop.layers = { loop }
    refused("the map: it has no list of layers", {})
    refused("the map: entry 2 of its layers is not a table", { layers = { maps.objects {}, nil, maps.objects {} } })
    refused("layer 'a': its type, 'voxels', is unknown", { layers = { { type = "voxels", name = "a" } } })
    refused("layer 'a': it has no list of objects", { layers = { { type = "objectgroup", name = "a" } } })
    refused("layer 'loop/loop': it is in the map twice", { layers = { loop } })
    refused("layer 'sky' is an image, which has no shapes", level(), { layers = { sky = 1 } })
    refused("the map: its orientation, 'round', is unknown", maps.map({}, { orientation = "round" }))
    refused("the map: its skew leaves its cells no", maps.map({}, { orientation = "oblique", skewx = 16, skewy = 16 }))
  end)

  it("reads groups that nest 100 deep, and refuses more", function()
    local map = maps.map { maps.objects { named("wall") } }
    for _ = 1, 100 do
      map.layers = { maps.group("g", map.layers) }
    end
    assert.are.equal(1, #tiled.read(map))
    refused("the map: its groups nest more than 100 deep", maps.map { maps.group("g", map.layers) })
  end)

  it("names the kind of another of Tiled's files", function()
    refused("got that of a world; load each of its maps, with the option 'origin'", { maps = {}, type = "world" })
    refused("got that of a world", { patterns = {} })
    refused("got that of a world", { type = "world" })
    refused("#1 to 'read' (the table of a map expected, got that of a tileset)", maps.tileset())
    refused("got that of a template", { type = "template", object = {} })
    refused("got that of a project", { folders = { "." } })
  end)

  it("says what is wrong with its arguments", function()
    local world = geom2d.world()
    for _, case in ipairs {
      { "#1 to 'load' (world expected, got table)", level() },
      { "#2 to 'load' (the table of a map expected, got string)", world, "level.tmx" },
      { "#3 to 'load' (table expected, got number)", world, level(), 1 },
    } do
      assert.error_matches(function()
        tiled.load(case[2], case[3], case[4])
      end, case[1], 1, true)
    end
    for cause, options in pairs {
      ["unknown option 'layer'"] = { layer = {} },
      ["merge must be a boolean, got number"] = { merge = 1 },
      ["the keys of layers must be names, as in { walls = 1 }"] = { layers = { "walls" } },
      ["layers['walls'] must be a mask of 32 bits, got true"] = { layers = { walls = true } },
      ["classes['door'] must be a mask of 32 bits, got 0.5"] = { classes = { door = 0.5 } },
      ["classes names nothing to load; ['*'] stands for all others"] = { classes = { door = false } },
      ["one_way['door'] must be true or a direction such as {0, -1}"] = { one_way = { door = { 0, 0 } } },
      ["coordinates must be 'screen' or 'ground', got 'tiles'"] = { coordinates = "tiles" },
      ["properties['solid'] must be a mask of 32 bits, got yes"] = { properties = { solid = "yes" } },
      ["properties names nothing to load; ['*'] stands for all others"] = { properties = { solid = false } },
      ["the keys of properties must be names, as in { walls = 1 }"] = { properties = { "solid" } },
      ["origin must be a point such as {640, 0}"] = { origin = { 1 / 0, 0 } },
      ["tolerance must be above 0"] = { tolerance = 0 / 0 },
    } do
      refused(("bad argument #2 to 'read' (%s)"):format(cause), level(), options)
    end
  end)
end)
