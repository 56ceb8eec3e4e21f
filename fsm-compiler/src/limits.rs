//! The largest machine that the compiler accepts.

/// States in one machine, at all levels.
pub const STATES: usize = 4_096;
/// Transitions and reactions in one machine.
pub const TRANSITIONS: usize = 65_535;
/// Checks that a state is done. A transition makes one for each region that it waits for.
pub const DONE_CHECKS: usize = 65_535;
/// Parameters in one machine.
pub const PARAMETERS: usize = 1_024;
/// Events in one machine.
pub const EVENTS: usize = 1_024;
/// Formulas in one machine.
pub const FORMULAS: usize = 1_024;
/// Values of one enum.
pub const ENUM_VALUES: usize = 256;
/// The largest `maxInARow`.
pub const IN_A_ROW: u32 = 65_535;
/// The most seconds that a timer holds.
pub const TIMER_SECONDS: f32 = 5_000.0;
/// Levels of nesting. A flat machine has one.
pub const DEPTH: usize = 16;
/// The longest wait, in seconds: a leap year.
pub const SECONDS: f64 = 366.0 * 24.0 * 3600.0;
/// Levels of operations in one expression, once its formulas are written out.
pub const EXPRESSION_DEPTH: usize = 128;
/// Operations and operands in one expression, once its formulas are written out.
pub const EXPRESSION_SIZE: usize = 10_000;
/// The same, in all the expressions and formulas of a machine together.
pub const TOTAL_EXPRESSION_SIZE: usize = 1_000_000;
