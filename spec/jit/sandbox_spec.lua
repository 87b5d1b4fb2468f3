local fast_path = require "spec.support.fast_path"
local system = require "spec.tools.system"

-- `load_geom2d` loads the module, checks it in a hot loop, and returns whether it has the fast path.
local PRELUDE = [[
  local require, assert, getinfo, pcall = require, assert, debug.getinfo, pcall
  local geom2d
  local function load_geom2d()
    geom2d = require "geom2d"
    local world, ball = geom2d.world(), geom2d.circle(0, 0, 1)
    world:add(ball, ball)
    for i = 1, 300 do
      world:translate(ball, 1, 0)
      assert(world:any(i, 0) == ball and ball.r == 1 and ball:intersects(ball))
      assert(not pcall(geom2d.intersects, ball, world))
    end
    return getinfo(geom2d.intersects).what == "Lua"
  end
]]

-- Runs a script in a new process, as each needs a state that has not loaded geom2d.
local function it_holds(name, script)
  it(name, function()
    assert.same({ "", 0 }, { system.run { system.LUA, "-e", PRELUDE .. script } })
  end)
end

fast_path.only(describe)("loading under LuaJIT", function()
  it_holds("changes no global, no loaded module and no library, and leaves the collector as it was", [[
    local function snapshot()
      local seen = {}
      for _, t in ipairs { _G, package.loaded, table, debug, coroutine, getmetatable("") } do
        for key, value in pairs(t) do seen[#seen + 1] = key ~= "geom2d" and key .. tostring(value) or nil end
      end
      table.sort(seen)
      return table.concat(seen, " ")
    end
    local before = snapshot()
    assert(load_geom2d() and snapshot() == before and collectgarbage("isrunning"))
  ]])

  it_holds("leaves a stopped collector stopped", [[
    collectgarbage("stop")
    assert(load_geom2d() and not collectgarbage("isrunning"))
  ]])

  it_holds("lets the program load the FFI afterwards, even twice", [[
    assert(load_geom2d())
    local pair = require("ffi").new("struct { double x, y; }", 1, 2)
    package.loaded.ffi = nil
    assert(require("ffi").sizeof(pair) == 16 and load_geom2d())
  ]])

  it_holds("shares an FFI that the program has loaded", [[
    local ffi = require "ffi"
    local pair = ffi.new("struct { double x, y; }", 1, 2)
    package.preload.ffi = nil
    assert(load_geom2d() and pair.y == 2 and package.loaded.ffi == ffi and not package.preload.ffi)
  ]])

  it_holds("uses the C API if the compiler is off", [[
    jit.off()
    assert(not load_geom2d() and not package.loaded.ffi)
  ]])

  it_holds("uses the C API if the host has taken the FFI away", [[
    package.preload.ffi = nil
    assert(not load_geom2d() and not package.loaded.ffi and not package.preload.ffi)
  ]])

  it_holds("does not open again, or hand out, an FFI that the host has hidden", [[
    hidden = require "ffi"
    local pair = hidden.new("struct { double x, y; }", 1, 2)
    package.loaded.ffi, package.preload.ffi = nil, print
    assert(not load_geom2d() and hidden.sizeof(pair) == 16 and not package.loaded.ffi and package.preload.ffi == print)
  ]])

  for _, before in ipairs { "", "require 'ffi'" } do
    it_holds("goes on when the host takes the FFI away afterwards " .. before, before .. [[
      assert(load_geom2d())
      package.loaded.ffi, package.preload.ffi = nil, nil
      collectgarbage()
      local filler = {}
      for i = 1, 1e5 do filler[i] = { i } end
      assert(load_geom2d())
    ]])
  end

  it_holds("uses the C API if the FFI is a stand-in", [[
    package.loaded.ffi = { cast = function() error("called") end }
    assert(not load_geom2d())
  ]])

  it_holds("needs no global, no library and no method of strings", [[
    local function refuse() error("a replaced function was called") end
    local getmetatable, setmetatable, next, G = getmetatable, setmetatable, next, _G
    package.preload["table.new"], package.preload["table.clear"] = refuse, refuse
    for _, library in next, { string, table, debug, G } do
      for name, value in next, library do library[name] = name == "package" and value or refuse end
    end
    setmetatable(G, { __index = refuse, __newindex = refuse })
    assert(load_geom2d())
  ]])

  it_holds("shows a finaliser nothing but the program's own globals", [[
    local G, loaded, runs, strange = _G, package.loaded, 0, false
    local function doom()
      getmetatable(newproxy(true)).__gc = function()
        runs = runs + 1
        strange = strange or getfenv(0) ~= G or debug.getregistry()._LOADED ~= loaded
        for level = 2, 8 do
          local found, globals = pcall(getfenv, level)
          strange = strange or found and globals ~= G and next(globals) ~= nil
        end
        if runs < 1e5 then doom() end
      end
    end
    collectgarbage("setpause", 0)
    collectgarbage("setstepmul", 1e4)
    doom()
    assert(load_geom2d() and runs > 10 and not strange)
    runs = 1e5
  ]])
end)

fast_path.only(describe)("a script under LuaJIT", function()
  it_holds("finds nothing in a function's environment, and changes nothing through it", [[
    load_geom2d()
    assert(next(getfenv(geom2d.intersects)) == nil)
    setfenv(geom2d.intersects, setmetatable({}, { __index = error }))
    setfenv(geom2d.world().translate, {})
    assert(load_geom2d())
  ]])

  it_holds("cannot pass a proxy, a file or a table for one of its objects by any metatable", [[
    load_geom2d()
    local ball, world = geom2d.circle(0, 0, 1), geom2d.world()
    local mesh = geom2d.navmesh(ball)
    local field = mesh:field(0, 0)
    local function always() return true end
    for _, object in ipairs { ball, world, mesh, field } do
      local own, proxy = getmetatable(object), newproxy(true)
      setmetatable(own, { __eq = always, __index = always })
      for _, stranger in ipairs { proxy, io.stdout } do
        local metatable = debug.getmetatable(stranger)
        for key, value in pairs(own) do metatable[key] = value end
        setmetatable(metatable, getmetatable(own)).__metatable = own
      end
      for _, stranger in ipairs { proxy, io.stdout, setmetatable({}, own), 1LL } do
        for _ = 1, 200 do
          assert(not pcall(geom2d.intersects, stranger, ball) and not pcall(ball.translate, stranger, 1, 1))
          assert(not pcall(world.raycast, stranger, 0, 0, 1, 1) and not pcall(world.any, world, stranger))
          assert(not pcall(mesh.path, stranger, 0, 0, 0, 0) and not pcall(field.next, stranger, 0, 0))
          assert(not pcall(mesh.nearest, field, 0, 0) and not pcall(field.next, mesh, 0, 0))
          assert(not pcall(getmetatable(ball).__index, stranger, "x"))
          assert(not pcall(getmetatable(ball).__newindex, stranger, "x", 1))
        end
      end
    end
  ]])

  it_holds("can use it from a coroutine other than the dead one that loaded it", [[
    assert(coroutine.wrap(load_geom2d)())
    collectgarbage()
    local world, ball = geom2d.world(), geom2d.circle(0, 0, 1)
    for i = 1, 1000 do world:add(i, ball) end
    for _ = 1, 100 do
      assert(coroutine.wrap(function() return select(2, world:query(ball)) end)() == 1000)
    end
  ]])
end)
