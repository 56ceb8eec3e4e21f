---@meta

-- Completion and hover help for `.fsm` files in the Lua language server (LuaLS).
-- Write `---@type fsm.Machine` above a machine's table. See "Editors" in docs/format.md.

---The table that a `.fsm` file returns.
---@class (exact) fsm.Machine
---@field initialState string The state that the machine starts in: a key of `states`.
---@field states table<string, fsm.State> The states, by name. At least one.
---@field parameters? fsm.Parameter[] The values that the game sets and conditions read.
---@field anyState? fsm.Transition[] Transitions that are checked first, whatever state is active.
---@field events? string[] The names that transitions may `emit`.
---@field allow? fsm.Warning[] Warnings to silence in the whole machine.

---A value that the game sets and conditions read.
---@class (exact) fsm.Parameter
---@field name string What conditions call it.
---@field type fsm.Type What it holds.
---@field default? number|boolean The value that it starts with, or else 0 or false. Not for a trigger.
---@field allow? fsm.Warning[] Warnings to silence for this parameter.

---A state, which may have states inside.
---@class (exact) fsm.State
---@field transitions? fsm.Transition[] Its own transitions. The first that passes is taken.
---@field states? table<string, fsm.State> The states inside, by name.
---@field initialState? string The state inside that it starts in. Needed with `states`, unless `parallel`.
---@field parallel? boolean All of `states` are active at once, as regions.
---@field anyState? fsm.Transition[] Transitions that are checked before anything inside this state.
---@field history? fsm.History|false What it recalls when it is entered again.
---@field final? boolean Marks its parent as done. It has no `states` and no `transitions`.
---@field allow? fsm.Warning[] Warnings to silence here and in everything inside.

---A way out of a state. It has exactly one of `to`, `push` and `pop`.
---@class (exact) fsm.Transition
---@field to? string|table<string, number> Leave for this state, or draw one by weight: `{ Look = 70, Wander = 30 }`.
---@field push? string Pause what is running, and cover it with this state.
---@field pop? boolean Leave the covering state, and resume what it paused.
---@field conditions? fsm.Condition[] All of these must hold. For "or", write two transitions.
---@field minimumTimeInState? number Seconds that must pass after the state is entered.
---@field heldFor? number Seconds for which `conditions` must be true without a break.
---@field cooldown? number Seconds that must pass before this transition is taken again.
---@field once? boolean Taken at most once, until the machine is stopped.
---@field whenDone? boolean Passes only when a final state inside has been reached.
---@field emit? string One of the machine's `events`, announced when this is taken.
---@field reenter? boolean In `anyState`: restart the target if it is already entered.
---@field allow? fsm.Warning[] Warnings to silence for this transition.

---`{ "health", "<", 20 }`, `{ "wasHit" }`, `{ inState = "Combat" }` or `{ notInState = "Dying" }`.
---@class (exact) fsm.Condition
---@field [1]? string A parameter. On its own: a trigger that was fired, or a bool that is true.
---@field [2]? fsm.Operator How to compare it.
---@field [3]? number|boolean|string A constant, or the name of another parameter of the same type.
---@field inState? string Holds while this state is active.
---@field notInState? string Holds while this state is not active.

---@alias fsm.Type
---| "float" # A number with a fraction.
---| "int" # A whole number.
---| "bool" # True or false.
---| "trigger" # Something that happened. It clears itself on each update.

---@alias fsm.History
---| "shallow" # The state inside that it was in.
---| "deep" # That state, the one inside that, and so on.

---@alias fsm.Operator
---| "<" # Less than.
---| "<=" # At most.
---| ">" # More than.
---| ">=" # At least.
---| "==" # Equal to.
---| "~=" # Not equal to.
---| "!=" # Not equal to.

---@alias fsm.Warning
---| "unreachable_state" # No transition leads to a state.
---| "contradictory_conditions" # A transition's conditions cannot all hold.
---| "shadowed_transition" # Another transition always passes first.
---| "never_done" # `whenDone` can never hold.
---| "unused_parameter" # No condition reads a parameter.
---| "unused_event" # No transition emits an event.
---| "flicker" # States swap back and forth on unchanged inputs.
---| "lost_trigger" # A trigger is lost when something else moves on the same update.
---| "discarded_pause" # A `to` discards the paused state that its target expects to resume.
