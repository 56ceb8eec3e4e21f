//! The most that reading one machine may cost. `fsm_compiler::limits` bounds the machine itself.

use std::time::Duration;

/// A mebibyte.
pub const MIB: usize = 1 << 20;
/// Bytes in a file and everything that it requires.
pub const SOURCE: usize = 16 * MIB;
/// Files that are waiting for a `require` of their own, besides the first.
pub const REQUIRE_DEPTH: usize = 32;
/// Bytes in a name or a dotted path.
pub const NAME: usize = 1_024;
/// Bytes in an expression or a description.
pub const TEXT: usize = 4_096;
/// Parentheses, calls and signs in an expression, one inside another.
pub const NESTING: usize = 64;
/// Lists that are spliced into one another.
pub const SPLICE_DEPTH: usize = 16;
/// Values in a machine, counting a shared table once for each use. Each part of an expression is
/// one too.
pub const VALUES: usize = 2_000_000;
/// A text counts as one more value for each this many bytes.
pub const BYTES_PER_VALUE: usize = 64;
/// Lua instructions, beyond what it takes to build each written table once.
pub const INSTRUCTIONS: usize = 50_000_000;
/// Bytes of Lua memory.
pub const MEMORY: usize = 512 * MIB;
/// Processor time for Lua. This only catches work that takes few instructions, as a library call does.
pub const TIME: Duration = Duration::from_secs(20);
/// More time for each mebibyte of source.
pub const TIME_PER_MIB: Duration = Duration::from_secs(10);
/// More time for each million instructions that have run.
pub const TIME_PER_MILLION: Duration = Duration::from_secs(1);
/// Reports shown for one machine. One more says how many were left out.
pub const REPORTS: usize = 100;
/// Lines that `print` shows for one machine.
pub const PRINTED_LINES: usize = 1_000;
/// Calls that one scenario makes, of `set`, `update` and the rest.
pub const SCENARIO_CALLS: usize = 1_000_000;
/// Updates in one scenario: 46 hours at 60 Hz.
pub const SCENARIO_UPDATES: u64 = 10_000_000;
/// Bytes in all the snapshots that one scenario restores.
pub const SCENARIO_SNAPSHOTS: usize = 100_000_000;
/// Seeds over which one test runs.
pub const TEST_SEEDS: u64 = 1_000_000;
