local function frames(count) update(1 / 35, count) end

-- It looks about every 10 frames, and decides what to do every 3.
frames(1)
set("hasTarget", true)
frames(8)
expect("Lurk")
frames(1)
expect("Chase")

set("sees", true)
set("distance", 63)
frames(2)
expect("Chase")
frames(1)
expect("Claw")
frames(21)
expect("Claw")
frames(1)
expect("Chase")

set("hasTarget", false)
frames(3)
expect("Lurk")
