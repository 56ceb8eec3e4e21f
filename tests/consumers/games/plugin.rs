use bevy_app::{App, TaskPoolPlugin, Update};
use fsm_bevy::{Agent, FsmPlugin};

fsm_macros::fsm! {
    mod door {
        initial Shut;
        state Shut { -> Open; }
        state Open;
    }
}

fn main() {
    let plugin = FsmPlugin::<door::Machine>::new().in_schedule(Update);
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), bevy_time::TimePlugin, plugin));
    let door = app.world_mut().spawn(Agent::new(door::Machine::new())).id();
    app.update();
    let door: &Agent<door::Machine> = app.world().get(door).unwrap();
    println!("{:?}", door.state());
}
