//! Serving the page and its questions, to this machine's own pages alone.

use std::io::{self, Read};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};

use oxhttp::model::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS,
};
use oxhttp::model::{Body, HeaderValue, Method, Request, Response, StatusCode};
use oxhttp::{ListeningServer, Server};

use super::api::Api;
use crate::draw::drawing::{BOARD_SCRIPT, BOARD_STYLE, THEME};
use crate::formats::any_game::AnyGame;
use crate::game::notation::Notation;
use crate::text::{self, MAX_INPUT_BYTES};
use crate::{Engine, Error};

const MAX_CONNECTIONS: usize = 64;
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";
const PLAIN: &str = "text/plain; charset=utf-8";

/// The path, type and contents of each file.
const FILES: [(&str, &str, &str); 14] = [
    ("/", "text/html; charset=utf-8", include_str!("page/index.html")),
    ("/icon.svg", "image/svg+xml", include_str!("page/icon.svg")),
    ("/board.css", STYLE, BOARD_STYLE),
    ("/theme.css", STYLE, THEME),
    ("/page.css", STYLE, include_str!("page/page.css")),
    ("/board.js", SCRIPT, BOARD_SCRIPT),
    ("/actions.js", SCRIPT, include_str!("page/actions.js")),
    ("/api.js", SCRIPT, include_str!("page/api.js")),
    ("/controls.js", SCRIPT, include_str!("page/controls.js")),
    ("/graph.js", SCRIPT, include_str!("page/graph.js")),
    ("/marks.js", SCRIPT, include_str!("page/marks.js")),
    ("/render.js", SCRIPT, include_str!("page/render.js")),
    ("/state.js", SCRIPT, include_str!("page/state.js")),
    ("/sync.js", SCRIPT, include_str!("page/sync.js")),
];

/// Starts to serve on 127.0.0.1. Port 0 is any free one.
pub fn serve(
    port: u16,
    first: AnyGame,
    notation: Notation,
    engine: Engine,
) -> Result<(SocketAddr, ListeningServer), Error> {
    let api = Api::new(first, notation, engine);
    let listen = || -> io::Result<_> {
        // The server does not tell which port it was given, so a free one is found first.
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?.local_addr()?;
        let server = Server::new(move |request| respond(&api, request));
        Ok((address, server.bind(address).with_max_concurrent_connections(MAX_CONNECTIONS).spawn()?))
    };
    listen().map_err(|cause| {
        Error::new(format!("cannot serve on port {port}: {cause}; --port 0 takes a free one"))
    })
}

fn respond(api: &Api, request: &mut Request<Body>) -> Response<Body> {
    if !is_from_our_page(request) {
        return response(StatusCode::FORBIDDEN, PLAIN, "napkin answers only its own page, at 127.0.0.1");
    }
    let file = FILES.iter().find(|(path, ..)| *path == request.uri().path());
    match (request.method().clone(), request.uri().path(), file) {
        (Method::GET, _, Some(&(_, kind, contents))) => response(StatusCode::OK, kind, contents),
        (Method::POST, "/ask", _) => with_body(request, |bytes| {
            let question = serde_json::from_slice(bytes);
            let answer =
                api.answer(question.map_err(|cause| Error::new(format!("found a bad question: {cause}")))?)?;
            Ok(response(StatusCode::OK, "application/json", answer.to_string()))
        }),
        // A file that the page opens is decoded as one that a command reads.
        (Method::POST, "/decode", _) => {
            with_body(request, |bytes| Ok(response(StatusCode::OK, PLAIN, text::decode(bytes))))
        }
        _ => response(StatusCode::NOT_FOUND, PLAIN, "there is no such page"),
    }
}

/// Another site can point its own name at 127.0.0.1, or post from its own origin.
fn is_from_our_page(request: &Request<Body>) -> bool {
    let Some(host) = request.headers().get(HOST).and_then(|host| host.to_str().ok()) else { return false };
    matches!(request.uri().host(), Some("127.0.0.1" | "localhost"))
        && matches!(host.split(':').next(), Some("127.0.0.1" | "localhost"))
        && request.headers().get(ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"))
}

fn with_body(
    request: &mut Request<Body>,
    answer: impl FnOnce(&[u8]) -> Result<Response<Body>, Error>,
) -> Response<Body> {
    let mut bytes = Vec::new();
    match request.body_mut().take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes) {
        Ok(..=MAX_INPUT_BYTES) => {
            answer(&bytes).unwrap_or_else(|fault| response(StatusCode::BAD_REQUEST, PLAIN, fault.to_string()))
        }
        Ok(_) => {
            response(StatusCode::PAYLOAD_TOO_LARGE, PLAIN, "found more than 1 MB, expected at most that")
        }
        Err(cause) => response(StatusCode::BAD_REQUEST, PLAIN, cause.to_string()),
    }
}

fn response(status: StatusCode, kind: &'static str, body: impl Into<Body>) -> Response<Body> {
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    let headers = [
        (CONTENT_TYPE, kind),
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-store"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
