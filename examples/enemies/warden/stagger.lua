local function hit(times)
    for _ = 1, times do
        fire("hit")
        update(0.01)
    end
end

-- The eighth hit staggers it for 3 seconds.
hit(7)
expect("Idle")
hit(1)
update(0.1, 29)
expect("Stagger")
update(0.1)
expect("Idle")

-- After the first half second, a hit wakes it early. Hits on a staggered warden do not count.
hit(8 + 3)
expect("Stagger")
update(0.5)
hit(1)
expect("Idle")
expectThat("hits == 0")

-- A roar is not interrupted, but the stagger follows it.
set("health", 500)
hit(8)
expect("Roar")
update(0.1, 21)
expect("Stagger")
