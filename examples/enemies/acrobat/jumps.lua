local function frames(count) update(1 / 60, count) end
local function press(button)
    fire(button)
    frames(1)
end

-- A jump rises for 0.2 s if the button is held, and stops when it is let go.
set("jumpHeld", true)
press("jump")
set("onGround", false)
frames(11)
expect("Rise")
frames(1)
expect("Fall")

-- A press just before landing is kept, and is used once.
press("jump")
frames(2)
set("onGround", true)
frames(2)
expect("Rise")
frames(2)
expect("Ground")

-- A jump still works for 0.1 s after running off a ledge.
set("onGround", false)
frames(5)
press("jump")
expect("Rise")
set("jumpHeld", false)
frames(1)
press("jump")
expect("Fall")

-- That last press came too early for this landing.
frames(5)
set("onGround", true)
frames(2)
expect("Ground")

-- And this one comes too late after the ledge.
set("onGround", false)
frames(6)
press("jump")
expect("Fall")
