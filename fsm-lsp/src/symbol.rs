//! What all kinds of declared name have in common.

pub use fsm_compiler::check::Symbol;
use fsm_compiler::model::Machine;
use fsm_compiler::names;
use fsm_compiler::syntax::Name;

/// Everything that `machine` declares.
pub fn all(machine: &Machine) -> impl Iterator<Item = Symbol> {
    let values = machine.parameter_ids().flat_map(|id| {
        let positions = (0..=u8::MAX).take(machine[id].values.len());
        positions.map(move |position| Symbol::Value(id, position))
    });
    let states = machine.state_ids().skip(1).map(Symbol::State);
    states
        .chain(machine.parameter_ids().map(Symbol::Parameter))
        .chain(machine.formula_ids().map(Symbol::Formula))
        .chain(machine.event_ids().map(Symbol::Event))
        .chain(values)
}

/// Its declaration. `None` if the symbol is from a machine that has more of its kind.
pub fn name(machine: &Machine, symbol: Symbol) -> Option<&Name> {
    match symbol {
        Symbol::State(id) => Some(&machine.states.get(id.0)?.name),
        Symbol::Parameter(id) => Some(&machine.parameters.get(id.0)?.name),
        Symbol::Formula(id) => Some(&machine.formulas.get(id.0)?.name),
        Symbol::Event(id) => Some(&machine.events.get(id.0)?.name),
        Symbol::Value(id, position) => {
            let values = &machine.parameters.get(id.0)?.values;
            values.get(usize::from(position))
        }
    }
}

/// How an expression spells `symbol`, if it is called `name`.
pub fn in_expression(symbol: Symbol, name: &str) -> String {
    match symbol {
        Symbol::Parameter(_) | Symbol::Formula(_) => names::in_expression(name, names::field),
        _ => names::in_expression(name, names::variant),
    }
}
