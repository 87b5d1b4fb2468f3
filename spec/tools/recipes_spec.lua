-- The functions that docs/recipes.md offers for copying, on more than the page shows. Those for LÖVE are in in_love/.
local docs = require "spec.tools.docs"
local geom2d = require "geom2d"

-- The values of some locals of the recipe under a heading.
local function recipe(heading, locals)
  for _, example in ipairs(docs.examples("docs/recipes.md")) do
    if example.heading == heading then return select(2, docs.run(example, locals)) end
  end
  error("no recipe: " .. heading)
end

describe("the recipe for triggers", function()
  it("notices a zone that comes to a player who stands still, and one that is removed", function()
    local world, step, inside = recipe("Triggers", "world, step, inside")
    world:add("fog", geom2d.polygon { 0, -99, 999, -99, 999, 99, 580, 50, 0, 99 }, 2)
    step(0, 0)
    assert.are.same({ fog = true }, inside)
    world:remove("fog")
    step(0, 0)
    assert.are.same({}, inside)
  end)
end)

describe("the recipe for saving", function()
  local to_text, from_text = recipe("Save a world to disk", "world_to_text, world_from_text")

  local function contents(world)
    local list = {}
    for i, item in ipairs(world:items()) do
      local shape = world:shape(item)
      list[i] = { item, world:layers(item), shape.kind, { shape:unpack() }, { world:side(item) } }
    end
    return list
  end

  it("brings back every kind of item exactly, with either line ending", function()
    local world = geom2d.world()
    for i, shape in ipairs {
      geom2d.point(1 / 3, -1e-320),
      geom2d.segment(0.1, 2 ^ 53 + 2, -1e300, 12345678901234568),
      geom2d.circle(math.pi, 0, 0),
      geom2d.capsule(1, 2, 3, 4, 0.1 + 0.2),
      geom2d.rect(0.1, 0.2, 0.3, 0),
      geom2d.polyline { 0, 0, 1e-7, 1, 2, 1e22 },
      geom2d.polygon(geom2d.circle(0, 0, 9), 1e-4),
      geom2d.rect(0, 0, 9, 9):difference(geom2d.circle(4, 4, 1)),
    } do
      world:add("a (strange), {name} " .. i, shape, ({ 0, -1, 5 })[i % 3 + 1])
    end
    world:one_way(world:items()[5], -1, 0)
    world:one_way(world:items()[2], 1, 3)
    local text = to_text(world)
    assert.are.same(contents(world), contents(from_text(text)))
    assert.are.same(contents(world), contents(from_text((text .. "\n"):gsub("\n", "\r\n"))))
    assert.are.equal(0, #from_text(to_text(geom2d.world())))
  end)
end)

describe("the recipe for slicing", function()
  local slice = recipe("Slice a shape", "slice")
  local frame = geom2d.polygon({ 0, 0, 9, 0, 9, 9, 0, 9 }, { 3, 3, 6, 3, 6, 6, 3, 6 })

  it("halves a frame through its middle at any angle, from near and from far", function()
    for degrees = 0, 355, 5 do
      for _, distance in ipairs { 0, 3, 1000 } do
        local heading = geom2d.point(1, 0):rotate(math.rad(degrees))
        local from = heading * distance + { 4.5, 4.5 }
        local pieces = slice(frame, from.x, from.y, (from + heading):unpack())
        assert.are.equal(2, #pieces)
        assert.is_near(36, pieces[1]:area(), 1e-6)
        assert.is_near(36, pieces[2]:area(), 1e-6)
      end
    end
  end)

  it("leaves it whole if the line misses, runs along a side or has no length", function()
    for _, line in ipairs { { 0, -1, 1, -1 }, { 1, -1, 0, -1 }, { 0, 0, 1, 0 }, { 1, 1, 1, 1 } } do
      local pieces = slice(frame, line[1], line[2], line[3], line[4])
      assert.are.same({ 1, 72 }, { #pieces, pieces[1]:area() })
    end
  end)
end)

describe("the recipe for GeoJSON", function()
  local shapes_of, to_geojson = recipe("Read and write GeoJSON", "shapes_of, to_geojson")
  local line, ring = { { 0, 0, 9 }, { 1, 2, 9 } }, { { 0, 0, 9 }, { 0, 1, 9 }, { 1, 0, 9 }, { 0, 0, 9 } }

  it("reads every type, with heights, and passes over what is null or empty", function()
    local shapes = shapes_of { type = "GeometryCollection", geometries = {
      { type = "Point", coordinates = line[2] },
      { type = "MultiPoint", coordinates = line },
      { type = "LineString", coordinates = line },
      { type = "MultiLineString", coordinates = { line, {} } },
      { type = "Polygon", coordinates = { ring } },
      { type = "GeometryCollection", geometries = { { type = "MultiPolygon", coordinates = { { ring }, { ring } } } } },
      { type = "Polygon", coordinates = {} },
      { type = "MultiPolygon", coordinates = {} },
    } }
    local point, polyline, polygon = geom2d.point, geom2d.polyline { 0, 0, 1, 2 }, geom2d.polygon { 0, 0, 0, 1, 1, 0 }
    assert.are.same({ point(1, 2), point(0, 0), point(1, 2), polyline, polyline, polygon, polygon, polygon }, shapes)
    assert.are.same({ {}, {}, {} }, { shapes_of(nil), shapes_of(io.stdout), shapes_of {} }) -- three libraries' nulls
  end)

  it("writes closed rings, anticlockwise round each part and clockwise round its holes", function()
    local solid = geom2d.polygon({ 1, 1, 2, 1, 1, 2 }, { 0, 0, 0, 6, 6, 0 }, { 7, 0, 7, 1, 8, 0 })
    assert.are.same({ type = "MultiPolygon", coordinates = {
      { { { 0, 0 }, { 6, 0 }, { 0, 6 }, { 0, 0 } }, { { 1, 1 }, { 1, 2 }, { 2, 1 }, { 1, 1 } } },
      { { { 7, 0 }, { 8, 0 }, { 7, 1 }, { 7, 0 } } },
    } }, to_geojson(solid))
    assert.are.same({}, to_geojson(geom2d.polygon { 0, 0, 1, 1, 0, 0 }).coordinates)
  end)
end)
