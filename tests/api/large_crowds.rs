//! The crowd of a large machine skips the agents whose inputs have not moved far enough to matter.

fsm_runtime::include_fsm!(maze);

const AGENTS: usize = 150;

#[test]
fn the_maze_is_large_enough_for_that() {
    use fsm_runtime::internal::crowd::Storage;
    assert_ne!(size_of::<<maze::CrowdStorage as Storage>::Leeway>(), 0);
}

#[test]
fn no_way_of_writing_goes_unnoticed() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut crowd = maze::Crowd::new(AGENTS);
    let mut machines = [maze::Machine::new(); AGENTS];
    let mut taken = 0;
    for tick in 0..1_500 {
        let agent = random.usize(..AGENTS);
        let machine = &mut machines[agent];
        let light = match random.u8(..10) {
            0 => f32::NAN,
            _ => f32::from(random.i8(-10..110)),
        };
        let (noise, is_calm) = (random.i32(-2..12), random.bool());
        let write = |columns: maze::Columns, place: usize, machine: &mut maze::Machine| {
            (columns.light[place], columns.noise[place]) = (light, noise);
            columns.is_calm[place] = is_calm;
            machine.set_light(light);
            machine.set_noise(noise);
            machine.set_is_calm(is_calm);
        };
        match random.u8(..21) {
            0..4 => write(crowd.columns(), agent, machine),
            4..8 => write(crowd.batches().1, agent, machine),
            8..12 => crowd.in_chunks(3, |mut chunks| {
                let mut chunk = chunks.find(|it| it.range().contains(&agent)).unwrap();
                let place = agent - chunk.range().start;
                write(chunk.columns(), place, machine);
            }),
            12..16 => assert!(crowd.send(agent, "alarm") && machine.send("alarm")),
            16 => {
                crowd.send_all("alarm");
                machines.iter_mut().for_each(maze::Machine::fire_alarm);
            }
            _ => {}
        }
        match random.u8(..3) {
            0 => crowd.update(0.125),
            1 => crowd.par_update(0.125),
            _ => crowd.in_chunks(2, |chunks| chunks.for_each(|mut it| it.update(0.125))),
        }
        for (agent, machine) in machines.iter_mut().enumerate() {
            taken += machine.update(0.125, &mut ()).len();
            assert_eq!(crowd.state(agent), machine.state(), "{agent} at {tick}");
        }
    }
    assert!(taken > 10 * AGENTS);
}
