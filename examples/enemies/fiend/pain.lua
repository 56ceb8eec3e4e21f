local function frames(count) update(1 / 35, count) end
local function hit(luck)
    seed(luck)
    fire("hit")
    frames(1)
end
local HURTS, SHRUGGED_OFF = 1, 3
frames(1)

-- Any hit wakes it fully.
hit(SHRUGGED_OFF)
expectThat("inState(Chase) and drowsy == 0 and not provoked")

-- Most make it flinch, and another starts the flinch again.
hit(HURTS)
frames(3)
hit(HURTS)
frames(3)
expectThat("inState(Flinch) and provoked")
frames(1)
expect("Chase")

-- One that it shrugs off does not interrupt an attack.
force("Claw")
hit(SHRUGGED_OFF)
expect("Claw")
