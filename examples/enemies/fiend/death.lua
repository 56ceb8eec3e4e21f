local function frames(count) update(1 / 35, count) end

-- It dies, or with enough damage to spare it bursts. Either way it can be raised at full health.
local deaths = { { health = -60, state = "Dying", frames = 28 }, { health = -61, state = "Bursting", frames = 35 } }
for _, death in ipairs(deaths) do
    set("health", death.health)
    fire("hit")
    frames(death.frames)
    expect(death.state)
    frames(1)
    expect("Corpse")
    fire("raise")
    frames(1 + 34)
    expectThat("inState(Lurk) and health == 60")
end
