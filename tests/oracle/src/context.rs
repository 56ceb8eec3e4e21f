//! A generated `Context` has a method for each parameter, and no way to reach one by number.

use fsm_compiler::model::{Kind, Machine};
use fsm_compiler::names::{field, snake, variant};

/// A rule for `macro_rules!`, for a build script to write. It turns the name of `module` into
/// `fn read(&Context) -> Vec<Value>` and `fn write(&mut Context, Input)`.
pub fn context_rule(module: &str, machine: &Machine) -> String {
    let (mut reads, mut writes) = (String::new(), String::new());
    for (number, parameter) in machine.parameters.iter().enumerate() {
        let name = &parameter.name.value;
        let (read, method) = (format!("cx.params().{}", field(name)), snake(name));
        let (read, value) = match parameter.kind {
            Kind::Float | Kind::Timer => (format!("Float({read})"), "value.float()".to_owned()),
            Kind::Int => (format!("Int({read})"), "value.int()".to_owned()),
            Kind::Bool | Kind::Trigger => (format!("Bool({read})"), "value.bool()".to_owned()),
            Kind::Enum => {
                let ty = format!("{module}::values::{}", variant(name));
                let values = parameter.values.iter().map(|it| variant(&it.value));
                let values = String::from_iter(values.map(|it| format!("{ty}::{it},")));
                let position = format!("[{values}].iter().position(|&it| it == {read}).unwrap()");
                (
                    format!("Enum({position} as u8)"),
                    format!("[{values}][value.position()]"),
                )
            }
        };
        reads += &format!("fsm_oracle::Value::{read},");
        let id = format!("ParameterId({number})");
        writes += &match (parameter.kind, parameter.carries) {
            (Kind::Trigger, Some(_)) => continue,
            (Kind::Trigger, None) => format!("Fire({id}) | Set({id}, _) => cx.fire_{method}(),"),
            _ => format!("Set({id}, value) => cx.set_{method}({value}),"),
        };
    }
    format!(
        "({module}) => {{
            #[allow(unused)]
            fn read(cx: &Context) -> Vec<fsm_oracle::Value> {{ vec![{reads}] }}
            #[allow(unused, clippy::match_single_binding)]
            fn write(cx: &mut Context, input: fsm_oracle::Input) {{
                use {{fsm_compiler::model::ParameterId, fsm_oracle::Input::*}};
                match input {{ {writes} _ => panic!(\"a callback cannot {{input:?}}\") }}
            }}
        }};\n"
    )
}
