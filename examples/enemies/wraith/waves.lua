-- It scatters and chases by turns, on a schedule that depends on the level, and then chases for good.
local schedules = {
    [1] = { 7, 20, 7, 20, 5, 20, 5 },
    [4] = { 7, 20, 7, 20, 5, 1033, 1 / 60 },
    [5] = { 5, 20, 5, 20, 5, 1037, 1 / 60 },
}
for level, waves in pairs(schedules) do
    set("level", level)
    fire("playerDied")
    update(0)
    force("Maze")
    for wave, seconds in ipairs(waves) do
        update(seconds / 2)
        expect(wave % 2 == 1 and "Scatter" or "Chase")
        update(seconds / 2)
        expectThat("wave == " .. wave + 1)
    end
    update(100, 20)
    expect("Chase")
end
