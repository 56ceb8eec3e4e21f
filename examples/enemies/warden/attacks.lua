-- Every attack winds up, strikes and recovers, each for its own time.
local attacks = {
    Slash = { WindUp = 30, Strike = 15, Recover = 60 },
    Dash = { WindUp = 40, Strike = 40, Recover = 50 },
    Leap = { WindUp = 20, Strike = 70, Recover = 40 },
    Orbs = { WindUp = 60, Strike = 100, Recover = 50 },
}
for attack, beats in pairs(attacks) do
    force(attack)
    for beat, hundredths in pairs(beats) do
        update(0.01, hundredths - 1)
        expect(attack .. "." .. beat)
        update(0.01)
    end
    expect("Idle")
end
