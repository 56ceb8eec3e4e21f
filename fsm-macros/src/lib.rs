#![doc = include_str!("../README.md")]

mod expand;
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
/// | `params { name: f32 = 1.0, }` | The inputs: `f32`, `i32`, `bool` or `trigger`. Only in the module |
/// | `events { name, }` | What transitions may `emit`. Only in the module |
/// | `state A;`, `state A { ... }` | A state, with its transitions and the states inside it |
/// | `parallel state A { ... }` | All the states inside it are active at once |
/// | `final state A;` | Its parent is done while it is active |
/// | `initial A;` | The child to start in |
/// | `history shallow;`, `history deep;` | Go back to the child that was last active. Only in a state |
/// | `any { ... }` | Transitions that are checked before anything inside |
///
/// # Transitions
///
/// A transition is `-> A`, `-> { A: 70, B: 30 }`, `push A` or `pop`, then any of these, then `;`.
/// The first one that passes is taken.
///
/// | Clause | Meaning |
/// | --- | --- |
/// | `if a && b` | Each of `flag`, `!flag`, `x < 1.5`, `x == y`, `in A.B` or `!in A.B` holds |
/// | `for 3s` | The conditions have held this long without a break |
/// | `after 250ms` | The state was entered this long ago |
/// | `when done` | The state is done |
/// | `cooldown 4s` | It was last taken this long ago, or never |
/// | `once` | It has not been taken before |
/// | `reenter` | In `any`: restart the target if it is already entered |
/// | `emit alarm` | Announce an event |
///
/// # Warnings
///
/// A likely mistake is shown as the use of a deprecated item that is named after the warning.
/// Silence it with an attribute such as `#[allow(flicker)]`, or deny it on the module.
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
