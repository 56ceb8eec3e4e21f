//! A program that links only if nothing in it can panic.

#![no_std]
#![no_main]

use core::hint::black_box;

fsm_runtime::include_fsm!(guard);

#[link(name = "c")]
unsafe extern "C" {
    /// Defined nowhere.
    safe fn something_can_panic() -> !;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    something_can_panic()
}

/// The prebuilt `core` names this, though nothing unwinds.
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() {}

struct Body;

impl guard::Behavior for Body {
    fn update(&mut self, state: guard::State, cx: &mut guard::UpdateContext, _dt: f32) {
        if black_box(false) {
            cx.go_to(black_box(state));
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn main() -> i32 {
    // The optimiser must assume any agent and any `dt`.
    let (mut brain, dt) = black_box((guard::Machine::new(), 0.5));
    black_box(black_box(&mut brain).update(dt, &mut ()));
    black_box(black_box(&mut brain).update(dt, &mut Body));
    black_box(black_box(&mut brain).settle(dt, &mut Body));
    0
}
