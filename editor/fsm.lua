---@meta

-- Completion and hover help for `.fsm` files in the Lua language server (LuaLS).
-- Write `---@type fsm.Machine` above a machine's table. See "Editors" in docs/format.md.

---The table that a `.fsm` file returns.
---@class (exact) fsm.Machine
---@field initialState string The state that the machine starts in: a key of `states`.
---@field states table<string, fsm.State> The states, by name. At least one.
---@field parameters? fsm.Parameters The values that the game and the machine set, and conditions read.
---@field anyState? fsm.Transitions Transitions that are checked first, whatever state is active.
---@field events? string[] The names that may follow `emit`.
---@field formulas? table<string, fsm.Value> Expressions with a name: `{ close = "distance < 3" }`.
---@field reactions? fsm.Reactions Things to do without changing state, whatever state is active.
---@field rates? table<string, fsm.Number> Floats that change by this much each second.
---@field wideClocks? boolean Lets the time in a state count on past 99 minutes.
---@field description? string What it is for, in the generated docs.
---@field allow? fsm.Warning[] Warnings to silence in the whole machine.

---A value that the game or the machine sets, and conditions read.
---@class (exact) fsm.Parameter
---@field name string What conditions call it.
---@field type fsm.Type What it holds.
---@field default? number|boolean|string The value that it starts with, or else 0, false or an enum's first value. Not for a trigger.
---@field values? string[] For an enum: the names of its values.
---@field min? number For a float or an int: a lower value that is written becomes this.
---@field max? number For a float or an int: a higher value that is written becomes this.
---@field buffer? number For a trigger: seconds for which it waits for a transition to use it.
---@field carries? string For a trigger: a parameter that is set along with it.
---@field combine? fsm.Combine With `carries`: what happens when several values arrive before one update.
---@field description? string What it is for, in the generated docs.
---@field formerly? string|string[] Its earlier names, so that old saves still find it.
---@field allow? fsm.Warning[] Warnings to silence for this parameter.

---A state, which may have states inside.
---@class (exact) fsm.State
---@field transitions? fsm.Transitions Its own transitions. The first that passes is taken.
---@field states? table<string, fsm.State> The states inside, by name.
---@field initialState? string The state inside that it starts in. Needed with `states`, unless `parallel`.
---@field parallel? boolean All of `states` are active at once, as regions.
---@field anyState? fsm.Transitions Transitions that are checked before anything inside this state.
---@field history? fsm.History|false What it recalls when it is entered again.
---@field final? boolean Marks its parent as done. It has no `states`, `transitions` or `reactions`.
---@field reactions? fsm.Reactions Things to do while it is active. Every one that passes runs.
---@field onEnter? fsm.Effects What to write and announce whenever it is entered.
---@field onExit? fsm.Effects What to write and announce whenever it is left.
---@field rates? table<string, fsm.Number> Floats that change by this much each second while it is active.
---@field description? string What it is for, in the generated docs.
---@field formerly? string|string[] Its earlier full paths, so that old saves still find it.
---@field allow? fsm.Warning[] Warnings to silence here and in everything inside.

---A way out of a state. It has exactly one of `to`, `best`, `push` and `pop`.
---@class (exact) fsm.Transition
---@field to? string|table<string, fsm.Number> Leave for this state, or draw one by weight: `{ Look = 70, Wander = 30 }`.
---@field best? table<string, fsm.Number> Leave for the state with the highest score above 0.
---@field push? string Pause what is running, and cover it with this state.
---@field pop? boolean Leave the covering state, and resume what it paused.
---@field conditions? fsm.Conditions An expression, or a list of conditions that must all hold.
---@field minimumTimeInState? fsm.Number Seconds that must pass after the state is entered.
---@field maximumTimeInState? fsm.Number Seconds in the state after which this no longer passes. It is not a timeout.
---@field heldFor? fsm.Number Seconds for which `conditions` must be true without a break.
---@field cooldown? fsm.Number Seconds that must pass before this transition is taken again.
---@field every? fsm.Number Passes only in an update that completes another period of this many seconds.
---@field once? boolean|fsm.Once Taken at most once, until the machine is stopped.
---@field chance? fsm.Number From 0 to 1. It is rolled once for each stay, period or trigger.
---@field whenDone? boolean Passes only when a final state inside has been reached.
---@field set? table<string, fsm.Value> Parameters to write when this is taken: `{ hits = "hits + 1" }`.
---@field emit? string One of the machine's `events`, announced when this is taken.
---@field reenter? boolean In `anyState`: restart the target if it is already entered.
---@field maxInARow? integer With a weighted `to`: how often one state may come up before another must.
---@field inertia? fsm.Number With `best`: added to the score of a state that is already entered.
---@field description? string What it is for, in the generated docs.
---@field allow? fsm.Warning[] Warnings to silence for this transition.

---Something to do without changing state. It has `set`, `emit` or both.
---@class (exact) fsm.Reaction
---@field conditions? fsm.Conditions An expression, or a list of conditions that must all hold.
---@field minimumTimeInState? fsm.Number Seconds that must pass after its state is entered.
---@field maximumTimeInState? fsm.Number Seconds in its state after which it no longer runs.
---@field heldFor? fsm.Number Seconds for which `conditions` must be true without a break.
---@field cooldown? fsm.Number Seconds that must pass before it runs again.
---@field at? fsm.Number Runs only in the update in which its state has lasted this many seconds.
---@field every? fsm.Number Runs only in an update that completes another period of this many seconds.
---@field once? boolean|fsm.Once Runs at most once, until the machine is stopped.
---@field chance? fsm.Number From 0 to 1. It is rolled once for each stay, period or trigger.
---@field set? table<string, fsm.Value> Parameters to write, in this order: `{ hits = "hits + 1" }`.
---@field emit? string One of the machine's `events` to announce.
---@field description? string What it is for, in the generated docs.
---@field allow? fsm.Warning[] Warnings to silence for this reaction.

---What happens when a state is entered or left.
---@class (exact) fsm.Effects
---@field set? table<string, fsm.Value> Parameters to write, in this order: `{ hits = 0 }`.
---@field emit? string One of the machine's `events` to announce.

---`{ "health", "<", 20 }`, `{ "wasHit" }`, `{ inState = "Combat" }` or `{ notInState = "Dying" }`.
---@class (exact) fsm.Condition
---@field [1]? string A parameter. On its own: a trigger that was fired, or a bool that is true.
---@field [2]? fsm.Operator How to compare it.
---@field [3]? number|boolean|string A constant, an enum's value, or the name of another parameter of the same type.
---@field inState? string Holds while this state is active.
---@field notInState? string Holds while this state is not active.

---A number, or an expression such as `"2 * level"`. See docs/expressions.md.
---@alias fsm.Number number|string

---A number, a bool, or an expression.
---@alias fsm.Value number|boolean|string

---An expression such as `"wasHit or health < 20"`, or a list of expressions and tables.
---@alias fsm.Conditions string|(string|fsm.Condition)[]

-- An entry of these lists may itself be a list, which is spliced in.

---@alias fsm.Parameters (fsm.Parameter|fsm.Parameters)[]

---@alias fsm.Transitions (fsm.Transition|fsm.Transitions)[]

---@alias fsm.Reactions (fsm.Reaction|fsm.Reactions)[]

---@alias fsm.Type
---| "float" # A number with a fraction.
---| "int" # A whole number.
---| "bool" # True or false.
---| "trigger" # Something that happened. It clears itself on each update.
---| "enum" # One of its `values`.
---| "timer" # Seconds that run down to 0 by themselves.

---@alias fsm.Combine
---| "last" # The latest value stays.
---| "max" # The highest value stays.
---| "min" # The lowest value stays.
---| "sum" # The values add up.

---@alias fsm.Once
---| "perEntry" # At most once each time that its state is entered.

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
---| "contradictory_conditions" # The conditions of a transition or a reaction cannot all hold.
---| "shadowed_transition" # Another transition always passes first.
---| "never_done" # `whenDone` can never hold.
---| "unused_parameter" # Nothing reads, writes or carries a parameter.
---| "unused_event" # Nothing emits an event.
---| "flicker" # States swap back and forth on unchanged inputs.
---| "lost_trigger" # A trigger is lost when something else moves on the same update.
---| "discarded_pause" # A `to` discards the paused state that its target expects to resume.
---| "unused_formula" # Nothing reads a formula.
---| "runaway_reaction" # A reaction emits or accumulates on every update.
---| "blocking_reaction" # A reaction's write rules out a transition that waits for the same trigger or period.
---| "late_trigger" # A reaction fires a trigger that only earlier reactions read.
---| "unseen_trigger" # `heldFor` tests a trigger that a reaction fires, and so never sees it.
---| "negated_buffer" # A transition names a buffered trigger under `not`.
---| "swallowed_trigger" # A trigger is lost between two states that both wait for it.
---| "competing_triggers" # Of two triggers in one update, the one that matters more is lost.
---| "starved_transition" # A transition yields to a child or a region that moves on every update.
---| "already_entered" # An `anyState` entry does nothing, because its target is already entered.
---| "restarted_regions" # A transition within a parallel state restarts all its regions.
---| "exited_source" # A transition is taken after another region has exited its owner.
---| "drifting_wait" # A wait that repeats falls behind.
---| "negligible_wait" # A wait, or the gap between two, is too short for a clock to count.
---| "dropped_values" # Lua keeps only the first of several values.
---| "unfinished_analysis" # The analysis ran out of steps, so some warnings may be missing.

-- The calls of a scenario, which a test can make too. See "simulate" in docs/cli.md.

---Sets a parameter. An enum takes the name of a value.
---@param parameter string
---@param value number|boolean|string
function set(parameter, value) end

---Fires a trigger.
---@param trigger string
---@param value? number|boolean|string For the parameter that it `carries`.
function fire(trigger, value) end

---Updates the agent.
---@param seconds number The `dt` of each update.
---@param count? integer How many updates, or else one.
function update(seconds, count) end

---An update that goes on taking transitions until none passes.
---@param seconds number
function settle(seconds) end

---Moves to a state now, as `force_state` does.
---@param state string Its path, or an end of that which no other state shares.
function force(state) end

---Covers what is running with a state, as `push_state` does.
---@param state string
function push(state) end

---Leaves a covering state, as `pop_state` does.
---@param state string
function pop(state) end

---Ends all interruptions, as `clear_paused` does.
function clear() end

---Exits everything. The next update starts afresh.
function stop() end

---Replaces the agent by a saved one.
---@param snapshot string As JSON.
function restore(snapshot) end

---Does in the next step what one of the game's callbacks would: `during("enter Chase", "set", "speed", 4)`.
---@param callback string
---@param ... string|number|boolean Which run of it, if not the first. Then "set", "fire" or "goTo", with its arguments.
function during(callback, ...) end

---Restarts the random draws.
---@param number integer
function seed(number) end

---Fails unless this state is active.
---@param state string Its path, or an end of that which no other state shares.
function expect(state) end

---Fails unless this expression is true.
---@param condition string
function expectThat(condition) end

-- The calls of a `NAME.test.lua` file. See docs/testing.md.

---Fails unless this expression is true after each update from here to the end of the test.
---@param condition string
function expectAlways(condition) end

---Fails unless this event has been emitted since the test began, or since it was last checked.
---@param event string
---@param count? integer Exactly how often, or else at least once.
function expectEvent(event, count) end

---Fails if this event has been emitted since the test began, or since it was last checked.
---@param event string
function expectNoEvent(event) end

---In a test with `seeds`: fails unless the share of the runs in which this expression is true here lies in a range.
---@param condition string
---@param low number From 0 to 1.
---@param high number From `low` to 1.
function expectShare(condition, low, high) end

---Updates until this expression is true, and fails if that takes too long.
---@param condition string
---@param seconds number The time limit.
---@param dt? number The seconds of each update, or else 1/60.
function updateUntil(condition, seconds, dt) end

---How a test is run.
---@class (exact) fsm.TestOptions
---@field seeds? integer Runs the test once for each seed from 0 up to, but not including, this.

---A test, which has an agent of its own.
---@param name string What it shows.
---@param body fun()
---@overload fun(name: string, options: fsm.TestOptions, body: fun())
function test(name, body) end

---One claim, and what it assumes of the game.
---@class (exact) fsm.Proof
---@field never? string No run makes this expression true.
---@field canReach? string Some run makes this expression true.
---@field canAlwaysReach? string Whatever has happened, some way of going on makes this expression true.
---@field whenever? string Once this expression is true, `leadsTo` follows in time. It can name a trigger.
---@field leadsTo? string What must follow `whenever`.
---@field within? number The seconds that `leadsTo` may take.
---@field unless? string Excuses `canAlwaysReach` while it is true, and calls off a wait for `leadsTo`.
---@field assume? string An expression that the game makes true before each update.
---@field inputs? string[] Parameters that the game sets, although the machine writes them too.
---@field maxDt? number The longest update in seconds, or else 0.1.

---Proves a claim for all inputs and all timing, or finds a run that refutes it.
---@param name string What it shows.
---@param proof fsm.Proof
function prove(name, proof) end
