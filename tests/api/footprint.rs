//! What an agent costs.

use allocation_counter::measure;
use fsm_table::{Definition, Instance, Taken};

use crate::{boss, guard, mob, sentry};

#[test]
fn a_guard_takes_sixteen_bytes_and_stores_no_generator() {
    assert!(size_of::<guard::Machine>() <= 16);
    assert_eq!(guard::Machine::with_seed(7), guard::Machine::new());
}

#[test]
fn the_manual_has_the_sizes_of_agents() {
    let interpreted = |bytes: &[u8]| {
        let definition = Definition::load(bytes).unwrap();
        size_of::<Instance>() as u64 + measure(|| _ = Instance::new(&definition)).bytes_total
    };
    let guard = interpreted(include_bytes!(concat!(env!("OUT_DIR"), "/guard.fsmb")));
    let mob = interpreted(include_bytes!(concat!(env!("OUT_DIR"), "/mob.fsmb")));
    assert_eq!((guard, mob, size_of::<mob::Machine>()), (80, 136, 32));
    assert_eq!(
        [size_of::<guard::Change>(), size_of::<mob::Change>()],
        [16; 2]
    );
}

#[test]
fn machines_are_plain_values() {
    fn plain<M: Copy + Default + PartialEq + std::fmt::Debug + Send + Sync + 'static>(new: M) {
        assert_eq!(new, M::default());
    }
    plain(const { guard::Machine::new() });
    plain(const { mob::Machine::new() });
    plain(const { boss::Machine::new() });
    plain(const { sentry::Machine::new() });
}

#[test]
fn steps_allocate_nothing() {
    let (mut guard, mut mob, mut boss) = (
        guard::Machine::new(),
        mob::Machine::new(),
        boss::Machine::new(),
    );
    let mut taken = 0;
    let allocations = measure(|| {
        for health in (0..100_u8).rev().map(f32::from) {
            guard.set_health(health);
            guard.fire_was_hit();
            mob.set_health(health);
            mob.fire_was_hit();
            boss.set_health(health);
            taken += guard.update(0.5, &mut ()).len() + mob.settle(0.5, &mut ()).len();
            taken += boss.update(0.5, &mut ()).len();
        }
    });
    assert!(taken > 50);
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_warm_crowd_allocates_nothing() {
    let mut crowd = guard::Crowd::new(1_000);
    crowd.send_all("wasHit");
    let mut tick = |distance: f32| {
        crowd.columns().distance_to_player.fill(distance);
        crowd.update(0.1);
        assert_eq!(crowd.changes().len(), 1_000);
        assert!(crowd.batches().0[guard::State::Patrol].is_empty());
    };
    tick(9.0);
    assert_eq!(
        measure(|| [1.0, 9.0, 1.0].into_iter().for_each(tick)).count_total,
        0
    );
}

#[test]
fn a_warm_crowd_allocates_nothing_in_chunks_or_on_rayon() {
    let mut crowd = guard::Crowd::new(1_000);
    crowd.send_all("wasHit");
    let mut tick = |distance: f32, update: fn(&mut guard::Crowd)| {
        crowd.columns().distance_to_player.fill(distance);
        update(&mut crowd);
        assert_eq!(crowd.changes().len(), 1_000);
    };
    let mut both_ways = || {
        tick(9.0, |crowd| crowd.par_update(0.1));
        tick(1.0, |crowd| {
            crowd.in_chunks(4, |chunks| chunks.for_each(|mut chunk| chunk.update(0.1)));
        });
    };
    // Allocations are counted for one thread, so the pool has no other.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    pool.unwrap().install(|| {
        both_ways();
        assert_eq!(measure(both_ways).count_total, 0);
    });
}

#[test]
fn a_crowd_of_guards_takes_at_most_eighteen_bytes_each() {
    const GUARDS: usize = 100_000;
    let held = measure(|| {
        let mut crowd = guard::Crowd::new(GUARDS);
        crowd.columns().was_hit[..GUARDS / 100].fill(true);
        crowd.update(0.1);
    });
    assert!(
        (15 * GUARDS..=18 * GUARDS).contains(&(held.bytes_max as usize)),
        "{held:?}"
    );
}

#[test]
fn agents_share_their_definition_and_a_quiet_update_allocates_nothing() {
    let boss = Definition::load(include_bytes!(concat!(env!("OUT_DIR"), "/boss.fsmb"))).unwrap();
    // Its registers.
    assert_eq!(measure(|| _ = Instance::new(&boss)).count_total, 1);
    let door = Definition::load(include_bytes!(concat!(env!("OUT_DIR"), "/door.fsmb"))).unwrap();
    let mut door = Instance::new(&door);
    assert_eq!(measure(|| _ = door.update(0.1, &mut ())).count_total, 0);
}

#[test]
fn update_into_allocates_nothing() {
    let boss = Definition::load(include_bytes!(concat!(env!("OUT_DIR"), "/boss.fsmb"))).unwrap();
    let health = boss.param("health").unwrap();
    let (mut agent, mut twin) = (Instance::new(&boss), Instance::new(&boss));
    let (mut taken, mut count) = (Taken::new(&boss), 0);
    for value in (0..100_u8).rev().map(f32::from) {
        let allocations = measure(|| {
            agent.set(health, value).unwrap();
            agent.update_into(0.5, &mut (), &mut taken);
        });
        twin.set(health, value).unwrap();
        assert_eq!(allocations.count_total, 0);
        assert_eq!(*taken, *twin.update(0.5, &mut ()));
        count += taken.len();
    }
    assert!(count > 0);
}
