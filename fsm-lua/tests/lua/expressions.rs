//! What an expression means, and how large it may be.

use fsm_compiler::model::{Amount, Constant, Expr, FormulaId, Machine, Node, ParameterId, Type};

use crate::support::{accepted, computing, refusal, sample};

const PHASE: Type = Type::Enum(ParameterId(4));

/// A machine whose first formula is `text`.
fn with_formula(text: &str) -> Machine {
    accepted(&sample(computing(&format!(
        "formulas = {{ f = [[{text}]] }},"
    ))))
    .clone()
}

/// Each operation in parentheses, with floats and conversions made plain.
fn shape(machine: &Machine, expr: &Expr) -> String {
    let head = match &expr.node {
        Node::Constant(Constant::Float(number)) => return format!("{number:?}"),
        Node::Constant(_) | Node::Parameter(_) | Node::Formula(_) | Node::InState(_) => {
            return machine.expr_text(expr);
        }
        Node::Not(_) => "not",
        Node::Negate(_) => "neg",
        Node::ToFloat(_) => "float",
        Node::All(_) => "and",
        Node::Any(_) => "or",
        Node::Compare(_, operator, _) => operator.symbol(machine.dialect),
        Node::Arithmetic(_, operator, _) => operator.symbol(),
        Node::Call(function, _) => function.name(machine.dialect),
    };
    let operands: Vec<_> = expr
        .operands()
        .into_iter()
        .map(|it| shape(machine, it))
        .collect();
    format!("({head} {})", operands.join(" "))
}

#[track_caller]
fn assert_means(rows: &[(&str, &str, Type)]) {
    for &(text, expected, ty) in rows {
        let machine = with_formula(text);
        let value = &machine[FormulaId(0)].value;
        assert_eq!(
            (shape(&machine, value).as_str(), value.ty),
            (expected, ty),
            "{text}"
        );
    }
}

#[test]
fn operators_bind_as_in_lua() {
    assert_means(&[
        (
            "seen or hit and not seen or hit",
            "(or seen (and hit (not seen)) hit)",
            Type::Bool,
        ),
        ("not seen != hit", "(~= (not seen) hit)", Type::Bool),
        (
            "1 - 2 - ammo * 3 % 4",
            "(- (- 1 2) (% (* ammo 3) 4))",
            Type::Int,
        ),
        (
            "-ammo * (1 + 2) <= - -3",
            "(<= (* (neg ammo) (+ 1 2)) (neg -3))",
            Type::Bool,
        ),
        ("ammo--1", "(- ammo -1)", Type::Int),
    ]);
}

#[test]
fn an_int_becomes_a_float_only_where_one_is_needed() {
    assert_means(&[
        ("7 / 2", "(/ 7.0 2.0)", Type::Float),
        ("ammo + 1 < stun", "(< (float (+ ammo 1)) stun)", Type::Bool),
        (
            "clamp(ammo, 0, 2.5)",
            "(clamp (float ammo) 0.0 2.5)",
            Type::Float,
        ),
        (
            "max(abs(ammo), -2147483648)",
            "(max (abs ammo) -2147483648)",
            Type::Int,
        ),
        (
            "round(ammo) + floor(1e-05)",
            "(+ (round ammo) (floor 1e-5))",
            Type::Int,
        ),
        (
            "lookup(ammo, 1, .5, -inf, 2.)",
            "(lookup ammo 1.0 0.5 -inf 2.0)",
            Type::Float,
        ),
    ]);
}

#[test]
fn an_enum_gives_its_values_to_what_is_beside_it() {
    assert_means(&[
        ("Angry <= phase", "(<= Angry phase)", Type::Bool),
        (
            "if(seen, Calm, Angry) == phase",
            "(== (if seen Calm Angry) phase)",
            Type::Bool,
        ),
        (
            "if(seen, WornOut, phase)",
            "(if seen worn out phase)",
            PHASE,
        ),
        (
            "lookup(time, Night = phase, Day = if(seen, Calm, Angry))",
            "(lookup time (if seen Calm Angry) phase)",
            PHASE,
        ),
    ]);
}

#[test]
fn a_name_of_several_words_goes_by_its_rust_spelling() {
    assert_means(&[
        ("look_around", "look around", Type::Bool),
        ("inState(Combat.WindUp)", "in Combat.Wind Up", Type::Bool),
        ("inState('Wind Up')", "in Combat.Wind Up", Type::Bool),
    ]);
}

#[test]
fn a_value_comes_before_a_formula_of_its_name() {
    let loaded = sample(computing(
        "formulas = { Angry = 'mood == Angry', mood = 'phase', both = 'Angry and seen' },",
    ));
    let machine = accepted(&loaded);
    let kinds = |id| {
        machine[FormulaId(id)]
            .value
            .operands()
            .iter()
            .map(|it| it.ty)
            .collect::<Vec<_>>()
    };
    assert_eq!((kinds(0), kinds(2)), (vec![PHASE; 2], vec![Type::Bool; 2]));
}

#[test]
fn a_plain_formula_has_its_lua_type() {
    let loaded = sample(computing(
        "formulas = { a = 3, b = 3.0, gone = nil, c = false },",
    ));
    let types: Vec<_> = accepted(&loaded)
        .formulas
        .iter()
        .map(|it| it.value.ty)
        .collect();
    assert_eq!(types, [Type::Int, Type::Float, Type::Bool]);
}

#[test]
fn text_has_only_the_parentheses_that_it_needs() {
    for (written, shown) in [
        ("((ammo + 1)) * (2 * (health))", "(ammo + 1) * (2 * health)"),
        (
            "(seen and (ammo != 1)) or (not (inState(Aim)))",
            "seen and ammo ~= 1 or not inState(Combat.Aim)",
        ),
        ("not (seen or hit)", "not (seen or hit)"),
        ("not inState(Aim)", "not in Combat.Aim"),
        (
            "lookup(time, Night = 2, Day = -(-ammo))",
            "lookup(time, Day = - -ammo, Night = 2)",
        ),
    ] {
        let machine = with_formula(written);
        assert_eq!(machine.expr_text(&machine[FormulaId(0)].value), shown);
    }
}

#[test]
fn an_outermost_and_is_split_and_a_constant_in_quotes_is_computed() {
    let loaded = sample(computing(
        "anyState = { { to = 'Idle', heldFor = '2', cooldown = 2,
            conditions = { 'seen and (not hit and ammo < 1)', { 'time', '==', 'Night' }, { 'stun', '<', 'health' } } } },",
    ));
    let machine = accepted(&loaded);
    let requirements = &machine.transitions[0].requirements;
    let texts: Vec<_> = requirements
        .conditions
        .iter()
        .map(|it| machine.expr_text(it))
        .collect();
    assert_eq!(
        texts,
        [
            "seen",
            "not hit",
            "ammo < 1",
            "time == Night",
            "stun < health"
        ]
    );
    assert!(matches!(requirements.held_for, Some(Amount::Computed(_))));
    assert_eq!(requirements.cooldown, Some(Amount::Fixed(2.0)));
}

/// Formulas `f0` to `f{last}`, each made of the one before by `pattern`, and the last written first.
fn chain(last: usize, pattern: &str) -> String {
    computing(&format!(
        "formulas = (function(all)
            for i = {last}, 1, -1 do all['f' .. i] = ('{pattern}'):gsub('@', 'f' .. i - 1) end
            all.f0 = 'ammo'
            return all
        end)({{}}),"
    ))
}

#[test]
fn parameters_are_found_through_formulas_once_each() {
    let loaded = sample(chain(10, "if(seen, @, @)"));
    let machine = accepted(&loaded);
    assert_eq!(
        machine.parameters_in(&machine[FormulaId(0)].value),
        [ParameterId(2), ParameterId(1)]
    );
}

#[test]
fn formulas_that_double_are_refused_once() {
    let loaded = sample(chain(60, "@ + @"));
    assert_eq!(
        refusal(&loaded).1,
        "an expression can have at most 10000 parts, once formulas are written out"
    );
}

#[test]
fn depth_counts_through_formulas() {
    const TOO_DEEP: &str = "an expression can be at most 128 levels deep";
    accepted(&sample(chain(127, "@")));
    assert_eq!(refusal(&sample(chain(128, "@"))).1, TOO_DEEP);
    for pattern in ["@", "if(seen, @, 1)", "if(@ == 1, 1, 2)"] {
        assert_eq!(refusal(&sample(chain(1_000, pattern))).1, TOO_DEEP);
    }
    let sum = |terms: usize| {
        sample(computing(&format!(
            "formulas = {{ f = '{}' }},",
            vec!["1"; terms].join("+")
        )))
    };
    accepted(&sum(128));
    assert_eq!(refusal(&sum(129)).1, TOO_DEEP);
}

#[test]
fn nesting_and_length_have_limits() {
    let formula = |text: String| sample(computing(&format!("formulas = {{ f = '{text}' }},")));
    for (open, close) in [("(", ")"), ("abs(", ")"), ("-", "")] {
        let nested = |depth| formula(open.repeat(depth) + "ammo" + &close.repeat(depth));
        accepted(&nested(64));
        assert_eq!(
            refusal(&nested(65)).1,
            "parentheses, calls and signs can nest at most 64 deep"
        );
    }
    accepted(&formula(format!("{:4096}", 1)));
    assert_eq!(
        refusal(&formula(format!("{:4097}", 1))).1,
        "an expression can be at most 4096 bytes long"
    );
}

#[test]
fn all_expressions_together_have_a_limit() {
    // `f11` has 8,189 parts, and the formulas have 16,344 together.
    let used = |times: usize| {
        let entries = "{ to = 'Idle', cooldown = 'f11' },".repeat(times);
        sample(
            chain(11, "@ + @")
                .replace("events =", &format!("anyState = {{ {entries} }}, events =")),
        )
    };
    accepted(&used(120));
    for times in [121, 500] {
        assert_eq!(
            refusal(&used(times)).1,
            "a machine's expressions can have at most 1000000 parts, once formulas are written out"
        );
    }
}
