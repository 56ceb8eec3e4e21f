local function frames(count) update(1 / 35, count) end
local function lastStrideOfCourse()
    set("course", 1)
    frames(3)
end
set("hasTarget", true)
set("sees", true)
set("distance", 64) -- Just out of reach, where a throw is certain.
force("Chase")

-- It needs 8 strides to wake up.
for _ = 1, 7 do lastStrideOfCourse() end
expect("Chase")
lastStrideOfCourse()
expect("Throw")

-- It takes a stride between throws.
frames(22)
lastStrideOfCourse()
expectThat("inState(Chase) and not winded")

-- It keeps to its course before it throws again.
set("course", 5)
frames(4 * 3)
expect("Chase")
frames(3)
expect("Throw")
frames(22 + 3)

-- From afar it mostly holds its fire, unless it has been provoked.
set("distance", 1000)
seed(1)
lastStrideOfCourse()
expect("Chase")
set("provoked", true)
seed(1)
lastStrideOfCourse()
expectThat("inState(Throw) and not provoked")
