local maps = require "spec.levels.maps"
local system = require "spec.tools.system"

local FAULTY = "spec/tools/maps/faulty.lua" -- as Tiled 1.8 exports it
local CELLAR = "spec/tools/maps/cellar" -- in each format, as Tiled 1.12 exports it

local it_with_libraries = maps.has_libraries() and it or pending

local function box(x, y, w, h, more)
  return ('{ shape = "rectangle", x = %s, y = %s, width = %s, height = %s, %s }'):format(x, y, w, h, more or "")
end

local function outline(shape, numbers)
  local points = numbers:gsub("(%S+),(%S+)", "{ x = %1, y = %2 },")
  return ('{ shape = "%s", x = 0, y = 0, %s = { %s } }'):format(shape, shape, points)
end

local function wall(numbers)
  return outline("polyline", numbers)
end

local function map_of(objects, header)
  local entries = {}
  for id, object in ipairs(objects) do
    entries[id] = object:gsub("^{", "{ id = " .. id .. ",")
  end
  local template = 'return { %s layers = { { type = "objectgroup", name = "L", objects = { %s } } } }'
  return template:format(header or "", table.concat(entries, ", "))
end

describe("examples/lint.lua", function()
  local folder, path
  setup(function()
    folder = system.new_folder()
    path = folder .. "/map.lua"
  end)
  teardown(function()
    system.remove_folder(folder)
  end)

  local function lint(...)
    return system.run { system.LUA, "examples/lint.lua", ... }
  end

  local function lint_text(text, ...)
    system.write(path, text)
    return lint(path, ...)
  end

  -- The lines of the report on some objects, without the summary.
  local function report(objects, header)
    local output, status = lint_text(map_of(objects, header))
    local lines = {}
    for line in output:gmatch("[^\n]+") do
      lines[#lines + 1] = line:gsub("^%d+%. ", "")
    end
    assert.are.equal(table.remove(lines):find("faults: 0$") and 0 or 1, status)
    return lines
  end

  describe("on a map with groups, offsets and rotation", function()
    local expected = system.read("docs/lint.md"):match("```text\n(.-)```")

    it("prints the report that the docs show, and draws it", function()
      assert.are.same({ expected, 1 }, { lint(FAULTY, "--svg", folder .. "/map.svg") })
      assert.matches(">1 gap<.*>2 crossing<.*>5 gap<", system.read(folder .. "/map.svg"))
    end)

    it("prints the same when the file was saved on Windows", function()
      assert.are.equal(expected, (lint_text("\239\187\191" .. system.read(FAULTY):gsub("\n", "\r\n"))))
    end)

    it("prints the same from another directory", function()
      local script = 'cd spec/tools/maps && exec "$0" ../../../examples/lint.lua faulty.lua'
      assert.are.equal(expected, (system.run { "sh", "-c", script, system.LUA }))
    end)

    it("takes a tolerance and a choice of layers", function()
      assert.matches("faults: 4\n$", (lint(FAULTY, "--tolerance", "0.25")))
      assert.matches("checked: 3, skipped: 0, faults: 2\n$", (lint("--layer", "props", FAULTY)))
      assert.matches("faults: 5\n$", (lint(FAULTY, "--layer", "props/crates", "--layer", "walls")))
    end)
  end)

  describe("on a map with packed tiles, an external tileset and a template", function()
    it_with_libraries("prints the same for XML, JSON and Lua", function()
      local expected = [[
1. gap at (74, 31.75): floor [4, 1] and floor [4, 2], 0.5 px wide
2. overlap at (88, 32): floor [5, 2] and things #1 "crate", 2 px deep
3. crossing at (28, 1): things #2 "pipe" and things #3 "rope", 2 px deep
checked: 13, skipped: 0, faults: 3
]]
      for _, ending in ipairs { ".tmx", ".tmj", ".lua" } do
        assert.are.same({ expected, 1 }, { lint(CELLAR .. ending, "--layer", "floor", "--layer", "things") })
      end
    end)

    it_with_libraries("checks plain tiles only in a layer that is named, and says so", function()
      local output = lint(CELLAR .. ".tmj")
      assert.matches("^skipped floor: its plain tiles are solid only if %-%-layer names it\n", output)
      assert.matches("checked: 7, skipped: 1, faults: 1\n$", output)
    end)
  end)

  it_with_libraries("reads each way in which XML holds cells", function()
    local text = [[<map tilewidth="8" tileheight="8" infinite="%d"><layer name="T" width="2" height="1">%s</layer>
      <objectgroup name="7"><object id="1" x="16.5" width="4" height="8"/></objectgroup></map>]]
    for data, infinite in pairs {
      ['<data encoding="csv">\n0,\n1\n</data>'] = 0,
      ['<data><tile/><tile gid="1"/></data>'] = 0,
      ['<data encoding="base64">\n AAAAAAEAAAA=\n</data>'] = 0,
      ['<data encoding="csv"><chunk x="1" y="0" width="1" height="1">1</chunk></data>'] = 1,
    } do
      local output = lint_text(text:format(infinite, data), "--layer", "T", "--layer", "7")
      assert.matches("^1%. gap at %(16%.25, %d%): T %[1, 0%] and 7 #1, 0%.5 px wide\nchecked: 2,", output)
    end
  end)

  it_with_libraries("reads the document type that Tiled can write, and a text that looks like a declaration", function()
    local text = [[<!DOCTYPE map SYSTEM "map.dtd"><map><objectgroup name="&lt;!ENTITY">
      <object id="1" width="4" height="8"/></objectgroup></map>]]
    assert.are.same({ "checked: 1, skipped: 0, faults: 0\n", 0 }, { lint_text(text) })
  end)

  describe("finds no fault in", function()
    it("solids that only touch, as decimals and after rotation", function()
      assert.are.same({}, report {
        box(0.1, 0, 0.2, 5), box(0.3, 0, 413.033, 5), box(413.333, 0, 16, 5), box(20, 5, 10, 10, "rotation = 90"),
        box(100, 100, 10, 10, "rotation = 30"), box(100, 100, 10, 10, "rotation = 120"),
      })
    end)

    it("walls that join, end on a slope, glance off, close or lie along a solid", function()
      assert.are.same({}, report {
        wall "0,0 30,90", wall "30,90 60,90", wall "10.1,30.3 50,30", wall "20,70 25,75 10,75",
        wall "100,0 120,0 120,20 100,0", wall "200,0 200,40 220,20 200,10", box(300, 0, 9, 9), wall "290,0 320,0",
      })
    end)

    it("a peg that rounding makes wider than its slot", function()
      local slot = outline("polygon", "0,0 0.1,0 0.1,5 0.3,5 0.3,0 9,0 9,9 0,9")
      assert.are.same({}, report { slot, box(0.1, 0, 0.2, 5) })
    end)

    it("a narrow space that another object fills", function()
      assert.are.same({}, report { box(0, 0, 5, 5), box(5, 0, 0.5, 5), box(5.5, 0, 5, 5) })
    end)
  end)

  describe("reports", function()
    it("walls that cross at a vertex, and walls that share a stretch", function()
      assert.are.same(
        { "crossing at (10, 0): L #1 and L #2", "overlap at (35, 0): L #1 and L #3 share 10 px of wall" },
        report { wall "0,0 10,0 40,0", wall "5,-9 10,0 5,9", wall "30,0 50,0" }
      )
    end)

    it("a wall into a solid, and a solid inside another", function()
      assert.are.same(
        { "crossing at (1, 5): L #1 and L #2, 2 px deep", "overlap at (11, 10): L #1 and L #3, 10 px deep" },
        report { box(0, 0, 20, 20), wall "-5,5 2,5", box(10, 10, 2, 2) }
      )
    end)

    it("a wall that runs a long way along a solid and then a short way into it", function()
      local ledge = outline("polygon", "0,0 100,0 100,-5 110,-5 110,9 0,9")
      assert.are.same({ "crossing at (101, 0): L #1 and L #2, 2 px deep" }, report { ledge, wall "0,0 102,0" })
    end)

    it("an object that was pasted onto itself", function()
      local ball = '{ shape = "ellipse", x = 50, y = 0, width = 8, height = 8 }'
      assert.are.same(
        { "overlap at (10, 0): L #1 and L #2, 10 px deep", "overlap at (54, 4): L #3 and L #4, 8 px deep" },
        report { box(0, 0, 20, 10), box(0, 0, 20, 10), ball, ball }
      )
    end)

    it("walls that cross or retrace themselves", function()
      assert.are.same(
        { "self-crossing at (5, 0): L #1", "self-crossing at (58, 0): L #2" },
        report { wall "0,0 10,0 5,5 5,-5", wall "50,0 60,0 56,0" }
      )
    end)

    it("a gap between walls that are joined elsewhere, once", function()
      assert.are.same(
        { "gap at (50, 49.75): L #1 and L #2, 0.5 px wide" },
        report { wall "0,0 50,0 50,49.5", wall "0,0 0,50 50,50" }
      )
    end)

    it("an ellipse by its curve, not its box", function()
      local ellipse = '{ shape = "ellipse", x = 0, y = 0, width = 80, height = 40 }'
      assert.are.same(
        { "gap at (80.25, 20): L #1 and L #3, 0.5 px wide" },
        report { ellipse, box(0, 0, 5, 5), box(80.5, 0, 5, 40) }
      )
    end)

    it("an isometric object where its rotation on the screen puts it", function()
      -- On the screen, 16 along x is (16, 8), which a quarter turn makes (-8, 16): that is (12, 20).
      assert.are.same(
        { "crossing at (6, 10): L #1 and L #2" },
        report({ box(0, 0, 16, 0, "rotation = 90"), wall "-50,10 50,10" },
          'orientation = "isometric", tilewidth = 64, tileheight = 32,')
      )
    end)

    it("a polygon of two points as a wall, and one that has no size as skipped", function()
      assert.are.same(
        { "skipped L #3: it has no size", "skipped L #4: it has no size", "crossing at (5, 0): L #1 and L #2" },
        report { outline("polygon", "0,0 10,0"), wall "5,-5 5,5", outline("polygon", "5,0 5,0 5,0"), wall "5,0 5,0" }
      )
    end)

    it("each object that it skips or cannot read, by name", function()
      assert.are.same({
        [[skipped L #1 "st?art": its shape, point, is no wall or area]],
        "skipped L #2: its shape, text, is no wall or area",
        "skipped L #3: it has no size",
        "broken: L #4: its x is not a finite number",
        "broken: L #5: its polygon has no points",
        "broken: L #6: its polyline is not a list of points",
        "broken: L #7: its shape, 'star', is unknown",
        "broken: L #8: it is too large for a double",
      }, report {
        [[{ shape = "point", x = 0, y = 0, name = "st\nart" }]], box(0, 0, 9, 9, "shape = 'text'"), box(0, 0, 0, 0),
        box("nan", 0, 1, 1), outline("polygon", ""), '{ shape = "polyline" }', "{ shape = 'star' }",
        box("1e308", 0, "1e308", 1),
      })
    end)
  end)

  it("prints no control or direction character from a map, in a report, an error or a picture", function()
    local unsafe = {
      "\27", "\r", "\127", "\155", "\194\133", "\194\155", "\216\156", "\226\128\142", "\226\128\143", "\226\128\168",
      "\226\128\169", "\226\128\170", "\226\128\174", "\226\129\166", "\226\129\169", "\239\187\191",
      "\243\160\129\129", "\192\155", "\224\130\155", "\237\160\128", "\226\128", "\255",
    }
    local name, shown = "é門😀א." .. table.concat(unsafe, "."), "é門😀א" .. (".?"):rep(#unsafe)
    local field = ("name = %q"):format(name)
    local objects = { box(0, 0, 0, 0, field), box(0, 0, 9, 9, field), box(0, 0, 9, 9), ("{ shape = %q }"):format(name) }
    local output = lint_text(map_of(objects), "--svg", folder .. "/map.svg")
    assert.are.equal(3, select(2, output:gsub(shown:gsub("%p", "%%%0"), "")), output)
    assert.is_nil(system.read(folder .. "/map.svg"):find("[^\n -~]"))
    output = lint_text(("return { layers = { { %s } } }"):format(field))
    assert.matches("lint: layer '" .. shown .. "': ", output, 1, true)
  end)

  it_with_libraries("takes the elements of a list, and not an attribute of its name", function()
    local text = '<map><objectgroup name="L" properties="q"><properties><property name="a" value="b"/></properties>'
      .. '<object id="1" width="4" height="4"/></objectgroup></map>'
    assert.are.same({ "checked: 1, skipped: 0, faults: 0\n", 0 }, { lint_text(text) })
  end)

  describe("stops with a message and status 2", function()
    local function assert_stops(message, output, status)
      assert.matches("^lint: [^\n]*\n$", output)
      assert.matches(message, output, 1, true)
      assert.are.equal(2, status)
    end

    for _, case in ipairs {
      { "a syntax error", "return {\n layers = = }", "is not in Tiled's XML, JSON or Lua (line 2 is not plain data)" },
      { "UTF-16", "\255\254r\0e\0", "it is not UTF-8 text" },
      { "bytecode", string.dump(function() end), "it is bytecode" },
      { "an endless loop", "while true do end", "line 1 is not plain data" },
      { "a long chain of joins", "local s = 'x' return " .. ("s .. "):rep(150) .. "s", "line 1 is not plain data" },
      { "tables without end", "return " .. ("{"):rep(5000), "it nests too deep" },
      { "a use of a global", "return os.time()", "line 1 is not plain data" },
      { "a use of a string's methods", "return ('x'):rep(3)", "line 1 is not plain data" },
      { "an empty file", " \n", "it is empty" },
      { "a file that returns no table", "return 5", "it holds no table" },
      { "a layer that is no table", "return { layers = { 5 } }", "entry 1 of its layers is not a table" },
      { "a group inside itself", "local g = { type = 'group' } g.layers = { g } return g", "is not plain data" },
      { "a tileset", "return { name = 'stone', tilewidth = 16, tiles = {} }", "map.lua is a tileset, not a map" },
      { "a table of another kind", "return { 1 }", "map.lua is not a map: it has no layers" },
      { "a name like a position", "return { layers = { { name = 'lint.lua:1: x' } } }", "layer 'lint.lua:1: x'" },
      { "an offset that is no number", "return { layers = { { type = 'group', offsetx = 'a' } } }", "its offsetx" },
    } do
      it("on " .. case[1], function()
        assert_stops(case[3], lint_text(case[2]))
      end)
    end

    it("on a map in which it checked nothing", function()
      for _, layers in ipairs { "", "{ type = 'tilelayer', name = 'T', width = 1, height = 1, data = { 1 } }" } do
        local output, status = lint_text(("return { tilewidth = 8, tileheight = 8, layers = { %s } }"):format(layers))
        assert_stops("nothing was checked", output:match("checked: 0, [^\n]*\n(.*)"), status)
      end
      assert.are.same({ "checked: 1, skipped: 0, faults: 0\n", 0 }, { lint(path, "--layer", "T") })
    end)

    it("on a map that needs a library that is missing", function()
      local hide = "package.preload.dkjson = error"
      local output, status = system.run { system.LUA, "-e", hide, "examples/lint.lua", CELLAR .. ".tmj" }
      assert_stops("dkjson is needed: luarocks install dkjson, or apt install lua-dkjson", output, status)
    end)

    it_with_libraries("on JSON, XML and packed layers that it cannot read", function()
      local function packed(compression, data)
        local layer = '{ "type": "tilelayer", "name": "T", "width": 1, "height": 1, "encoding": "base64", '
          .. ('"compression": "%s", "data": "%s" }'):format(compression, data)
        return ('{ "tilewidth": 8, "tileheight": 8, "layers": [%s] }'):format(layer)
      end
      assert_stops("(line 2 is not valid JSON)", lint_text('{\n "layers": [ nonsense ] }'))
      assert_stops("there is more text after its JSON", lint_text('{ "layers": [] } {}'))
      assert_stops("(line 2: mismatched tag)", lint_text("<map>\n</layer>"))
      assert_stops("layer 'T': its zlib data: it is damaged or cut short", lint_text(packed("zlib", "AQAAAA==")))
      assert_stops("layer 'T': its zstd data: the linter cannot expand it", lint_text(packed("zstd", "AQAAAA==")))
    end)

    it_with_libraries("on Tiled's other files, and says which each is", function()
      assert_stops("is a world, not a map", lint_text('{ "maps": [{ "fileName": "a.tmx" }], "type": "world" }'))
      assert_stops("stone.tsx is a tileset, not a map", lint("spec/tools/maps/parts/stone.tsx"))
      assert_stops("crate.tx is a template, not a map", lint("spec/tools/maps/parts/crate.tx"))
    end)

    it_with_libraries("on a small file that stands for a huge or endless one", function()
      for _, declaration in ipairs { '<!ENTITY a "0,0">', '<!ATTLIST object name CDATA "long">' } do
        assert_stops("it declares entities or attributes", lint_text("<!DOCTYPE map [" .. declaration .. "]><map/>"))
      end
      assert_stops("it nests too deep", lint_text("<map>" .. ("<group>"):rep(600) .. ("</group>"):rep(600) .. "</map>"))
    end)

    it_with_libraries("on a layer or a chunk that outgrows its cells, in any packing", function()
      local function packed(compression, window)
        local bytes = require("zlib").deflate(9, window)(("\0"):rep(2 ^ 20), "finish")
        -- Its end is cut off, so a reader that went on to there would call it damaged.
        return ('encoding="base64" compression="%s"'):format(compression), (require("mime").b64(bytes:sub(1, -20)))
      end
      for _, case in ipairs {
        { "8 bytes", packed("zlib", 15) }, { "8 bytes", packed("gzip", 31) },
        { "8 bytes", 'encoding="base64"', ("A"):rep(16) },
        { "2 cells", 'encoding="csv"', "1,1,1,1" }, { "2 cells", "", ("<tile/>"):rep(4) },
      } do
        local text = '<map tilewidth="8" tileheight="8" infinite="%d"><layer name="T" width="2" height="1">'
          .. "<data %s>%s</data></layer></map>"
        local chunk = ('<chunk x="0" y="0" width="1" height="2">%s</chunk>'):format(case[3])
        assert_stops("layer 'T': its data has more than the " .. case[1], lint_text(text:format(0, case[2], case[3])))
        assert_stops("layer 'T': its data has more than the " .. case[1], lint_text(text:format(1, case[2], chunk)))
      end
    end)

    it_with_libraries("on a file of another kind, as a tileset, a template or a map, and quotes none of it", function()
      local tileset = map_of({ box(0, 0, 1, 1, "gid = 1") }, 'tilesets = { { firstgid = 1, source = "other" } },')
      local template = map_of { '{ template = "other", x = 0, y = 0 }' }
      for _, text in ipairs {
        "key hunter2", "key = 'hunter2", "hunter2()", "local t = {} t.hunter2.x = 1", "goto hunter2", "1hunter2",
        "return 'hunter2'", "return { name = 'hunter2' }", '{ "key": hunter2 }', '{ "hunter2" }',
        '{ "object": { "name": "hunter2", "shape": "hunter2" } }', '{ "name": "hunter2", "tilewidth": "hunter2" }',
        '<hunter2 name="hunter2" tilewidth="1"><object name="hunter2"/></hunter2>', "<a>&hunter2;</a>",
      } do
        system.write(folder .. "/other", text)
        for _, result in ipairs { { lint_text(tileset) }, { lint_text(template) }, { lint(folder .. "/other") } } do
          assert_stops("/other is ", result[1], result[2])
          assert.is_nil(result[1]:find("hunter2"), result[1])
        end
      end
    end)

    it("on wrong arguments", function()
      assert_stops("lint: no map given", lint())
      assert_stops("missing.lua: No such file", lint(folder .. "/missing.lua"))
      assert_stops("lint: unexpected argument '--fast'", lint(FAULTY, "--fast"))
      assert_stops("lint: --tolerance takes a number", lint(FAULTY, "--tolerance", "-1"))
      assert_stops("no layer named 'wals'", lint(FAULTY, "--layer", "wals"))
    end)
  end)
end)

describe("the linter's reader of Lua", function()
  local parse = dofile("examples/lint/literal.lua")

  local function run(text)
    return assert((loadstring or load)(text))()
  end

  it("gives what Lua does", function()
    for _, text in ipairs {
      system.read(FAULTY), system.read(CELLAR .. ".lua"),
      'return{a={1,2},["b c"]=true,d={}}',
      "return { 0, -7, 4294967295, 0.1, -.5, 5., 1e+06, -2.5E-07, 1e308, 0x1F }",
      "return { true, false, nil, 4; a = inf, b = nan, c = 1, c = 2, [9] = 3, nil_ = 4, true1 = 5, };",
      [[return { "", 'a"b', "a'b", "\\", "\"\'\a\b\f\n\r\t\v", "\0\65\0651\255", "é門\\n", "-- { ]", "a\]] .. '\nb" }',
      "-- a\r\n--[[ b\n]] return --[==[ ]] ]==] { 1--c\n, a --[[ d ]] = --[ e\n true--f\n } -- g",
    } do
      assert.are.same({ run(text) }, { parse(text, 20) })
    end
  end)

  it("refuses all else, at its line", function()
    for _, entry in ipairs {
      "'a' .. 'b'", "1 .. 2", "1 + 2", "1+2", "1-2", "1/0", "-'1'", "#'a'", "not 1", "(1)", "...", "function() end",
      "os", "f()", "f{}", "a.b", "true1", "a = b", "a == 1", "a =", "1 2", ",", "1x", "1e", "1.2.3", "-", "[1]",
      "[nil] = 1", "[1 = 1", "'open", "'a\nb'", "'\\256'", "'\\q'", "--[[ open", "} {", "}, {", "} print {",
    } do
      assert.are.same({ nil, "line 2 is not plain data" }, { parse("return {\n" .. entry .. " }", 20) }, entry)
    end
  end)

  it("refuses a file that is cut short anywhere", function()
    local text = [[return { a = { -1.5e-3, "b\"c" }, ["d"] = true }]]
    for length = 0, #text - 1 do
      assert.are.same({ nil, "line 1 is not plain data" }, { parse(text:sub(1, length), 20) })
    end
  end)

  it("nests as deep as it is told", function()
    assert.are.same({ { { {} } } }, { parse("return {{{}}}", 3) })
    assert.are.same({ nil, "it nests too deep" }, { parse("return {{{}}}", 2) })
  end)
end)
