-- A glimpse makes him curious, and is forgotten.
set("sees", true)
update(0.5)
expect("Curious")
set("sees", false)
update(0.5, 3)
expect("Curious")
update(1)
expect("Patrol")

-- A longer look brings him over.
set("sees", true)
update(0.5, 2)
expect("Investigate")

-- The harder the game, the sooner he is sure, and the longer he remembers.
local difficulties = {
    Easy = { sure = 2.6, memory = 2 },
    Normal = { sure = 1.3, memory = 4 },
    Hard = { sure = 0.7, memory = 8 },
}
for difficulty, it in pairs(difficulties) do
    set("difficulty", difficulty)
    set("suspicion", 0)
    set("sees", true)
    update(it.sure - 0.2)
    expect("Unaware")
    update(0.2)
    expect("Combat")
    set("sees", false)
    update(it.memory - 0.5)
    expect("Combat")
    update(0.5)
    expect("Investigate")
end
