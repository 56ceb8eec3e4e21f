prove("third_chat", { never = "chats > 2" })
prove("second_chat", { never = "chats == 2 and inState(Hammer)" })
prove("rests", { never = "inState(Rest)" })
prove("rests_ungreeted", { never = "inState(Rest)", assume = "not greeted" })

local talk = { whenever = "inState(Talk)", leadsTo = "not inState(Talk)" }
for name, within in pairs { talk_ends_in_time = 0.4, talk_ends_early = 0.3 } do
    talk.within = within
    prove(name, talk)
end
