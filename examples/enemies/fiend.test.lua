test("flinches at most hits", { seeds = 1000 }, function()
    update(1/35)
    fire("hit")
    update(1/35)
    expectShare("inState(Flinch)", 0.74, 0.82)
end)

test("claws once in each attack", function()
    set("hasTarget", true)
    set("sees", true)
    set("distance", 10)
    updateUntil("inState(Claw)", 1, 1/35)
    expectNoEvent("strike")
    updateUntil("inState(Chase)", 1, 1/35)
    expectEvent("strike", 1)
end)

-- The game deals the damage, and the machine restores the health of a fiend that is raised.
local shared = { "health" }

prove("never throws while drowsy", { never = "inState(Throw) and drowsy > 0", inputs = shared })
prove("never throws with strides to go", { never = "inState(Throw) and course ~= 0", inputs = shared })
prove("can be raised", { canReach = "inState(Rising)", inputs = shared })
prove("a death ends in a corpse", { whenever = "inState(Dying)", leadsTo = "inState(Corpse)", within = 0.9, inputs = shared })
prove("can always lurk again", { canAlwaysReach = "inState(Lurk)", inputs = shared })
