local geom2d = require("geom2d")
local expect = require("spec.support.expect")
local shapes = require("spec.support.shapes")

local FIELDS = {
  point = { "x", "y" },
  segment = { "x1", "y1", "x2", "y2" },
  ray = { "x", "y", "dx", "dy" },
  line = { "x1", "y1", "x2", "y2" },
  circle = { "x", "y", "r" },
  rect = { "x", "y", "w", "h" },
}

local function point_forms(x, y)
  local inherited = setmetatable({}, { __index = { x = x, y = y } })
  return { geom2d.point(x, y), { x = x, y = y, z = 9 }, { x, y }, inherited, { x = tostring(x), y = tostring(y) } }
end

for _, kind in ipairs({ "point", "segment", "ray", "line", "circle", "rect" }) do
  describe("a " .. kind, function()
    local make, fields = geom2d[kind], FIELDS[kind]
    local numbers = { shapes.unpack({ 1, 2.5, 3, 4 }, 1, #fields) }

    local function with(position, value)
      local changed = { shapes.unpack(numbers) }
      changed[position] = value
      return shapes.unpack(changed, 1, #fields)
    end

    it("is userdata with its kind and its numbers as fields", function()
      local shape = make(shapes.unpack(numbers))
      assert.same({ "userdata", kind, kind }, { type(shape), shape.kind, geom2d.type(shape) })
      for i, field in ipairs(fields) do
        assert.equal(numbers[i], shape[field])
      end
    end)

    it("takes any sort of point in place of x, y", function()
      for _, start in ipairs(point_forms(1, 2.5)) do
        assert.same(numbers, { make(start, 3, 4):unpack() })
        for _, second in ipairs(#fields == 4 and kind ~= "rect" and point_forms(3, 4) or {}) do
          assert.same(numbers, { make(start, second):unpack() })
          assert.same(numbers, { make(1, 2.5, second):unpack() })
        end
      end
    end)

    it("takes numeric strings, and stores -0 as 0", function()
      for i, field in ipairs(fields) do
        assert.equal(16, make(with(i, " 0x10 "))[field])
        assert.equal(math.huge, 1 / make(with(i, -1 / math.huge))[field])
      end
    end)

    it("lets each field be assigned", function()
      for i, field in ipairs(fields) do
        local shape = make(shapes.unpack(numbers))
        shape[field] = "7"
        assert.same({ with(i, 7) }, { shape:unpack() })
      end
    end)

    it("reads an unknown field as nil, and refuses to assign it", function()
      local shape = make(shapes.unpack(numbers))
      assert.is_nil(shape.colour or shape[1] or shape[kind == "circle" and "w" or "r"])
      for _, name in ipairs({ "colour", "kind", "clone", kind == "circle" and "w" or "r" }) do
        expect.failure("cannot assign to '" .. name .. "'", function()
          shape[name] = 1
        end)
      end
    end)

    it("refuses what is no finite number, in its constructor, in set and in a field, and stays as it was", function()
      local shape = make(shapes.unpack(numbers))
      for i, field in ipairs(fields) do
        for cause, value in pairs({
          ["number expected, got string"] = "one",
          ["number expected, got boolean"] = true,
          ["finite number expected, got NaN"] = 0 / 0,
          ["finite number expected, got infinity"] = -math.huge,
        }) do
          expect.bad_argument(i, cause, make, with(i, value))
          expect.bad_argument(i + 1, cause, shape.set, shape, with(i, value))
          expect.failure(("'%s' of a %s (%s)"):format(field, kind, cause), function()
            shape[field] = value
          end)
        end
        expect.bad_argument(i, "number expected, got no value", make, shapes.unpack(numbers, 1, i - 1))
      end
      assert.same(numbers, { shape:unpack() })
    end)
  end)
end

describe("a constructor", function()
  it("is named in its errors", function()
    expect.failure("bad argument #3 to 'circle' (radius must not be negative)", function()
      geom2d.circle(0, 0, -1)
    end)
  end)

  it("refuses a negative size, and a rect whose far corner overflows", function()
    expect.bad_argument(3, "width must not be negative", geom2d.rect, 0, 0, -1, 1)
    expect.bad_argument(3, "height must not be negative", geom2d.rect, { 0, 0 }, 1, -1)
    expect.bad_argument(3, "result is too large", geom2d.rect, 1e308, 0, 1e308, 1)
    expect.bad_argument(4, "result is too large", geom2d.rect, 0, 1e308, 1, 1e308)
  end)

  it("refuses a ray or line without a direction", function()
    expect.bad_argument(3, "a ray or line needs a direction", geom2d.ray, 1, 2, 0, 0)
    expect.bad_argument(2, "a ray or line needs a direction", geom2d.line, { 1, 2 }, { 1, 2 })
  end)

  it("says what is wrong with a point", function()
    expect.bad_argument(1, "point expected, got a table with neither x nor [1]", geom2d.point, {})
    expect.bad_argument(1, "y: number expected, got nil", geom2d.point, { x = 1 })
    expect.bad_argument(3, "x: finite number expected, got NaN", geom2d.segment, 0, 0, { 0 / 0, 1 })
    expect.bad_argument(1, "point expected", geom2d.point, io.stdout)
  end)

  it("holds an integer exactly or refuses it", function()
    local odd = 9007199254740992 + 1 -- only a Lua with integers gets past 2^53
    if odd % 2 == 1 then
      expect.bad_argument(2, "integer has no exact float representation", geom2d.point, 0, odd)
      expect.bad_argument(1, "integer has no exact float representation", geom2d.point, "9223372036854775807", 0)
      expect.bad_argument(1, "at index 3: integer has no exact", geom2d.polyline, { 0, 0, -odd, 0 })
    end
    local far = 4611686018427387904
    assert.equal(2 ^ 63, geom2d.segment(-far, 0, far, 0):length())
    assert.equal(2 ^ 63, (select(3, geom2d.rect(far, 0, far, 0):bounds())))
  end)
end)

describe("a field", function()
  it("keeps its value if the new one would spoil the shape", function()
    for _, case in ipairs({
      { { "circle", 0, 0, 1 }, "r", -1, "radius must not be negative" },
      { { "rect", 0, 0, 1, 1 }, "h", -1, "height must not be negative" },
      { { "rect", 0, 0, 1e308, 1 }, "x", 1e308, "too large" },
      { { "ray", 0, 0, 1, 0 }, "dx", 0, "needs a direction" },
      { { "line", 0, 0, 1, 0 }, "x1", 1, "needs a direction" },
    }) do
      local shape = shapes.build(case[1])
      expect.failure(case[4], function()
        shape[case[2]] = case[3]
      end)
      assert.same(case[1], shapes.describe(shape))
    end
  end)
end)

describe("geom2d.type", function()
  it("names a world, and gives nil for anything foreign", function()
    assert.equal("world", geom2d.type(geom2d.world()))
    for _, value in ipairs({ 1, "point", { kind = "point" }, io.stdout, print, false }) do
      assert.is_nil(geom2d.type(value))
    end
    assert.is_nil(geom2d.type(nil))
  end)
end)
