-- He catches his breath between attacks.
set("sees", true)
set("distance", 2)
force("Combat")
update(0.1, 9)
expect("Circle")
update(0.1)
expect("Attack")
update(0.1, 12)
expect("Circle")

-- While another watchman attacks, he waits his turn.
update(0.1, 9)
fire("lunge")
update(0.1, 12)
expect("Circle")
update(0.1)
expect("Attack")
