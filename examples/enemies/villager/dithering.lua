set("fatigue", 0.6)
update(0)
expect("Nap")

-- Even a far greater need waits for 5 seconds.
set("dirt", 0.9)
update(1, 4)
expect("Nap")
update(1)
expect("Wash")

-- After that, a rival has to be clearly greater.
set("fatigue", 0)
update(1, 5)
set("dirt", 0.5)
set("hunger", 0.6)
update(0)
expect("Wash")
set("hunger", 0.7)
update(0)
expect("Eat")
