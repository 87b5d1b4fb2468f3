local geom2d = require "geom2d"
local system = require "spec.tools.system"

local pages = system.find("docs", "*.md")
pages[#pages + 1] = "README.md"
pages[#pages + 1] = "CHANGELOG.md"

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

-- Runs an example as the docs tell readers to, and returns the lines that it prints.
local function output_of(code, name)
  local lines = {}
  local function print(...)
    local words = {}
    for i = 1, select("#", ...) do
      words[i] = shown((select(i, ...)))
    end
    lines[#lines + 1] = normalized(table.concat(words, " "))
  end
  assert((loadstring or load)("local geom2d, print = ...; " .. code, "=" .. name))(geom2d, print)
  return lines
end

local function anchors_of(text)
  local anchors = {}
  for heading in ("\n" .. text:gsub("```.-```", "")):gmatch("\n#+ ([^\n]+)") do
    anchors[heading:lower():gsub("Ö", "ö"):gsub("[^%w _\128-\255-]", ""):gsub(" ", "-")] = true
  end
  return anchors
end

for _, page in ipairs(pages) do
  local text = system.read(page)

  describe(page, function()
    for position, code in text:gmatch("()```lua\n(.-)```") do
      local name = ("%s:%d"):format(page, select(2, text:sub(1, position):gsub("\n", "")) + 1)
      it("prints what its comments say in the example at " .. name, function()
        local expected = {}
        for line in code:gmatch("%-%-> ([^\n]*)") do
          expected[#expected + 1] = normalized(line)
        end
        assert.are.same(expected, output_of(code, name))
      end)
    end

    it("links only to files and headings that exist", function()
      local broken = {}
      for link in text:gsub("```.-```", ""):gmatch("%]%(([^):]+)%)") do
        local path, anchor = link:match("^([^#]*)#?(.*)$")
        path = path == "" and page or page:gsub("[^/]*$", "") .. path
        local file = io.open(path)
        if not (file and file:close()) or anchor ~= "" and not anchors_of(system.read(path))[anchor] then
          broken[#broken + 1] = link
        end
      end
      assert.are.same({}, broken)
    end)
  end)
end

describe("the README", function()
  it("links to every page of the docs, or to the design, which links to its parts", function()
    local readme = system.read("README.md")
    for _, page in ipairs(system.find("docs", "*.md")) do
      local part_of_design = page:match("^docs/(design/.*)")
      local index = part_of_design and system.read("docs/design.md") or readme
      assert.is_truthy(index:find("(" .. (part_of_design or page) .. ")", 1, true), page)
    end
  end)
end)

describe("the figures", function()
  it("are what docs/figures/draw.lua draws", function()
    local folder = system.new_folder()
    finally(function()
      system.remove_folder(folder)
    end)
    assert.are.same({ "", 0 }, { system.run { system.LUA, "docs/figures/draw.lua", folder } })
    local drawn, committed = system.find(folder, "*.svg"), system.find("docs/figures", "*.svg")
    assert.are.equal(#committed, #drawn)
    for i, path in ipairs(committed) do
      assert.are.equal(system.read(path), system.read(drawn[i]), path)
    end
  end)

  it("show all seven kinds of relate", function()
    local labels = {}
    for label in system.read("docs/figures/relate.svg"):gmatch(">(%a+)</text>") do
      labels[#labels + 1] = label
    end
    assert.are.same({ "cross", "touch", "apart", "parallel", "overlap", "abut", "collinear" }, labels)
  end)
end)
