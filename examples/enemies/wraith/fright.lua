local function charm()
    fire("charm")
    update(0)
end
force("Maze")

-- At level 1 a charm lasts 6 seconds, and the wraith flashes at the end. The wave waits meanwhile.
update(1, 5)
charm()
update(1, 3)
expect("Pale")
update(1, 2)
expect("Flashing")
update(1)
expectThat("not edible")
update(1)
expect("Scatter")
update(1)
expect("Chase")

-- A second charm starts the time again.
charm()
update(1, 5)
charm()
update(1, 5)
expectThat("edible")

-- Caught, it goes back to the crypt, and comes out dangerous even if the fright goes on.
fire("touched")
update(0)
expect("Banished")
charm()
for _, place in ipairs { "Crypt", "Maze" } do
    fire("arrived")
    update(0)
    expect(place)
    update(0)
end
fire("touched")
update(0)
expectThat("inState(Maze) and inState(Fright) and not edible")
update(1, 6)

-- Later charms are shorter, and at last do nothing.
set("level", 9)
charm()
update(0.5)
expect("Flashing")
update(0.5)
expect("Waves")
for _, level in ipairs { 17, 19, 255 } do
    set("level", level)
    charm()
    expectThat("inState(Waves) and not edible")
end
