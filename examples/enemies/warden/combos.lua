-- From 0.1 to 0.3 s into its recovery, it may go on to a second attack if the player is close.
local function recoverFrom(attack, luck)
    force("Idle")
    set("distance", 10)
    seed(luck)
    force(attack .. ".Recover")
end
local LUCKY, UNLUCKY = 2, 1

for attack, next in pairs { Slash = "Leap", Dash = "Slash" } do
    recoverFrom(attack, LUCKY)
    set("distance", 1)
    update(0.05)
    expect(attack)
    update(0.05)
    expect(next)

    -- The player comes close too late.
    recoverFrom(attack, LUCKY)
    update(0.05, 6)
    set("distance", 1)
    update(0.05, 3)
    expect(attack)

    -- One roll decides for the whole window.
    recoverFrom(attack, UNLUCKY)
    set("distance", 1)
    update(0.01, 45)
    expect(attack)
end
