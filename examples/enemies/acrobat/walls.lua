local function frames(count) update(1 / 60, count) end
local function press(button)
    fire(button)
    frames(1)
end
set("nearWall", true)

-- Holding on to a wall takes 11 seconds to tire, and climbing it far less.
set("grab", true)
frames(1)
set("onGround", false)
update(1, 6)
expectThat("inState(Climb) and stamina == 50")
set("upwardSpeed", 1)
update(1)
expectThat("stamina == 5")
set("upwardSpeed", 0)
update(1)
expect("Fall")

-- Too tired to hold on, the acrobat can still slide, until landing brings the strength back.
set("intoWall", true)
frames(2)
expect("Slide")
set("intoWall", false)
frames(1)
expect("Fall")
set("grab", false)
set("intoWall", true)
frames(1)
set("onGround", true)
frames(1)
expectThat("inState(Ground) and stamina == 110")
set("onGround", false)

for _, state in ipairs { "Rise", "Fall", "Slide", "Climb" } do
    force(state)
    set("jumpHeld", true)
    press("jump")
    expectThat("inState(Rise) and not jump")
end

set("grab", true)
for _, state in ipairs { "Fall", "Slide" } do
    force(state)
    frames(1)
    expect("Climb")
end
