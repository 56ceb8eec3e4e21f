//! Where a machine can stand, and what it can be called.

use fsm_macros::fsm;

mod outer {
    fsm_macros::fsm! {
        pub(super) mod first { initial A; state A { -> B; } state B; }
        pub(in crate::placement) mod second { initial B; state B; }
    }
}

#[test]
fn machines_share_a_module() {
    let mut machine = outer::first::Machine::new();
    machine.update(0.0, &mut ());
    assert_eq!(machine.state(), outer::first::State::B);
    assert_eq!(outer::second::State::ALL, [outer::second::State::B]);
}

#[test]
fn a_machine_stands_in_a_function() {
    fsm! {
        mod lamp {
            initial Off;
            state Off { -> On after 500ms; }
            state On;
        }
    }

    struct Bulb(bool);

    impl lamp::Behavior for Bulb {
        fn enter_on(&mut self, _: &mut lamp::Context) {
            self.0 = true;
        }
    }

    let (mut machine, mut bulb) = (lamp::Machine::new(), Bulb(false));
    machine.update(0.25, &mut bulb);
    assert!(!bulb.0);
    machine.update(0.25, &mut bulb);
    assert!(bulb.0);
}

#[test]
fn cfg_chooses_between_machines() {
    fsm! {
        #[cfg(not(test))]
        mod chosen { initial Shipped; state Shipped; state Unreachable; }
        #[cfg(test)]
        mod chosen { initial Tested; state Tested; }
    }
    assert_eq!(chosen::State::ALL, [chosen::State::Tested]);
}

#[test]
fn keywords_are_names() {
    fsm! {
        mod r#match {
            params { r#in: bool = true, after: bool = true, state: i32, r#type: trigger }
            events { emit }
            initial Option;
            state Option { -> r#pop if r#in && after && state == 0 && type after 0s emit emit; }
            state pop { -> Self; }
            state Self;
        }
    }
    let mut machine = r#match::Machine::new();
    machine.fire_type();
    assert!(machine.params().in_ && machine.params().type_);
    machine.update(0.0, &mut ());
    assert_eq!(r#match::State::from_name("pop"), Some(machine.state()));
    machine.update(0.0, &mut ());
    assert_eq!(machine.state(), r#match::State::Self_);
}
