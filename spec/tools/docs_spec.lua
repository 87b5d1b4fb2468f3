local docs = require "spec.tools.docs"
local manifest = require "spec.support.manifest"
local system = require "spec.tools.system"

local pages = system.find("docs", "*.md")
pages[#pages + 1] = "README.md"
pages[#pages + 1] = "CHANGELOG.md"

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
    for _, example in ipairs(docs.examples(page)) do
      if not example.needs_love then
        it("prints what its comments say in the example at " .. example.name, function()
          assert.are.same(example.expected, (docs.run(example)))
        end)
      end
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

describe("the index", function()
  -- What the index calls the owner of a call that is not on the module.
  local function receiver_of(owners)
    if owners.segment or owners.polyline then return "shape:" end
    return owners.circle and "solid:" or owners.navmesh and "mesh:" or next(owners) .. ":"
  end

  local rows = {}
  for name, link, line in system.read("docs/index.md"):gmatch("\n| %[`([%w_.:]+)[^\n]-`%]%((.-)%) |([^\n]*)|") do
    rows[#rows + 1] = { name = name, link = link, line = line }
  end

  it("has each call of the manifest and of the Lua modules once, and no other", function()
    local calls, listed = {}, {}
    for _, call in ipairs(manifest) do
      local is_method = next(call.owners, next(call.owners)) or not call.owners.geom2d
      calls[#calls + 1] = (is_method and receiver_of(call.owners) or "geom2d.") .. call.key
    end
    for _, module in ipairs { "svg", "tiled" } do
      for key in pairs(require("geom2d." .. module)) do
        calls[#calls + 1] = module .. "." .. key
      end
    end
    for i, row in ipairs(rows) do
      listed[i] = row.name
    end
    table.sort(calls)
    table.sort(listed)
    assert.are.same(calls, listed)
  end)

  it("says what each is for, and links to a page that names it", function()
    for _, row in ipairs(rows) do
      local page = system.read("docs/" .. row.link:match("^[^#]*"))
      assert.is_truthy(row.line:find("%a"), row.name)
      assert.is_truthy(page:find("[`.:]" .. row.name:match("[%w_]+$") .. "[`(]"), row.name)
    end
  end)
end)

describe("the glossaries", function()
  it("define no term twice", function()
    local defined = {}
    for _, text in ipairs { system.read("docs/glossary.md"), system.read("docs/design.md"):match("## Glossary.*") } do
      for terms in text:gmatch("\n| ([^|]+) |") do
        for term in (terms:find(", in ") and terms:gsub(",", "") or terms):gmatch("[^, ][^,]*") do
          assert.is_true(term == "Term" or not defined[term], term)
          defined[term] = true
        end
      end
    end
    assert.is_true(defined.normal and defined.predicate)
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

  it("are each shown on a page", function()
    local all = {}
    for i, page in ipairs(pages) do
      all[i] = system.read(page)
    end
    for _, path in ipairs(system.find("docs/figures", "*.[sp][vn]g")) do
      assert.is_truthy(table.concat(all):find(path:match("figures/.*") .. ")", 1, true), path)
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
