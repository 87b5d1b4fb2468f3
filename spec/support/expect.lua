-- Assertions that the specs of shapes and verbs share.
local assert = require("luassert")
local shapes = require("spec.support.shapes")

local expect = {}

--- The values after the first argument are those in the list, with numbers within 1e-12 of their size.
function expect.about(wanted, ...)
  local got = { ... }
  local message = ("expected %s, got %s"):format(shapes.source(wanted), shapes.source(got))
  assert.equal(#wanted, #got, message)
  for i, value in ipairs(wanted) do
    if type(value) == "number" and got[i] ~= value then
      assert.near(value, got[i], 1e-12 * shapes.magnitude(wanted), message)
    else
      assert.equal(value, got[i], message)
    end
  end
end

--- A list of shapes is exactly as described.
function expect.shapes(wanted, list)
  local got = {}
  for i, object in ipairs(list) do
    got[i] = shapes.describe(object)
  end
  assert.same(wanted, got)
end

--- Calling a function with the further arguments raises an error that holds the text.
function expect.failure(text, f, ...)
  local succeeded, message = pcall(f, ...)
  assert.is_false(succeeded, "no error: " .. text)
  assert.is_truthy(message:find(text, 1, true), ("expected %q in %q"):format(text, message))
end

--- The same for `bad argument #position to 'f' (cause`. Only some Luas can name a function under pcall.
function expect.bad_argument(position, cause, ...)
  expect.failure(("bad argument #%d to '"):format(position), ...)
  expect.failure("' (" .. cause, ...)
end

return expect
