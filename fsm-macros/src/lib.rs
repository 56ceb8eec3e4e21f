#![doc = include_str!("../README.md")]

mod expand;
mod generate;
mod outline;
mod parse;
mod report;
mod spans;
#[cfg(test)]
mod tests;

use proc_macro::TokenStream;

/// Declares state machines, each as a module with a `Machine`, a `State` and a `Behavior`.
///
/// The generated code calls `fsm-runtime`, so depend on that too.
///
/// ```
/// fsm_macros::fsm! {
///     /// A guard who gives up the chase.
///     pub mod guard {
///         params { can_see_player: bool, health: f32 = 100.0, was_hit: trigger }
///         events { alarm }
///
///         initial Patrol;
///         any { -> Flee if health < 20.0; }
///         state Patrol {
///             -> Chase if can_see_player emit alarm;
///             -> Chase if was_hit;
///         }
///         state Chase { -> Patrol if !can_see_player for 3s; }
///         state Flee;
///     }
/// }
///
/// let mut brain = guard::Machine::new();
/// brain.fire_was_hit();
/// brain.update(1.0 / 60.0, &mut ());
/// assert_eq!(brain.state(), guard::State::Chase);
/// ```
///
/// # Items
///
/// | Item | Meaning |
/// | --- | --- |
/// | `params { name: f32 = 1.0, }` | What the game sets, and the machine reads and writes. Only in the module |
/// | `events { name, }` | What the machine may `emit`. Only in the module |
/// | `formulas { close = distance < 3.0, }` | Named expressions. Only in the module |
/// | `clocks wide;` | Count time in 64 bits, and so past 99 minutes. Only in the module |
/// | `state A;`, `state A { ... }` | A state, with its transitions and the states inside it |
/// | `parallel state A { ... }` | All the states inside it are active at once |
/// | `final state A;` | Its parent is done while it is active |
/// | `initial A;` | The child to start in |
/// | `history shallow;`, `history deep;` | Go back to the child that was last active. Only in a state |
/// | `any { ... }` | Transitions that are checked before anything inside |
/// | `on enter ...;`, `on exit ...;` | A `set`, an `emit` or both. Only in a state |
/// | `rates { stamina: -10.0, }` | How much an `f32` changes each second |
///
/// `#[formerly(Old.Name)]` on a state or a parameter lets older saves find it.
///
/// # Parameters
///
/// | Parameter | Meaning |
/// | --- | --- |
/// | `health: f32 = 100.0`, `ammo: i32`, `seen: bool` | A value, which starts as its default, 0 or false |
/// | `hits: i32 in 0..=8` | A number that is kept within bounds. Either may be left out |
/// | `time: enum { Day, Night } = Night` | One of these values, of the type `values::Time` |
/// | `grace: timer = 2s` | Seconds that run down to 0 |
/// | `hit: trigger` | Counts for one update after it is fired |
/// | `jump: trigger buffer 100ms` | Waits this long for a transition to use it |
/// | `noise: trigger carries loudness combine max` | Is fired with a value. Several in one update give their `max`, `min`, `sum` or `last` |
///
/// # Transitions and reactions
///
/// A transition is `-> A`, `-> { A: 70, B: 30 }`, `-> best { A: hunger, B: thirst }`, `push A` or
/// `pop`, then any of these, then `;`. The first one that passes is taken. A reaction starts with
/// `react` instead, and changes no state. Every one that passes runs.
///
/// | Clause | Meaning |
/// | --- | --- |
/// | `if a && b` | The condition holds |
/// | `for 3s` | It has held this long without a break |
/// | `after 250ms`, `before 1s` | The state was entered at least, or at most, this long ago |
/// | `at 0.3s` | In a reaction: the state has just lasted this long |
/// | `every 2s` | Another such period has just ended |
/// | `when done` | In a transition: the state is done |
/// | `cooldown 4s` | It was last taken this long ago, or never |
/// | `once`, `once per entry` | It has not been taken before, or since the state was entered |
/// | `chance 0.6` | It wins a roll at these odds |
/// | `reenter` | In `any`: restart the target if it is already entered |
/// | `max_in_a_row 2` | With weights: leave out a target that has had this many turns running |
/// | `inertia 0.1` | With `best`: add this to the score of a target that is entered |
/// | `set { hits += 1, time = Day }` | Write parameters |
/// | `emit alarm` | Announce an event |
///
/// # Expressions
///
/// Conditions, waits, weights, scores, odds, rates and assigned values are expressions. They have
/// Rust's `&&`, `||`, `!`, comparisons, `+`, `-`, `*`, `/`, `%` and `if`, and `match` on an enum.
/// `in A.B` tests whether a state is active. The functions are `min`, `max`, `abs`, `clamp`,
/// `floor`, `round`, `random`, `random_int` and `lookup(level, a, b, ...)`, which counts from 1.
/// An `i32` becomes an `f32` where one is needed, and `/` always gives an `f32`.
///
/// # Warnings
///
/// A likely mistake is shown as the use of a deprecated item that is named after the warning.
/// Silence it with an attribute such as `#[allow(flicker)]`, or deny it on the module.
/// `#[deny(strict)]` there denies every warning, even the advisory ones that `deny(warnings)` lets pass.
#[proc_macro]
pub fn fsm(input: TokenStream) -> TokenStream {
    expand::expand(input.into(), |span| {
        let span = span.unwrap();
        spans::Position {
            file: span.file(),
            line: span.line(),
            column: span.column(),
        }
    })
    .into()
}
