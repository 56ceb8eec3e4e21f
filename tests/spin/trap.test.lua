prove("dud", { never = "inState(Dud)" })
prove("fizzle", { never = "inState(Fizzle)" })
prove("relit", { never = "inState(Relit)" })
prove("blast_with_fuse", { never = "inState(Blast) and fuse > 0" })

local blast = { whenever = "inState(Lit)", leadsTo = "inState(Blast)", unless = "inState(Armed)" }
for name, within in pairs { blast_in_time = 1.1, blast_early = 1 } do
    blast.within = within
    prove(name, blast)
end
