-- Getting hurt and dying, for any machine with the parameters `health` and `wasHit`.
return {
    anyState = {
        { to = "Dying", conditions = { { "health", "<=", 0 } } },
        { push = "Hurt", conditions = { { "wasHit" }, { notInState = "Dying" } } },
    },
    Hurt = {
        initialState = "Flinching",
        states = {
            Flinching = {
                transitions = {
                    { to = "Stunned", conditions = { { "wasHit" } } },
                    { pop = true, minimumTimeInState = 0.5 },
                },
            },
            Stunned = {
                transitions = { { pop = true, minimumTimeInState = 2 } },
            },
        },
    },
    Dying = {
        initialState = "Falling",
        states = {
            Falling = {
                transitions = { { to = "Dead", minimumTimeInState = 1 } },
            },
            Dead = { final = true },
        },
    },
}
