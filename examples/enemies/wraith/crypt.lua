local function coins(count)
    for _ = 1, count do
        fire("coin")
        update(0.125)
    end
end
local function die()
    fire("playerDied")
    update(0)
end

-- The third wraith waits for 30 coins, which count only once it is next in line.
set("rank", "Third")
coins(10)
set("nextInLine", true)
coins(29)
expect("Crypt")
coins(1)
expect("Leaving")

-- After a death, every wraith counts from the start, to a quota of its own.
set("nextInLine", false)
die()
coins(16)
expect("Crypt")
coins(1)
expect("Leaving")

-- If no coin is taken for a while, the next in line leaves anyway.
set("nextInLine", true)
for level, patience in pairs { [4] = 4, [5] = 3 } do
    set("level", level)
    die()
    update(2)
    coins(1)
    update(patience - 0.5)
    expect("Crypt")
    update(0.5)
    expect("Leaving")
end
