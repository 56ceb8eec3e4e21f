//! The server, driven through the protocol as an editor drives it.

mod completion;
mod diagnostics;
mod editor;
mod fixes;
mod navigation;
mod protocol;
mod rename;
mod rename_property;
mod typing;

const GUARD: &str = include_str!("../../../examples/machines/guard.fsm");

/// Has every kind of name.
const WOLF: &str = r#"local function after(seconds, target)
    return { transitions = { { to = target, minimumTimeInState = seconds } } }
end

return {
    initialState = "Roam",
    parameters = {
        { name = "hunger", type = "float", default = 0.5, min = 0, max = 1, description = "How *empty* it is." },
        { name = "sees prey", type = "bool" },
        { name = "hit", type = "trigger" },
        { name = "time", type = "enum", values = { "Day", "Late Night" }, default = "Day" },
    },
    events = { "howl" },
    formulas = { starving = "hunger > lookup(time, Day = 0.9, LateNight = 0.7)" },
    states = {
        Roam = {
            description = "Looks for prey.",
            rates = { hunger = 0.01 },
            transitions = {
                { to = "Hunt.Stalk", conditions = "sees_prey and starving", emit = "howl" },
                { to = "Rest", conditions = { { "time", "==", "Late Night" } }, minimumTimeInState = 9 },
            },
        },
        Hunt = {
            initialState = "Stalk",
            states = {
                Stalk = { transitions = { { to = { Leap = 3, Rest = "hunger" }, minimumTimeInState = 1 } } },
                Leap = { onEnter = { set = { hunger = "max(hunger - 0.5, 0)" } } },
            },
            transitions = { { to = "Roam", conditions = "hit and inState(Hunt.Leap)" } },
        },
        Rest = after(5, "Roam"),
    },
}
"#;

const HARM: &str = r#"return {
    { to = "Dying", conditions = "health <= 0" },
}
"#;

/// Uses [`HARM`].
const SLIME: &str = r#"return {
    initialState = "Idle",
    parameters = { { name = "health", type = "float", default = 10 } },
    anyState = require("shared/harm"),
    states = { Idle = {}, Dying = {} },
}
"#;
