-- Tables that remember how they were written. The `scan` module turns a file's constructors and
-- assignments into calls of `table` and `target`.

---@type Host
local host = ...

local getmetatable, setmetatable, next, rawget, select, type =
    getmetatable, setmetatable, next, rawget, select, type
local move, sort, unpack, tointeger = table.move, table.sort, table.unpack, math.tointeger

---A table's history: a site, a key and a value for each key, in written order. It is kept as the
---table's metatable, which files cannot reach and which is collected with the table.
---@class Record
---@field table table
---@field site integer? The constructor.
---@field trace integer? The calls that led to it, if it may be an entry that a helper made.
---@field size integer Three for each key. `#` would stumble over `nil` values.
---@field holes integer? The last position in the constructor that was `nil`.
---@field slots table<any, integer>? Where each key's three start. Built on first need.
---@field [integer] any
local Record = {}
Record.__index = Record

---@param site integer?
---@param t table?
---@return Record
local function begin(site, t)
    return setmetatable({ table = t or {}, site = site, size = 0 }, Record)
end

---Like `begin`, for a constructor in a function that has a key of a transition or a reaction.
---@param site integer
---@return Record
local function entry(site)
    return setmetatable({ table = {}, site = site, size = 0, trace = host.trace(site) }, Record)
end

---@param t table
---@return Record
local function record_of(t)
    return getmetatable(t) or getmetatable(setmetatable(t, begin(nil, t)))
end

---@return table<any, integer>
function Record:index()
    if not self.slots then
        self.slots = {}
        for slot = 1, self.size, 3 do
            self.slots[self[slot + 1]] = slot
        end
    end
    return self.slots
end

---@param site integer
---@param key any
---@param value any
---@param surplus any The second value of a call, which Lua would drop.
---@return Record
function Record:field(site, key, value, surplus)
    local t, size = self.table, self.size
    if surplus then
        host.dropped(site, surplus)
    end
    if key == nil or key ~= key then
        host.bad_key(site, key)
    elseif t[key] ~= nil then
        local first = 1
        while self[first + 1] ~= key do
            first = first + 3
        end
        host.duplicate(self[first], site, key)
    end
    if value == nil and type(key) == "number" and key * 3 <= size + 3 then
        self.holes = tointeger(key)
    end
    t[key] = value
    self[size + 1] = site
    self[size + 2] = key
    self[size + 3] = value
    self.size = size + 3
    return self
end

---The end of a list, which may be any number of values.
---@param site integer
---@param first integer
---@param ... any
---@return Record
function Record:spread(site, first, ...)
    local values = { ... }
    for offset = 1, select("#", ...) do
        self:field(site, first + offset - 1, values[offset])
    end
    return self
end

---A call at the end of a list. One that gives nothing has most likely forgotten its `return`, so
---it is recorded as a `nil`, as it would be anywhere else in the list.
---@param site integer
---@param first integer
---@param ... any
---@return Record
function Record:call(site, first, ...)
    if select("#", ...) > 0 then
        return self:spread(site, first, ...)
    end
    local holes = self.holes
    self:field(site, first, nil).holes = holes
    return self
end

---@return table
function Record:done()
    if self.holes then
        -- `#` and `unpack` see past a hole only in a list that was made at its full size.
        local t, length = self.table, self.holes
        while t[length + 1] ~= nil do
            length = length + 1
        end
        self.table = { unpack(t, 1, length) }
        for key, value in next, t do
            self.table[key] = value
        end
    end
    return setmetatable(self.table, self)
end

---Notes an assignment that has been made.
---@param site integer|false
---@param t table
---@param key any
---@param value any
local function note(site, t, key, value)
    local record = record_of(t)
    local slots = record:index()
    local slot = slots[key] or record.size + 1
    if slot > record.size then
        slots[key], record[slot + 1], record.size = slot, key, slot + 2
    end
    -- Assigning `nil` removes a key on purpose, so it leaves no site to complain about.
    record[slot], record[slot + 2] = value ~= nil and site, value
end

---@param site integer|false
---@param t table
---@param key any
---@param value any
local function assign(site, t, key, value)
    if site and (key == nil or key ~= key) then
        host.bad_key(site, key)
    end
    t[key] = value
    note(site, t, key, value)
end

local TABLE, SITE = {}, {}
local Target = {
    ---@param target table
    ---@param key any
    ---@param value any
    __newindex = function(target, key, value)
        assign(target[SITE], target[TABLE], key, value)
    end,
}

---Stands in for `t` on the left of one assignment.
---@param site integer
---@param t any
---@return table
local function target(site, t)
    if type(t) ~= "table" then
        host.bad_target(site, type(t))
    end
    return setmetatable({ [TABLE] = t, [SITE] = site }, Target)
end

---@param ... any
---@return any ...
local function pass(...)
    return ...
end

---@param a number|string
---@param b number|string
---@return boolean
local function numbers_first(a, b)
    if type(a) == type(b) then
        return a < b
    end
    return type(a) == "number"
end

---The list part, the keys in written order, then whatever else a library function has put there.
---Keys that have since become `nil` are included.
---@param t table
---@return any[]
local function keys_of(t)
    local keys, seen, count, record = {}, {}, 0, record_of(t)
    while rawget(t, count + 1) ~= nil do
        count = count + 1
        keys[count], seen[count] = count, true
    end
    for slot = 1, record.size, 3 do
        local key = record[slot + 1]
        if not seen[key] then
            count = count + 1
            keys[count], seen[key] = type(key) == "number" and tointeger(key) or key, true
        end
    end
    local others = {}
    for key in next, t do
        if not seen[key] then
            others[#others + 1] = key
        end
    end
    sort(others, numbers_first)
    return move(others, 1, #others, count + 1, keys)
end

---The constructor of `t`, then a key, a value and a site for each entry, the size of that list,
---and its trace.
---@param t table
---@return integer?, any[], integer, integer?
local function describe(t)
    local record, keys, entries, size = record_of(t), keys_of(t), {}, 0
    local slots = record:index()
    for position = 1, #keys do
        local key = keys[position]
        local value, slot = rawget(t, key), slots[key]
        -- `table.insert` and its like move values away from the place where they were written.
        local written = slot and record[slot + 2]
        local site = slot and (written == value or written ~= written) and record[slot] or nil
        if value ~= nil or site then
            entries[size + 1], entries[size + 2], entries[size + 3] = key, value, site
            size = size + 3
        end
    end
    record.slots = nil
    return record.site, entries, size, record.trace
end

---@class Tables
return {
    recorder = { table = begin, entry = entry, target = target, pass = pass },
    assign = assign,
    describe = describe,
    keys_of = keys_of,
    note = note,
    record_of = record_of,
}
