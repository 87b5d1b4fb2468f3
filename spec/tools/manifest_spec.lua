-- The module, and the lists that decide what CI tries, against the manifest of calls.
-- arguments_spec.lua, agreement_spec.lua and .ci/steps/c.sh check their own lists.
local geom2d = require "geom2d"
local awkward = require "spec.support.awkward"
local manifest = require "spec.support.manifest"
local system = require "spec.tools.system"

local objects = { geom2d = geom2d }
for _, object in ipairs(awkward.objects()) do
  objects[geom2d.type(object)] = object
end

describe("the manifest", function()
  it("has every function that the specs find on the module and its types, and no other", function()
    local listed, found = {}, {}
    for _, call in ipairs(manifest) do
      for owner in pairs(call.owners) do
        listed[owner .. (owner == "geom2d" and "." or ":") .. call.key] = true
      end
    end
    for _, entry in ipairs(awkward.entry_points()) do
      found[entry.name] = not entry.name:find(".__", 1, true) or nil
    end
    assert.are.same(listed, found)
  end)

  it("has a call for every FAST row, but for that which assigns to a field", function()
    local names = { __newindex = true }
    for _, call in ipairs(manifest) do
      names[call.name] = call.is_fast or nil
    end
    assert.are.same(names, manifest.fast_names)
  end)
end)

describe("the fuzzer", function()
  it("calls each function of geom2d.h that takes a context and no Lua state", function()
    local source, left_out = system.read("spec/hosts/fuzz.c"), {}
    for part in source:gmatch('#include "(fuzz/.-)"') do
      source = source .. system.read("spec/hosts/" .. part)
    end
    for name in system.read("src/geom2d.h"):gmatch("(geom2d_[%w_]+)%(geom2d_Context") do
      left_out[#left_out + 1] = not (name:find("^geom2d_lua_") or source:find(name .. "%(")) and name or nil
    end
    assert.are.same({}, left_out)
  end)
end)

-- The sorted names of the manifest's calls that a job does not make.
local function calls_left_out_by(job)
  local made, names = {}, {}
  debug.sethook(function() made[debug.getinfo(2, "f").func] = true end, "c")
  local ok, message = pcall(job)
  debug.sethook()
  assert(ok, message)
  for _, call in ipairs(manifest) do
    names[#names + 1] = not made[objects[next(call.owners)][call.key]] and call.name or nil
  end
  table.sort(names)
  return names
end

-- LuaJIT's compiled code calls no hook.
if not rawget(_G, "jit") then
  describe("every call of the manifest", function()
    it("is in the fingerprint", function()
      assert.are.same({}, calls_left_out_by(function()
        dofile("spec/hosts/fingerprint.lua")
      end))
    end)

    it("is among the features whose allocations and stack are measured", function()
      assert.are.same({}, calls_left_out_by(function()
        for _, case in ipairs(require "spec.hosts.features") do
          local state = case.name ~= "opening the module" and case.make()
          for step = 1, state and case.steps or 0 do
            case.act(step, (rawget(table, "unpack") or rawget(_G, "unpack"))(state))
          end
        end
      end))
    end)
  end)
end
