-- The machine of growth.sh, which sets `regions`, `states` and `any` in a line before this one.
-- A region is a ring of states, each with one way on and one timed way back.

---@return table
local function ring()
    local region = { initialState = "S1", states = {} }
    for index = 1, states do
        local onward = { { "level", ">", index } }
        local back = { { "calm", "==", true }, { "level", "<", index - 1 } }
        region.states["S" .. index] = {
            transitions = {
                { to = "S" .. index % states + 1, conditions = onward },
                { to = "S" .. (index - 2) % states + 1, conditions = back, minimumTimeInState = 1 },
            },
        }
    end
    region.anyState = {}
    for index = 1, any do
        local target = "S" .. index * 7 % states + 1
        region.anyState[index] = { to = target, conditions = { { "order", "==", index } } }
    end
    return region
end

local machine = ring()
if regions > 1 then
    local all = { parallel = true, states = {} }
    for index = 1, regions do
        all.states["R" .. index] = ring()
    end
    machine = { initialState = "All", states = { All = all } }
end
machine.parameters = {
    { name = "level", type = "float" },
    { name = "calm", type = "bool" },
    { name = "order", type = "int" },
}
machine.allow = { "flicker", "unused_parameter" }
return machine
