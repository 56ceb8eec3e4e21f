//! Machines that `macro_rules!` puts together.

macro_rules! sensor {
    (
        $(#[$attribute:meta])* $visibility:vis $module:ident,
        $(#[$doc:meta])* $name:ident: $kind:ty = $default:literal,
        $condition:expr, $wait:literal, $target:expr, $body:tt
    ) => {
        fsm_macros::fsm! {
            $(#[$attribute])*
            $visibility mod $module {
                params { $(#[$doc])* $name: $kind = $default, armed: bool = true }
                initial Waiting;
                state Waiting { -> $target if armed && $condition after $wait; }
                state Tripped $body
            }
        }
    };
}

sensor! {
    /// Trips in a frost.
    #[allow(flicker, clippy::pedantic, reason = "any lint can be named here")]
    pub(crate) frost,
    /// In Celsius.
    degrees: f32 = -2.5,
    degrees < -5.0 && degrees > -40.0, 1s, Tripped.Loud, { initial Loud; state Loud; }
}

sensor!(switch, closed: bool = true, closed, 0s, Tripped, {});

#[test]
fn every_kind_of_fragment_is_read() {
    let mut machine = frost::Machine::new();
    assert_eq!(machine.params().degrees, -2.5);
    machine.update(1.0, &mut ());
    assert_eq!(machine.state(), frost::State::Waiting);
    machine.set_degrees(-6.0);
    machine.update(0.0, &mut ());
    assert_eq!(machine.state(), frost::State::TrippedLoud);
}

#[test]
fn names_from_the_macro_and_from_its_caller_mix() {
    let mut machine = switch::Machine::new();
    machine.set_armed(false);
    machine.update(0.0, &mut ());
    assert!(machine.params().closed && machine.is_in(switch::State::Waiting));
    machine.set_armed(true);
    machine.update(0.0, &mut ());
    assert_eq!(machine.state(), switch::State::Tripped);
}

#[test]
fn a_fragment_is_negated_as_a_whole() {
    macro_rules! negated {
        ($number:literal, $condition:expr) => {
            fsm_macros::fsm! {
                mod negated {
                    params { value: i32 = -$number, flag: bool = true }
                    initial A;
                    state A { -> B if !$condition && value == 3; }
                    state B;
                }
            }
        };
    }
    negated!(-3, !flag);
    let mut machine = negated::Machine::new();
    machine.update(0.0, &mut ());
    assert_eq!(machine.state(), negated::State::B);
}

#[test]
fn states_come_from_a_repetition() {
    macro_rules! combo {
        ($($from:ident $to:ident $wait:tt),*) => {
            fsm_macros::fsm! {
                mod combo {
                    initial Jab;
                    $(state $from { -> $to after $wait; })*
                }
            }
        };
    }
    combo!(Jab Hook 100ms, Hook Kick 200ms, Kick Jab 1s);
    let mut machine = combo::Machine::new();
    let states = [0.1, 0.1, 0.1].map(|dt| {
        machine.update(dt, &mut ());
        machine.state()
    });
    assert_eq!(
        states,
        [combo::State::Hook, combo::State::Hook, combo::State::Kick]
    );
}
