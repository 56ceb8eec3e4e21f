-- The globals that a file sees: nothing that reaches outside, and nothing that varies between runs.

---What `host.rs` provides.
---@class Host
---@field bad_key fun(site: integer, key: any) Stops the file.
---@field bad_target fun(site: integer, type: string) Stops the file.
---@field duplicate fun(first: integer, second: integer, key: any)
---@field dropped fun(site: integer, first: any) Notes that a field's call gave more than one value.
---@field trace fun(site: integer): integer Numbers the calls that have led to a constructor.
---@field undefined fun(name: string)
---@field raised fun(error: any, caught: boolean) Notes an error, unless `pcall` may keep it.
---@field overflowed fun() Stops the file, at the line that was last seen running.
---@field proceed fun() Stops the file if something that `pcall` must not hide has happened.
---@field mark fun() Notes the line that is running.
---@field sample fun()? Like `mark`, but safe at any moment. Gone once the file has ended.
---@field print fun(line: string)

---@type Host, Tables
local host, tables = ...

local keys_of, record_of = tables.keys_of, tables.record_of
local concat, move, insert, pack = table.concat, table.move, table.insert, table.pack
local lua = { find = string.find, format = string.format, gsub = string.gsub, rep = string.rep }

local globals = {
    _VERSION = _VERSION,
    assert = assert,
    error = error,
    ipairs = ipairs,
    math = math,
    rawequal = rawequal,
    rawget = rawget,
    rawlen = rawlen,
    select = select,
    string = string,
    table = table,
    tonumber = tonumber,
    type = type,
    utf8 = utf8,
}
globals._G = globals

---@param name string
---@param value any
local function expect_table(name, value)
    if type(value) ~= "table" then
        error("`" .. name .. "` needs a table, but was given a " .. type(value) .. " value", 0)
    end
end

---@param t table
---@return fun(): any, any
function globals.pairs(t)
    expect_table("pairs", t)
    local keys, position = keys_of(t), 0
    return function()
        while position < #keys do
            position = position + 1
            local value = rawget(t, keys[position])
            if value ~= nil then
                return keys[position], value
            end
        end
    end, t, nil
end

---@param t table
---@param key any
---@return any, any
function globals.next(t, key)
    expect_table("next", t)
    local record = record_of(t)
    if key == nil or not (record.positions and record.positions[key]) then
        record.keys, record.positions = keys_of(t), {}
        for position, each in ipairs(record.keys) do
            record.positions[each] = position
        end
    end
    local keys = record.keys
    local last = key == nil and 0 or record.positions[key] or error("invalid key to 'next'", 0)
    for position = last + 1, #keys do
        local value = rawget(t, keys[position])
        if value ~= nil then
            return keys[position], value
        end
    end
    return nil
end

---@param t table
---@param key any
---@param value any
---@return table
function globals.rawset(t, key, value)
    expect_table("rawset", t)
    tables.assign(false, t, key, value)
    return t
end

---A merge sort, because Lua's own picks pivots by the clock and so breaks ties at random.
---@param list any[]
---@param before? fun(a: any, b: any): boolean
function table.sort(list, before)
    expect_table("table.sort", list)
    local length, width = #list, 1
    while width < length do
        for start = 1, length - width, 2 * width do
            local left = move(list, start, start + width - 1, 1, {})
            local taken, right, stop = 0, start + width, start + 2 * width
            while taken < width do
                local a, b, into = left[taken + 1], list[right], right - width + taken
                if right < stop and right <= length and (before and before(b, a) or not before and b < a) then
                    list[into], right = b, right + 1
                else
                    list[into], taken = a, taken + 1
                end
            end
        end
        width = 2 * width
    end
end

---@param value any
---@return boolean
local function has_address(value)
    return type(value) == "table" or type(value) == "function"
end

---@param value any
---@return string
function globals.tostring(value)
    if has_address(value) then
        error("a " .. type(value) .. " cannot be turned into text", 0)
    end
    return tostring(value)
end

---@param format string
---@param ... any
---@return string
function string.format(format, ...)
    local values = pack(...)
    for position = 1, values.n do
        if has_address(values[position]) then
            globals.tostring(values[position])
        end
    end
    if type(format) == "string" and lua.find(lua.gsub(format, "%%%%", ""), "%%[-%d]*p") then
        error("`%p` gives an address, which changes from run to run", 0)
    end
    return lua.format(format, ...)
end

-- No instructions are counted inside a search, so the watchdog is told where one starts.
for _, name in ipairs { "find", "gmatch", "gsub", "match" } do
    local search = string[name]
    ---@param text any
    ---@param ... any
    ---@return any ...
    string[name] = function(text, ...)
        -- Marking is slow, and no pattern takes long over a few characters.
        if type(text) == "string" and #text > 16 then
            host.mark()
        end
        return search(text, ...)
    end
end

---@param text string
---@param count integer
---@param separator string?
---@return string
function string.rep(text, count, separator)
    if type(count) == "number" and count > 1000 then
        host.mark()
    end
    return lua.rep(text, count, separator)
end

-- Memory can run out in very few instructions, and then Lua gives no line. But the collector
-- finishes a cycle whenever memory has doubled, and so finds the line that is to blame.
local Sampler = {}
function Sampler.__gc()
    if host.sample then
        host.sample()
        setmetatable({}, Sampler)
    end
end
setmetatable({}, Sampler)

string.dump = nil
math.random = function()
    error("a file cannot draw random numbers", 0)
end
math.randomseed = math.random

---@param ... any
function globals.print(...)
    local values, words = pack(...), {}
    for position = 1, values.n do
        local value = values[position]
        insert(words, has_address(value) and type(value) or tostring(value))
    end
    host.print(concat(words, " "))
end

---@param caught boolean
---@return fun(f: function, ...: any): boolean, ...
local function protected(caught)
    local function on_error(problem)
        host.raised(problem, caught)
        return problem
    end
    local function finish(ok, ...)
        if not ok then
            if ... == "error in error handling" then
                -- The stack was too full to run the handler.
                host.overflowed()
            elseif not caught or ... == "not enough memory" then
                -- Lua calls no handler when memory runs out.
                host.raised(..., false)
            end
            host.proceed()
        end
        return ok, ...
    end
    return function(f, ...)
        return finish(xpcall(f, on_error, ...))
    end
end

globals.pcall = protected(true)

-- Reading a variable that does not exist is an error, but the file runs on to show its others.
local undefined, declared = {}, {}
record_of(undefined).__index = function(_, key)
    return type(key) == "string" and undefined or nil
end
record_of(globals).__index = function(_, name)
    if type(name) == "string" and not declared[name] then
        host.undefined(name)
        return undefined
    end
end
record_of(globals).__newindex = function(_, name, value)
    rawset(globals, name, value)
    tables.note(false, globals, name, value)
    declared[name] = true
end

return globals, undefined, protected(false)
