local function frames(count) update(1 / 60, count) end
local function press(button)
    fire(button)
    frames(1)
end

-- There is one dash between landings, and it lasts 0.15 s.
set("onGround", false)
press("dash")
frames(8)
expect("Dash")
frames(1)
expect("Fall")
frames(30)
press("dash")
expectThat("inState(Fall) and dashes == 0")
frames(30)
set("onGround", true)
frames(1)
expectThat("dashes == 1")

-- Dashes are 0.2 s apart. A press that is a little early waits for that.
press("dash")
frames(9)
press("dash")
frames(1)
expect("Ground")
frames(1)
expect("Dash")

-- A dash along the ground can end in a jump.
press("jump")
expect("Rise")
