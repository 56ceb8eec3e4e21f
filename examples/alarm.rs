//! One guard sees the player, and its alarm reaches every guard in its room and the door, which is
//! another kind of machine.
//!
//! Events are delivered after all agents have updated, so the order of agents does not matter.

fsm_runtime::include_fsm!(door);
fsm_runtime::include_fsm!(sentry);

const DT: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Room {
    Hall,
    Vault,
}

#[derive(Debug, PartialEq)]
struct Castle {
    guards: [(Room, sentry::Machine); 4],
    doors: [(Room, door::Machine); 2],
}

impl Castle {
    fn new() -> Self {
        let rooms = [Room::Hall, Room::Hall, Room::Hall, Room::Vault];
        Self {
            guards: std::array::from_fn(|n| (rooms[n], sentry::Machine::with_seed(n as u64))),
            doors: [Room::Hall, Room::Vault].map(|room| (room, door::Machine::new())),
        }
    }

    fn update(&mut self, order: [usize; 4]) {
        let mut mail = Vec::new();
        for index in order {
            let (room, guard) = &mut self.guards[index];
            let taken = guard.update(DT, &mut ());
            mail.extend(taken.iter().filter_map(|it| Some((*room, it.event()?))));
        }
        for (_, door) in &mut self.doors {
            door.update(DT, &mut ());
        }

        for (origin, event) in mail {
            for (_, guard) in self.guards.iter_mut().filter(|(room, _)| *room == origin) {
                guard.send(event);
            }
            for (_, door) in self.doors.iter_mut().filter(|(room, _)| *room == origin) {
                door.send(event);
            }
        }
    }

    /// Guard 1 sees the player on the seventh tick.
    fn play(order: [usize; 4], mut each_tick: impl FnMut(&Self)) -> Self {
        let mut castle = Self::new();
        for tick in 0..8 {
            castle.guards[1].1.set_sees_player(tick >= 6);
            castle.update(order);
            each_tick(&castle);
        }
        castle
    }
}

fn main() {
    let row = |cells: Vec<String>| {
        cells
            .iter()
            .map(|it| format!("{it:16}"))
            .collect::<String>()
    };
    let Castle { guards, doors } = Castle::new();
    let guards = guards.map(|(room, _)| format!("{room:?} guard"));
    let doors = doors.map(|(room, _)| format!("{room:?} door"));
    println!("{}", row([&guards[..], &doors].concat()));
    Castle::play([0, 1, 2, 3], |castle| {
        let guards = castle.guards.map(|(_, it)| format!("{:?}", it.state()));
        let doors = castle.doors.map(|(_, it)| format!("{:?}", it.state()));
        println!("{}", row([&guards[..], &doors].concat()));
    });
}

#[test]
fn the_alarm_reaches_one_room_in_any_order_of_updates() {
    use sentry::State::{Chase, Idle, Search};

    let castle = Castle::play([0, 1, 2, 3], |_| {});
    for ((_, guard), expected) in castle.guards.iter().zip([Search, Chase, Search, Idle]) {
        assert!(guard.is_in(expected), "{guard:?}");
    }
    let doors = castle.doors.map(|(_, door)| door.state());
    assert_eq!(doors, [door::State::Locked, door::State::Open]);
    for order in [[3, 2, 1, 0], [1, 0, 3, 2], [2, 3, 0, 1]] {
        assert_eq!(Castle::play(order, |_| {}), castle);
    }
}

#[test]
fn idle_guards_look_around_seven_times_in_ten() {
    let looks = (0..10_000).filter(|&seed| {
        let mut guard = sentry::Machine::with_seed(seed);
        guard.update(1.0, &mut ());
        guard.is_in(sentry::State::IdleLookAround)
    });
    assert!((6_850..7_150).contains(&looks.count()));
}
