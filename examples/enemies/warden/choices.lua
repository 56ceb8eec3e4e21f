-- Whatever the dice say, it waits as long as its phase asks, and picks an attack that suits the range.
local function pick(shortest, longest)
    force("Roar")
    force("Idle")
    update(shortest - 0.01)
    expect("Idle")
    update(longest - shortest + 0.01)
    expectThat("not inState(Idle)")
end

for _ = 1, 20 do
    pick(0.6, 1.2)
    expectThat("inState(Dash) or inState(Leap)")
end

-- It never uses an attack three times running.
for _ = 1, 20 do
    for _, state in ipairs { "Leap", "Dash", "Idle", "Dash" } do force(state) end
    pick(0.6, 1.2)
    expect("Leap")
end

set("health", 500)
for _ = 1, 20 do pick(0.4, 0.8) end

set("health", 200)
for _ = 1, 20 do
    pick(0.1, 0.4)
    expectThat("not inState(Slash)")
end
