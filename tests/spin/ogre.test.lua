prove("swing_stunned", { never = "inState(Swing) and inState(Stunned)" })
prove("swing_groggy", { never = "inState(Swing) and inState(Groggy)" })
prove("wind_up_groggy", { never = "inState(WindUp) and inState(Groggy)" })

local recovery = { whenever = "inState(Stunned)", leadsTo = "inState(Clear)" }
for name, within in pairs { recovers_in_time = 0.95, recovers_early = 0.8 } do
    recovery.within = within
    prove(name, recovery)
end
