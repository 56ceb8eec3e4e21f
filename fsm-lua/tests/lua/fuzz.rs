//! Random expressions. Any text gives a well-typed tree or errors that point into it.

use fastrand::Rng;
use fsm_compiler::check::ConditionChecker;
use fsm_compiler::model::{Arithmetic, Expr, Function, Node, Type};
use fsm_compiler::syntax::Span;

use crate::support::{accepted, computing, sample, without_spans};

const SCRAPS: &[&str] = &[
    "(",
    ")",
    ",",
    "=",
    "==",
    "<",
    "&&",
    "!",
    "-",
    "%",
    "/",
    ".",
    "'",
    "\"",
    "\\",
    " not ",
    " and ",
    " or ",
    "if(",
    "lookup(",
    "min(",
    "random(",
    "inState(",
    "Day = ",
    "Calm",
    "phase",
    "hit",
    "low",
    "mood",
    "1e",
    "1e999",
    "2147483648",
    "0x",
    "inf",
    "é",
    "\u{301}",
    "“",
    "\0",
    "\n",
];

/// The forms of a bool, an int, a float and a `phase`. A capital after `$` stands for one of those.
const FORMS: [(char, &[&str], &[&str]); 4] = [
    (
        'B',
        &["seen", "hit", "low", "true", "inState(Combat.Aim)"],
        &[
            "not $B",
            "$B and $I < $F",
            "($F >= $I or $B) ~= $B",
            "$B == $B",
            "phase > $E",
            "if($B, $B, $B)",
        ],
    ),
    (
        'I',
        &["ammo", "3", "-7"],
        &[
            "$I + $I",
            "$I - $I",
            "$I * $I",
            "$I % $I",
            "-abs($I)",
            "round($F)",
            "clamp($I, $I, $I)",
        ],
    ),
    (
        'F',
        &["health", "stun", "2.5", "inf"],
        &[
            "$F - $I",
            "$I / $F",
            "$F * $F",
            "-max($F, $I)",
            "lookup($I, $F, $I)",
            "lookup(time, Night = $I, Day = $F)",
        ],
    ),
    (
        'E',
        &["phase", "mood", "Calm"],
        &["if($B, $E, $E)", "lookup($I, $E, $E)"],
    ),
];

/// A well-typed expression, with parentheses around each operation.
fn generate(rng: &mut Rng, ty: char, depth: usize) -> String {
    let &(_, leaves, forms) = FORMS.iter().find(|form| form.0 == ty).unwrap();
    if depth == 0 || rng.u8(..5) == 0 {
        return (*rng.choice(leaves).unwrap()).to_owned();
    }
    let mut pieces = rng.choice(forms).unwrap().split('$');
    let mut text = format!("({}", pieces.next().unwrap());
    for piece in pieces {
        text += &generate(rng, piece.chars().next().unwrap(), depth - 1);
        text += &piece[1..];
    }
    text + ")"
}

fn damage(rng: &mut Rng, text: &mut String) {
    let start = text.floor_char_boundary(rng.usize(..=text.len()));
    let end = text.floor_char_boundary(start + rng.usize(..8));
    let times = if rng.u8(..20) == 0 {
        rng.usize(..1_500)
    } else {
        rng.usize(..2)
    };
    text.replace_range(start..end, &rng.choice(SCRAPS).unwrap().repeat(times));
}

fn checker() -> ConditionChecker {
    let loaded = sample(computing(
        "formulas = { low = 'ammo < 2', mood = 'if(low, Angry, phase)' },",
    ));
    ConditionChecker::new(accepted(&loaded).clone())
}

fn check(checker: &mut ConditionChecker, text: &str) -> Option<Expr> {
    let span = &mut |bytes: std::ops::Range<usize>| {
        assert!(text.get(bytes).is_some(), "a span is not in {text:?}");
        Span(0)
    };
    let checked = fsm_lua::condition(checker, text, span);
    checked
        .inspect_err(|errors| assert!(!errors.is_empty(), "{text:?}"))
        .ok()
}

/// The promise of the model: operands have exactly the types that their operation takes.
fn is_well_typed(expr: &Expr) -> bool {
    let types: Vec<Type> = expr.operands().iter().map(|it| it.ty).collect();
    let all_own = |types: &[Type]| types.iter().all(|&ty| ty == expr.ty);
    match &expr.node {
        Node::ToFloat(int) => {
            (int.ty, expr.ty) == (Type::Int, Type::Float) && !matches!(int.node, Node::Constant(_))
        }
        Node::Compare(..) => types[0] == types[1] && expr.ty == Type::Bool,
        Node::Arithmetic(_, Arithmetic::Divide, _) => all_own(&types) && expr.ty == Type::Float,
        Node::Arithmetic(_, Arithmetic::Modulo, _) => all_own(&types) && expr.ty == Type::Int,
        Node::Call(Function::Floor | Function::Round, _) => expr.ty == Type::Int,
        Node::Call(Function::If, _) => types[0] == Type::Bool && all_own(&types[1..]),
        Node::Call(Function::Lookup, _) => {
            matches!(types[0], Type::Int | Type::Enum(_)) && all_own(&types[1..])
        }
        _ => all_own(&types),
    }
}

#[test]
fn an_expression_is_read_back_from_its_own_text() {
    let (mut rng, mut checker) = (Rng::with_seed(1), checker());
    for _ in 0..1_000 {
        let written = format!("{} == true", generate(&mut rng, 'B', 4));
        let expr = check(&mut checker, &written).expect(&written);
        expr.walk(&mut |part| assert!(is_well_typed(part), "{written}"));
        let shown = checker.machine().expr_text(&expr);
        let again = check(&mut checker, &shown).expect(&shown);
        // Text leaves out the parentheses of an `and` inside an `and`, which mean nothing.
        let significant = |expr: &Expr| {
            let mut parts = Vec::new();
            expr.walk(&mut |part| match &part.node {
                Node::All(_) => {}
                _ if part.operands().is_empty() => parts.push(without_spans(part)),
                Node::Compare(_, operator, _) => parts.push(format!("{operator:?}")),
                Node::Arithmetic(_, operator, _) => parts.push(format!("{operator:?}")),
                node => parts.push(format!("{:?}", std::mem::discriminant(node))),
            });
            parts
        };
        assert_eq!(significant(&again), significant(&expr), "{written}");
    }
}

#[test]
fn damaged_text_is_refused_or_well_typed() {
    let (mut rng, mut checker) = (Rng::with_seed(2), checker());
    let mut accepted = 0;
    for _ in 0..10_000 {
        let mut text = generate(&mut rng, 'B', 3);
        for _ in 0..rng.usize(1..4) {
            damage(&mut rng, &mut text);
        }
        if let Some(expr) = check(&mut checker, &text) {
            expr.walk(&mut |part| assert!(is_well_typed(part), "{text}"));
            accepted += 1;
        }
    }
    assert!((100..5_000).contains(&accepted), "{accepted}");
}

#[test]
fn damaged_formulas_in_a_file_are_reported_on_their_line() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..200 {
        let [low, mood] = ['B', 'E'].map(|ty| {
            let mut text = generate(&mut rng, ty, 2);
            if rng.bool() {
                damage(&mut rng, &mut text);
            }
            text
        });
        // Lua reads all of Rust's escapes that these texts need.
        let loaded = sample(computing(&format!(
            "formulas = {{ low = {low:?}, mood = {mood:?} }},"
        )));
        if loaded.machine.is_none() {
            let lines: Vec<_> = loaded.reports.iter().map(|it| it.place.line).collect();
            assert!(
                !lines.is_empty() && lines.iter().all(|&line| line == 16),
                "{low:?} {mood:?}"
            );
        }
    }
}
