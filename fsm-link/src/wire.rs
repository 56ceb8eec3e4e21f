//! What a game and the studio say to each other.
//!
//! The game sends [`GREETING`], and the studio sends it back. After that each message is its length
//! in 4 bytes, little-endian, and then itself in postcard.

use std::io::{self, ErrorKind, Read, Write};

use fsm_runtime::Value;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub const USUAL_PORT: u16 = 7417;
pub const PORT_VARIABLE: &str = "FSM_STUDIO_PORT";
/// No HTTP request starts like this, so the page and the game share a port, and no web page can
/// pose as a game. The last byte is the version of these messages.
pub const GREETING: [u8; 8] = *b"\x89FSMLNK1";
pub const LONGEST_MESSAGE: usize = 16 << 20;
/// Longer names of agents are cut to this many bytes.
pub const LONGEST_NAME: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AgentId(pub u64);

/// One version of one machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MachineId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BreakpointId(pub u64);

/// From the game.
#[derive(Debug, Serialize, Deserialize)]
pub enum Report {
    /// A binary definition. It comes before anything that has its id.
    Machine(MachineId, Vec<u8>),
    /// No agent runs this any more.
    Retired(MachineId),
    /// Agents that are new, or have changed state.
    Listed(Vec<Listing>),
    Gone(Vec<AgentId>),
    /// The newest part of a watched agent's recording, as a file.
    Recorded(AgentId, Vec<u8>),
    Status(Status),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub agent: AgentId,
    pub name: String,
    pub machine: MachineId,
    /// The numbers of its innermost active states.
    pub leaves: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub is_paused: bool,
    /// The first breakpoint that was hit since the game was last let go on.
    pub hit: Option<Hit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hit {
    pub breakpoint: BreakpointId,
    pub agent: AgentId,
    pub update: u64,
}

/// From the studio.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Command {
    Watch(AgentId),
    Unwatch(AgentId),
    /// All the parameters that are to be held at a value, in place of the earlier ones.
    Override(AgentId, Vec<(String, Setting)>),
    Act(AgentId, Act),
    /// All the breakpoints of a machine, in place of the earlier ones.
    Arm(MachineId, Vec<Trap>),
    Pause,
    Resume,
    Step,
}

/// Something to do once, before an agent's next update.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Act {
    /// A trigger, and any value that it is to carry.
    Fire(String, Option<Setting>),
    Force(String),
}

/// A value for a parameter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Setting {
    Bool(bool),
    Int(i32),
    Float(f32),
    Name(String),
}

impl From<&Setting> for Value {
    fn from(setting: &Setting) -> Self {
        match *setting {
            Setting::Bool(flag) => flag.into(),
            Setting::Int(number) => number.into(),
            Setting::Float(number) => number.into(),
            Setting::Name(ref name) => name.as_str().into(),
        }
    }
}

/// A breakpoint, in the numbers of one version of a machine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trap {
    pub breakpoint: BreakpointId,
    /// The name of the agents that it is for, unless it is for all.
    pub agent: Option<String>,
    pub test: Test,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Test {
    Enters(u32),
    Takes(u32),
    /// A game has no compiler. So an expression comes as the definition of a small machine, whose
    /// last formula it is, and with what to put into each of that machine's registers.
    Holds(Vec<u8>, Vec<(u32, Input)>),
}

/// A part of an agent, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    Param(u32),
    Formula(u32),
    InState(u32),
}

/// # Errors
///
/// Those of `stream`.
pub fn send(mut stream: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut bytes = postcard::to_extend(message, vec![0; 4]).map_err(io::Error::other)?;
    let length = u32::try_from(bytes.len() - 4).map_err(io::Error::other)?;
    bytes[..4].copy_from_slice(&length.to_le_bytes());
    stream.write_all(&bytes)
}

/// # Errors
///
/// Those of `stream`, or `InvalidData` for a message that is too long or malformed.
pub fn receive<T: DeserializeOwned>(mut stream: impl Read) -> io::Result<T> {
    let invalid = |reason: String| io::Error::new(ErrorKind::InvalidData, reason);
    let mut length = [0; 4];
    stream.read_exact(&mut length)?;
    let length = u32::from_le_bytes(length) as usize;
    if length > LONGEST_MESSAGE {
        let most = LONGEST_MESSAGE >> 20;
        return Err(invalid(format!("a message is longer than {most} MiB")));
    }
    let mut bytes = vec![0; length];
    stream.read_exact(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(|_| invalid("a message is malformed".to_owned()))
}
