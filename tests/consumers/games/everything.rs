fsm_runtime::include_fsm!(guard);

fsm_macros::fsm! {
    mod door {
        initial Shut;
        state Shut { -> Open; }
        state Open;
    }
}

fn main() {
    fsm_test::assert_passes("machines");
    assert_eq!(fsm_reload::poll().error(), None);

    let mut brain = guard::Machine::new();
    brain.fire_was_hit();
    fsm_recorder::Recorder::new().update(&mut brain, 0.1, &mut ());

    let bytes = std::fs::read("assets/guard.fsmb").unwrap();
    let definition = fsm_table::Definition::load(&bytes).unwrap();
    let mut loaded = fsm_table::Instance::new(&definition);
    loaded.fire(definition.param("wasHit").unwrap()).unwrap();
    loaded.update(0.1, &mut ());
    let name = definition.state_name(loaded.state()).unwrap();

    let mut door = door::Machine::new();
    fsm_link::Tap::default().update(&mut door, 0.1, &mut ());
    println!("{:?} {name} {:?}", brain.state(), door.state());
}
