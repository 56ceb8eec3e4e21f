//! The functions that generated code calls, so that the evaluator gets the same bits.

/// The runtime's functions of the same names. They are passed in because the runtime depends on
/// this crate, and must do without it by default.
#[derive(Debug)]
#[expect(missing_docs, reason = "the runtime has the docs")]
pub struct Library {
    pub min: fn(f32, f32) -> f32,
    pub max: fn(f32, f32) -> f32,
    pub modulo: fn(i32, i32) -> i32,
    pub floor: fn(f32) -> i32,
    pub round: fn(f32) -> i32,
    pub wait: fn(f32) -> u64,
    pub latest: fn(u64) -> u64,
    pub timer: fn(f32) -> u32,
    pub seconds: fn(u64) -> f32,
    pub seed: fn(u64) -> u64,
    pub draw: fn(&mut u64) -> u32,
    pub fraction: fn(u32) -> f32,
    pub uniform: fn(u32, f32, f32) -> f32,
    pub between: fn(u32, i32, i32) -> i32,
}
