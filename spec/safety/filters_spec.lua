local meddling = require "spec.support.meddling"
local text = require "spec.hosts.text"

-- Makes a call with a filter that calls `action` when it is asked for the `turn`th time, and returns the results.
local function interrupt(call, scene, turn, action)
  local asked = 0
  return text(call(meddling.reset(scene), function()
    asked = asked + 1
    if asked == turn then
      action(scene)
    end
    return true
  end)), asked
end

for name, call in pairs(meddling.filtered_calls) do
  describe("the filter of world:" .. name, function()
    local scene = {}
    local wanted, asked = interrupt(call, scene)

    it("may change the shapes and lists that the call was given", function()
      for _, change in ipairs(meddling.shape_changes) do
        for turn = 1, math.min(asked, 3) do
          assert.is_nil(interrupt(call, scene, turn, change):find("nan"))
          meddling.check_world(scene)
        end
      end
    end)

    it("cannot change the world, and sees it as it was before the call", function()
      local before = meddling.state(meddling.reset(scene).world)
      assert.equal(wanted, (interrupt(call, scene, asked, function()
        for _, change in ipairs(meddling.world_changes) do
          assert.matches("inside its own filter", select(2, pcall(change, scene)))
        end
        assert.equal(before, meddling.state(scene.world:clone()))
      end)))
    end)

    it("leaves the world as it was, and unlocked, if it raises or yields", function()
      local before = meddling.state(meddling.reset(scene).world)
      for _, turn in ipairs { 1, asked } do
        for _, action in ipairs { error, coroutine.yield } do
          assert.is_false((coroutine.resume(coroutine.create(function() interrupt(call, scene, turn, action) end))))
          assert.equal(before, meddling.state(scene.world))
          meddling.check_world(scene)
        end
      end
    end)
  end)
end

describe("the filter of mesh:update", function()
  it("may update that mesh and refill its fields", function()
    local scene = {}
    for _, name in ipairs { "update", "update of it all" } do
      for _, change in ipairs(meddling.mesh_changes) do
        meddling.add_mesh(meddling.reset(scene))
        assert.is_true(select(2, interrupt(meddling.mesh_calls[name], scene, 2, change)) >= 2)
        meddling.check_mesh(scene)
      end
    end
  end)
end)
