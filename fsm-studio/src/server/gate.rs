//! Who may ask.
//!
//! Any site that the user visits can send requests to this computer. `Host` shuts out one that has
//! pointed its own name here, `Origin` shuts out the others, and the token shuts out other users.

use hyper::header::{AUTHORIZATION, HOST, ORIGIN};
use hyper::{HeaderMap, StatusCode};

pub type Refusal = (StatusCode, String);

pub struct Gate {
    pub port: u16,
    token: String,
}

impl Gate {
    pub fn new(port: u16) -> Result<Self, String> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| format!("cannot make a token: {error}"))?;
        let token = format!("{:032x}", u128::from_le_bytes(bytes));
        Ok(Self { port, token })
    }

    /// The token is in the fragment, which a browser sends to nobody.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/#token={}", self.port, self.token)
    }

    pub fn check_origin(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let forbidden = |reason: &str| (StatusCode::FORBIDDEN, reason.to_owned());
        let host = ["127.0.0.1", "localhost"]
            .map(|name| format!("{name}:{}", self.port))
            .into_iter()
            .find(|ours| headers.get_all(HOST).iter().eq([ours]))
            .ok_or_else(|| forbidden("the studio answers only to 127.0.0.1 and localhost"))?;
        let ours = format!("http://{host}");
        match headers.get_all(ORIGIN).iter().all(|it| *it == ours) {
            true => Ok(()),
            false => Err(forbidden("the studio answers only to its own page")),
        }
    }

    pub fn check_token(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let wanted = format!("Bearer {}", self.token);
        let given = headers.get(AUTHORIZATION).map_or(&[][..], |it| it.as_ref());
        // The time that this takes does not tell how much of a guess was right.
        let difference = (given.iter().zip(wanted.bytes())).fold(0, |sum, (a, b)| sum | (a ^ b));
        match given.len() == wanted.len() && difference == 0 {
            true => Ok(()),
            false => Err((
                StatusCode::UNAUTHORIZED,
                "this needs the token; open the address that `fsm studio` printed".to_owned(),
            )),
        }
    }
}
