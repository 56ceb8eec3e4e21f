//! A real link to a studio that misbehaves. The test is both the game and the studio.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use fsm_link::Link;
use fsm_link::wire::{self, AgentId, Command, GREETING, Report, Setting};

use crate::client::eventually;
use crate::inline::wolf::{Machine, State};

fn listen() -> (TcpListener, Link) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let link = Link::on_port(listener.local_addr().unwrap().port());
    (listener, link)
}

fn accept(listener: &TcpListener, answer: &[u8]) -> TcpStream {
    let (mut stream, _) = listener.accept().unwrap();
    stream.read_exact(&mut [0; GREETING.len()]).unwrap();
    stream.write_all(answer).unwrap();
    stream
}

/// Reads reports until one lists agents.
fn listed(stream: &TcpStream) -> Vec<AgentId> {
    loop {
        if let Report::Listed(listings) = wire::receive(stream).unwrap() {
            return listings.iter().map(|it| it.agent).collect();
        }
    }
}

#[test]
fn the_game_goes_on_as_before_when_the_studio_is_gone() {
    let (listener, link) = listen();
    let (mut brain, mut tap) = (Machine::new(), link.tap("alpha"));
    let mut update = || {
        brain.set_hunger(0.0);
        tap.update(&mut brain, 0.1, &mut ());
        brain.state()
    };
    update();
    for parting in [&[][..], &[255; 9]] {
        let mut stream = accept(&listener, &GREETING);
        let hungry = vec![("hunger".to_owned(), Setting::Float(9.0))];
        wire::send(&stream, &Command::Override(listed(&stream)[0], hungry)).unwrap();
        wire::send(&stream, &Command::Pause).unwrap();
        eventually(|| link.is_paused());
        assert_eq!(update(), State::Hunt);

        stream.write_all(parting).unwrap();
        let _still_open = (!parting.is_empty()).then_some(stream);
        eventually(|| link.may_advance());
        assert_eq!(update(), State::Roam);
    }
}

#[test]
fn nothing_is_sent_to_a_program_that_is_no_studio() {
    let (listener, link) = listen();
    let mut tap = link.tap("alpha");
    tap.update(&mut Machine::new(), 0.1, &mut ());
    let mut heard = Vec::new();
    (accept(&listener, b"HTTP/1.1").read_to_end(&mut heard)).unwrap();
    assert!(heard.is_empty());
}

#[test]
fn only_a_watched_agent_sends_its_recording() {
    let (listener, link) = listen();
    let mut pack = [(); 3].map(|()| (Machine::new(), link.tap("wolf")));
    let mut update = || {
        pack.iter_mut()
            .for_each(|it| _ = it.1.update(&mut it.0, 0.1, &mut ()))
    };
    update();
    let stream = accept(&listener, &GREETING);
    let watched = listed(&stream)[1];
    wire::send(&stream, &Command::Watch(watched)).unwrap();
    for _ in 0..3 {
        let report = wire::receive(&stream).unwrap();
        assert!(
            matches!(report, Report::Recorded(agent, _) if agent == watched),
            "{report:?}"
        );
        update();
    }
}
