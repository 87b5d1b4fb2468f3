-- Finds and runs the Lua examples of the docs. A `-->` comment in one shows a line that it prints.
local geom2d = require "geom2d"
local system = require "spec.tools.system"

local docs = {}

local number_type = rawget(math, "type") -- nil before Lua 5.3, which cannot tell 2 from 2.0

-- A value as Lua 5.4 prints it. Lua 5.5 would give a float more digits.
local function shown(value)
  if type(value) ~= "number" or number_type and number_type(value) == "integer" then
    return tostring(value)
  end
  return (("%.14g"):format(value):gsub("^%-?%d+$", "%0.0"))
end

-- The docs show a tab as a space. A Lua without integers is excused the ".0", and nothing else.
local function normalized(line)
  local spaced = line:gsub("%s+", " "):gsub(" $", "")
  return number_type and spaced or (spaced:gsub("(%d)%.0%f[%D]", "%1"))
end

-- The pages whose examples may call LÖVE. spec/tools/in_love runs those examples.
docs.LOVE_PAGES = { ["docs/guide.md"] = true, ["docs/recipes.md"] = true }

-- A page's examples, each as {name, heading, code, expected, needs_love}.
function docs.examples(page)
  local text, examples = system.read(page), {}
  for position, code in text:gmatch("()```lua\n(.-)```") do
    local before, expected = text:sub(1, position), {}
    for line in code:gmatch("%-%-> ([^\n]*)") do
      expected[#expected + 1] = normalized(line)
    end
    examples[#examples + 1] = {
      name = ("%s:%d"):format(page, select(2, before:gsub("\n", "")) + 1),
      heading = before:match(".*\n## ([^\n]+)"),
      code = code,
      expected = expected,
      needs_love = docs.LOVE_PAGES[page] and code:gsub("%-%-[^\n]*", ""):find("love%.") ~= nil,
    }
  end
  return examples
end

-- Runs an example as the docs tell readers to. Returns the lines that it prints, and then the values of its `locals`,
-- which are names with commas between.
function docs.run(example, locals)
  local lines = {}
  local function print(...)
    local words = {}
    for i = 1, select("#", ...) do
      words[i] = shown((select(i, ...)))
    end
    lines[#lines + 1] = normalized(table.concat(words, " "))
  end
  local code = "local geom2d, print = ...; " .. example.code .. (locals and "return " .. locals or "")
  return lines, assert((loadstring or load)(code, "=" .. example.name))(geom2d, print)
end

return docs
