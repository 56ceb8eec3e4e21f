-- Drives Neovim, set up with the manual's lines, with the Lua server on the same buffer.
-- `.ci/editor` runs it in a copy of `game/`.

local repository = assert(arg[1])

---@param expected any
---@param actual any
local function same(expected, actual)
    assert(vim.deep_equal(expected, actual), ("expected %s, got %s"):format(vim.inspect(expected), vim.inspect(actual)))
end

---@param what string
---@param holds fun(): boolean
local function await(what, holds)
    assert(vim.wait(60000, holds, 10), "timed out: " .. what)
    print("ok: " .. what .. "\n")
end

---@param file string
---@return string
local function saved(file)
    return table.concat(vim.fn.readfile(file), "\n")
end

---@return string
local function text()
    return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n")
end

---@param part string
---@return fun(): boolean
local function has(part)
    return function()
        return text():find(part, 1, true) ~= nil
    end
end

---Puts the cursor on the first match of a pattern of Vim's.
---@param pattern string
local function go(pattern)
    vim.fn.cursor(1, 1)
    assert(vim.fn.search(pattern) > 0, pattern)
end

---@param keys string
local function press(keys)
    vim.api.nvim_feedkeys(vim.keycode(keys), "mx", false)
end

---@return vim.Diagnostic[]
local function problems()
    return vim.tbl_filter(function(it)
        return it.source == "fsm"
    end, vim.diagnostic.get(0))
end

---@param method string
---@return any
local function ask(method)
    local client = vim.lsp.get_clients({ name = "fsm" })[1]
    local cursor = vim.lsp.util.make_position_params(0, client.offset_encoding)
    -- Given 0 for the buffer, Neovim would send the request ahead of the latest edits.
    local buffer = vim.api.nvim_get_current_buf()
    return assert(client:request_sync("textDocument/" .. method, cursor, 60000, buffer)).result
end

---Has the user pick the entry with this title from the next menu.
---@param title string
local function will_choose(title)
    vim.ui.select = function(items, options, choose)
        choose(assert(vim.iter(items):find(function(item)
            return vim.startswith(options.format_item(item), title)
        end), title))
    end
end

assert(load(saved(repository .. "/docs/editors.md"):match("## Neovim.-```text(.-)```")))()
vim.lsp.config("lua", {
    cmd = { "lua-language-server", "--logpath=.lua/log", "--metapath=.lua/meta" },
    filetypes = { "lua" },
    root_markers = { ".git" },
})
vim.lsp.enable("lua")

local bird = saved("bird.fsm")
vim.cmd.edit("guard.fsm")
local guard = text()
same("dos", vim.bo.fileformat)
await("pair of servers", function()
    return #vim.lsp.get_clients({ bufnr = 0 }) == 2
end)

go([[to = "\zsFlee]])
press("ciwFlea<Esc>")
await("diagnostic for unsaved text", function()
    return #problems() > 0
end)
local slip = problems()[1]
same({ '"Flea"' }, vim.api.nvim_buf_get_text(0, slip.lnum, slip.col, slip.end_lnum, slip.end_col, {}))
will_choose("Change to `Flee`")
press("gra")
await("quick fix", function()
    return text() == guard and #problems() == 0
end)

press([[ggOwhile true do end<Esc>]])
go([[to = "\zsFlee]])
same({ "Patrol", "Flee", "Dead" }, vim.tbl_map(function(item)
    return item.label
end, ask("completion")))
press("ggdd")
await("completion during an endless loop", function()
    return text() == guard and #problems() == 0
end)

go([[conditions = "\zshealth]])
assert(ask("hover").contents.value:find("default `100`", 1, true))
await("colour in an expression", function()
    return vim.iter(vim.lsp.semantic_tokens.get_at_pos() or {}):any(function(token)
        return token.type == "variable"
    end)
end)
vim.lsp.buf.definition()
await("jump to the definition", function()
    return vim.api.nvim_get_current_line():find('name = "health"') ~= nil
end)
same(3, #ask("documentSymbol"))

go([[\zsFlee = {]])
vim.ui.input = function(_, confirm)
    confirm("Run")
end
will_choose("Add formerly")
press("grN")
await("rename with formerly", has('Run = { formerly = "Flee" }'))
vim.cmd("silent wall")
same(guard:gsub("Flee", "Run"):gsub("Run = {}", 'Run = { formerly = "Flee" }'), saved("guard.fsm"))
assert(saved("guard.test.lua"):find('expect("Run")', 1, true))
same(bird, saved("bird.fsm"))

go([[\zsDead\>]])
local refusal = ""
vim.ui.input = function(_, confirm)
    confirm("Gone")
end
vim.notify = function(message)
    refusal = message
end
press("grN")
await("refusal", function()
    return refusal:find("bird.fsm uses it too", 1, true) ~= nil
end)

vim.cmd.edit("harm.lua")
go("Dead")
press("ciwDaed<Esc>")
await("diagnostic in a shared file", function()
    return #problems() > 0
end)
vim.cmd("hide edit guard.fsm")
await("diagnostic where it is used", function()
    return #problems() > 0 and vim.startswith(problems()[1].message, "harm.lua:1: unknown state `Daed`")
end)

for _, client in ipairs(vim.lsp.get_clients()) do
    client:stop()
end
await("exit", function()
    return #vim.lsp.get_clients({ name = "fsm" }) == 0
end)
