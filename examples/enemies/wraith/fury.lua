-- With 20 coins left the first wraith chases even in a scatter wave, and with 10 it is faster still.
local function coinsUntil(left)
    set("coinsLeft", left + 1)
    fire("coin")
    update(0.1)
end
force("Maze")
set("allOut", true)

coinsUntil(21)
expect("Scatter")
coinsUntil(20)
expectThat("inState(Chase) and fury == 1")
coinsUntil(10)
expectThat("fury == 2")

-- It is calm while the last wraith is in the crypt, and the others are never furious.
set("allOut", false)
update(0.1)
expect("Scatter")
set("allOut", true)
set("rank", "Second")
expectThat("fury == 0")
