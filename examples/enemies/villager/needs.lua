-- Needs grow by themselves. Boredom is the first to pass 0.3.
update(1, 59)
expect("Idle")
update(1, 2)
expect("Play")

-- A pastime goes on until its need is met.
update(1, 7)
expectThat("inState(Play) and boredom < 0.1")
update(1)
expect("Idle")

-- The greatest need goes first, and `done` ends a pastime early.
local pastimes = { hunger = "Eat", fatigue = "Nap", dirt = "Wash", loneliness = "Chat", boredom = "Play" }
for need, pastime in pairs(pastimes) do
    for other in pairs(pastimes) do set(other, 0.5) end
    set(need, 0.6)
    update(0.1)
    expect(pastime)
    fire("done")
    update(0.1)
    expect("Idle")
end
