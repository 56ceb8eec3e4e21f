-- He looks into a noise that is loud enough, searches for a while, and gives up.
local difficulties = {
    Easy = { faintest = 0.6, search = 4 },
    Normal = { faintest = 0.4, search = 8 },
    Hard = { faintest = 0.2, search = 20 },
}
set("arrived", true)
for difficulty, it in pairs(difficulties) do
    set("difficulty", difficulty)
    fire("noise", it.faintest)
    update(0.1)
    expect("Patrol")

    -- A footstep does not hide a louder noise in the same frame.
    fire("noise", it.faintest + 0.1)
    fire("noise", 0.1)
    update(0.1)
    expect("Investigate")

    update(0.1)
    update(it.search - 0.1)
    expect("Search")
    update(it.search + 0.1)
    expect("Patrol")
end

fire("shout")
update(0.1)
expect("Investigate")
