local geom2d = require "geom2d"
local system = require "spec.tools.system"

local text = system.read("lua/geom2d/definitions.lua")

-- Metamethods that LuaLS has no annotation for.
local IMPLICIT = { __index = true, __newindex = true, __eq = true, __tostring = true }

-- The set of names that the definitions give a class and its ancestors. Operators appear as metamethods.
local function declared(class)
  local parents, body = text:match("\n%-%-%-@class " .. class:gsub("%.", "%%.") .. "%f[:\n]:?([^\n]*)(.-)\n\n")
  local names = {}
  for parent in assert(parents, class .. " is not declared"):gmatch("[^, ]+") do
    for name in pairs(declared(parent)) do
      names[name] = true
    end
  end
  for name in body:gmatch("@field (%S+)") do
    names[name] = true
  end
  for name in body:gmatch("@operator (%a+)") do
    names["__" .. name] = true
  end
  local variable = body:match("local (%w+)")
  for name in (variable and text or ""):gmatch("\nf?u?n?c?t?i?o?n? ?" .. tostring(variable) .. "[.:]([%w_]+)") do
    names[name] = true
  end
  return names
end

local function keys_of(members)
  local names = {}
  for name in pairs(members) do
    names[name] = true
  end
  return names
end

-- A shape's __index holds its members in an upvalue.
local function members_of(index)
  if type(index) == "table" then
    return index
  end
  for i = 1, math.huge do
    local _, value = assert(debug.getupvalue(index, i))
    if type(value) == "table" and value.kind then
      return value
    end
  end
end

-- The set of names that an object has.
local function provided(object)
  local metatable = debug.getmetatable(object)
  local names = keys_of(members_of(metatable.__index))
  for name, value in pairs(metatable) do
    names[name] = type(value) == "function" and not IMPLICIT[name] or nil
  end
  return names
end

describe("the LuaLS definitions", function()
  it("declare the module's functions, and no others", function()
    assert.are.same(keys_of(geom2d), declared("geom2d"))
  end)

  -- Plain Lua 5.1 hides the upvalues of C functions.
  local shows_upvalues = _VERSION ~= "Lua 5.1" or jit

  for _, object in ipairs {
    geom2d.point(0, 0),
    geom2d.segment(0, 0, 1, 1),
    geom2d.ray(0, 0, 1, 1),
    geom2d.line(0, 0, 1, 1),
    geom2d.circle(0, 0, 1),
    geom2d.capsule(0, 0, 1, 1, 1),
    geom2d.rect(0, 0, 1, 1),
    geom2d.polyline { 0, 0, 1, 1 },
    geom2d.polygon { 0, 0, 1, 0, 0, 1 },
    geom2d.world(),
    geom2d.navmesh(geom2d.rect(0, 0, 1, 1)),
    geom2d.navmesh(geom2d.rect(0, 0, 1, 1)):field(0, 0),
  } do
    local kind = geom2d.type(object)
    local class = "geom2d." .. kind:gsub("^.", string.upper)

    it("declare nothing that a " .. kind .. " lacks", function()
      for name in pairs(declared(class)) do
        assert.is_not_nil(object[name] or debug.getmetatable(object)[name], name)
      end
    end)

    if shows_upvalues then
      it("declare every field, method and operator of a " .. kind, function()
        assert.are.same(provided(object), declared(class))
      end)
    end
  end

  it("give a type to every parameter", function()
    local count = 0
    for comments, parameters in text:gmatch("(.-)\nfunction [%w_.:]+%((.-)%) end") do
      for name in parameters:gmatch("[^, ]+") do
        count = count + 1
        assert.is_truthy(comments:find("@param " .. name:gsub("%.", "%%.") .. "%?? "), parameters)
      end
    end
    assert.is_true(count > 100)
  end)

  it("declare nothing that the docs leave out", function()
    local docs = ""
    for _, page in ipairs(system.find("docs", "*.md")) do
      docs = docs .. system.read(page)
    end
    for name in text:gmatch("\nfunction %w+[.:]([%w_]+)") do
      assert.is_truthy(docs:find("[`.:]" .. name .. "%("), name)
    end
  end)
end)
