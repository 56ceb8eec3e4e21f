//! An inline machine and its `.fsm` twin lower to the same program.

use std::path::Path;

use fsm_chart::{EventId, Plan, RuleId, Slot, format};
use fsm_compiler::check::check;
use fsm_compiler::lower::lower;
use fsm_compiler::model::Machine;
use fsm_lua::Loaded;
use proc_macro2::TokenStream;
use quote::quote;

use crate::parse::parse;

/// The code, the registers, and the names by which snapshots know things.
fn without_spelling(plan: &Plan) -> (Vec<Vec<u8>>, Vec<String>) {
    let bytes = plan.to_bytes();
    let code = &format::sections(&bytes).unwrap()[format::Section::Exprs as usize..];
    let registers = plan.ids().map(|slot: Slot| plan.get(slot));
    let registers = registers.map(|it| format!("{:?} {:?} {}", it.ty, it.role, it.initial));
    let keys = (plan.states().map(|id| plan.get(id).label.key))
        .chain(plan.params().map(|(_, param)| param.label.key))
        .chain(plan.ids().map(|id: EventId| plan.get(id).label.key))
        .chain(plan.ids().map(|id: RuleId| plan.get(id).route));
    let words = registers.chain(keys.map(|key| plan.text(key).to_owned()));
    (code.iter().map(|it| it.to_vec()).collect(), words.collect())
}

fn assert_twins(file: &Loaded, inline: TokenStream) {
    let plan = |machine: &Machine| without_spelling(&lower(machine, &|_| String::new()));
    let module = parse(inline).modules.remove(0);
    assert_eq!(module.errors, []);
    assert_eq!(
        plan(&check(&module.machine).unwrap()),
        plan(file.machine.as_ref().unwrap()),
        "{}",
        file.path.display()
    );
}

#[test]
fn every_named_case() {
    for (file, inline) in super::cases() {
        assert_twins(&fsm_lua::load(&file, &[]), inline);
    }
}

#[test]
fn what_the_cases_leave_out() {
    let lua = r#"return {
        initialState = "A",
        parameters = {
            { name = "far", type = "float", default = math.huge },
            { name = "low", type = "float", default = -1.5e-3 },
            { name = "least", type = "int", default = -2147483648 },
            { name = "mask", type = "int", default = 255 },
            { name = "on", type = "bool", default = true },
            { name = "type", type = "bool" },
        },
        states = {
            A = { transitions = {
                { to = { A = 70, ["B.C"] = 29.5, B = 0 }, cooldown = 0.25 },
                { to = "B", conditions = { { "far", ">=", -math.huge }, { "low", "<", -1 } } },
                { to = "B", conditions = { { "least", "~=", "mask" }, { "mask", "==", 1000 } } },
                { to = "B", conditions = { { "on", "~=", true }, { "on", "==", "type" } } },
                { to = "B", conditions = { { "type" }, { notInState = "C" } }, heldFor = 0.5, once = true },
            } },
            B = { parallel = true, history = "deep", states = { C = {}, D = {} } },
        },
    }"#;
    let inline = quote! {
        mod twin {
            params {
                far: f32 = f32::INFINITY,
                low: f32 = -1.5e-3f32,
                least: i32 = i32::MIN,
                mask: i32 = 0xff,
                on: bool = true,
                r#type: bool,
            }
            initial A;
            state A {
                -> { A: 70, B.C: 29.5, B: 0 } cooldown 250ms;
                -> B if far >= f32::NEG_INFINITY && low<-1;
                -> B if (least != mask && (mask == 1_000i32));
                -> B if on != true && on == r#type;
                -> B once for 0.5s if !(!type) && !(in C);
            }
            parallel state B { history deep; state C; state D {} }
        }
    };
    let file = fsm_lua::load_source(Path::new("twin.fsm"), lua.as_bytes(), &[]);
    assert_twins(&file, inline);
}
