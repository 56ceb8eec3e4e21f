for _, hour in ipairs { { "Workday", "Job" }, { "Evening", "Free" }, { "Night", "Bed" }, { "Morning", "Free" } } do
    set("time", hour[1])
    update(1)
    expect(hour[2])
end

-- Starving comes before work. The villager eats enough, and only then looks at the clock.
set("time", "Workday")
update(1)
set("hunger", 0.96)
update(1)
expect("Starving")
set("time", "Night")
update(1, 14)
expect("Starving")
update(1)
expect("Job")
update(1)
expect("Bed")

set("fatigue", 1)
update(1, 60)
expectThat("fatigue == 0")
