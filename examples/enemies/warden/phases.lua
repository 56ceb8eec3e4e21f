-- It roars once at the start of each phase, and healing does not take a phase back.
for phase, health in pairs { [2] = 599, [3] = 299 } do
    set("health", health + 1)
    update(0.1)
    expectThat("not inState(Roar)")
    set("health", health)
    update(0.1)
    expect("Roar")
    expectThat("phase == " .. phase)
    set("health", 900)
    update(0.1, 20)
    expect("Idle")
    expectThat("phase == " .. phase)
end

set("health", 0)
update(0.1)
expect("Dead")
