//! The routes.
//!
//! | Request | Token | Answer |
//! | --- | --- | --- |
//! | `GET` a file of the page | No | The file |
//! | `POST /api` with a [`Request`] in JSON | Yes | JSON, or for `save` a recording |
//! | `POST /api/open` with a recording | Yes | Its subject |
//!
//! A refusal is `{ "error": "..." }`.

use std::convert::Infallible;
use std::sync::Arc;

use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde_json::json;
use tokio::net::TcpStream;

use super::gate::{Gate, Refusal};
use super::{PATIENCE, page};
use crate::Answer;
use crate::api::{self, Reply, Request};
use crate::studio::Studio;

const MIB: usize = 1 << 20;
const LONGEST_REQUEST: usize = MIB;
const LONGEST_RECORDING: usize = 32 * MIB;
const JSON: &str = "application/json";
/// Even if a name did get into the page as markup, it could run nothing and fetch nothing.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// A media type, and a body.
type Content = (&'static str, Bytes);

pub async fn serve(stream: TcpStream, gate: Arc<Gate>, studio: Arc<Studio>) {
    let service = service_fn(async |request| {
        let answer = route(request, &gate, Arc::clone(&studio)).await;
        Ok::<_, Infallible>(match answer {
            Ok(content) => respond(StatusCode::OK, content),
            Err((status, error)) => {
                respond(status, (JSON, json!({ "error": error }).to_string().into()))
            }
        })
    });
    let mut builder = http1::Builder::new();
    (builder.timer(TokioTimer::new())).header_read_timeout(PATIENCE);
    // hyper has answered a malformed request by now, and nobody else needs to know.
    drop(
        builder
            .serve_connection(TokioIo::new(stream), service)
            .await,
    );
}

async fn route(
    request: hyper::Request<Incoming>,
    gate: &Gate,
    studio: Arc<Studio>,
) -> Result<Content, Refusal> {
    let (head, body) = request.into_parts();
    gate.check_origin(&head.headers)?;
    let missing = || (StatusCode::NOT_FOUND, "there is no such page".to_owned());
    match (head.method, head.uri.path()) {
        (Method::GET, path) => {
            let (media_type, text) = page::file(path).ok_or_else(missing)?;
            Ok((media_type, text.into()))
        }
        (Method::POST, "/api") => {
            gate.check_token(&head.headers)?;
            let request: Request = serde_json::from_slice(&read(body, LONGEST_REQUEST).await?)
                .map_err(|error| bad(format!("the request is malformed: {error}")))?;
            work(move || request.answer(&studio)).await
        }
        (Method::POST, "/api/open") => {
            gate.check_token(&head.headers)?;
            let bytes = read(body, LONGEST_RECORDING).await?;
            work(move || api::open(&studio, &bytes)).await
        }
        _ => Err(missing()),
    }
}

fn bad(reason: String) -> Refusal {
    (StatusCode::BAD_REQUEST, reason)
}

async fn read(body: Incoming, limit: usize) -> Result<Bytes, Refusal> {
    match tokio::time::timeout(PATIENCE, Limited::new(body, limit).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err((
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("this is larger than {} MiB", limit / MIB),
        )),
        _ => Err(bad("the request is cut short".to_owned())),
    }
}

/// Runs `job` on another thread, since a layout can take seconds.
async fn work(job: impl FnOnce() -> Answer<Reply> + Send + 'static) -> Result<Content, Refusal> {
    let encoded = move || match job().map_err(bad)? {
        Reply::Json(value) => Ok((JSON, value.to_string().into())),
        Reply::File(bytes) => Ok(("application/octet-stream", bytes.into())),
    };
    tokio::task::spawn_blocking(encoded).await.map_err(|_| {
        let reason = "the studio has failed at this; its terminal says how";
        (StatusCode::INTERNAL_SERVER_ERROR, reason.to_owned())
    })?
}

fn respond(status: StatusCode, (media_type, body): Content) -> Response<Full<Bytes>> {
    let mut response = Response::new(Full::new(body));
    *response.status_mut() = status;
    for (name, value) in [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        (response.headers_mut()).insert(name, HeaderValue::from_static(value));
    }
    response
}
