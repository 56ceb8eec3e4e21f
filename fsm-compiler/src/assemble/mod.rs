//! Turns a plan into a binary definition, for the interpreter in `fsm-table`.

mod code;
mod probes;

use fsm_table::format::{self, Executable};

use crate::plan::{Block, Job, Plan, Program, Role, Slot, StateId, Stmt};

/// The bytes that `fsm_table::Definition::load` reads.
pub fn assemble(plan: &Plan) -> Vec<u8> {
    let program = &plan.program;
    let mut registers = vec![0; program.layout.registers as usize];
    for (slot, field) in &program.layout.fields {
        registers[slot.index()] = field.initial;
    }
    let (code, entries) = code::assemble(program, &timers(program));
    let executable = Executable {
        registers,
        lanes: lanes(program),
        probes: probes::by_state(program),
        code,
        entries,
    };
    let events = plan.labels.events.iter().map(|event| event.name.as_str());
    format::write(plan, &events.collect::<Vec<_>>(), &executable)
}

/// Each lane with its clock, which the interpreter runs without instructions. Inner lanes come
/// first, because the probes of a state may read the clock of its child.
fn lanes(program: &Program) -> Vec<(Slot, Slot)> {
    let seats = program.states.iter().map(|state| state.seat);
    let mut lanes: Vec<_> = seats.map(|seat| (seat.lane, seat.clock)).collect();
    lanes.sort_unstable_by(|one, other| other.cmp(one));
    lanes.dedup();
    lanes
}

/// The rest of the `Advance` routine, which runs the clocks of transitions.
fn timers(program: &Program) -> Block {
    let runs_lane_clock = |statement: &Stmt| match statement {
        Stmt::Gain(clock) => matches!(program.layout.fields[clock].role, Role::Clock(_)),
        _ => false,
    };
    let advance = &program.routines[&Job::Advance.within(StateId::ROOT)];
    let is_listed = |statement: &Stmt| match statement {
        Stmt::If(arms, _) => arms[0].1.iter().any(runs_lane_clock),
        _ => runs_lane_clock(statement),
    };
    advance
        .iter()
        .filter(|it| !is_listed(it))
        .cloned()
        .collect()
}
