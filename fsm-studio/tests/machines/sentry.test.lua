-- Two of these are wrong on purpose, so that there are failures to open.

test("raises the alarm", function()
    set("seen", true)
    update(1/60)
    expectEvent("alarm")
end)

test("never gives up", function()
    set("seen", true)
    update(1/60)
    set("seen", false)
    update(1/60, 200)
    expect("Combat")
end)

prove("flees when it is dying", { whenever = "health == 0", leadsTo = "inState(Flee)", within = 0, assume = "not hit" })
prove("never stands still", { never = "inState(Stand)" })
