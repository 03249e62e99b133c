//! A small web on loopback.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{AppendHeaders, IntoResponse, Redirect, Response};

use super::process::serve;

/// Made-up articles, as path, title and text, so that no model knows the answers.
pub const TIDE_MILL: [(&str, &str, &str); 4] = [
    (
        "/mill",
        "The tide mill at Harrowmere",
        "The tide mill at Harrowmere stands at the mouth of the river Ember. It was built in 1793 by the miller Agnes Thorne.\n\n\
         Its pond holds 42,000 cubic metres of water at a spring tide. The wheel turned for about five hours on each ebb.\n\n\
         The mill closed in 1957, and reopened as a museum in 1984.",
    ),
    (
        "/energy",
        "How a tide mill stores energy",
        "A tide mill stores water behind a dam as the tide rises. The energy in the pond grows with the square of the tidal \
         range.\n\nAt Harrowmere the spring tidal range is 4.2 metres.",
    ),
    (
        "/ferry",
        "The Ember ferry",
        "A chain ferry crosses the river Ember every twenty minutes. It carries up to twelve cars.",
    ),
    ("/qingxi", "青溪水磨", "青溪水磨位于云岭县，始建于1821年。\n\n水磨每天可以磨麦子三百斤，1976年停用。"),
];

#[derive(Clone)]
pub enum Page {
    /// A status, a content type and a body.
    Raw(u16, &'static str, Vec<u8>),
    Redirect(String),
    NeverAnswers,
    /// Answers with the request's method, headers and body.
    Echo,
    /// Sends these bytes for ever, with this pause between.
    Endless(&'static str, Duration),
    /// Headers and a body.
    With(Vec<(&'static str, &'static str)>, Vec<u8>),
}

impl Page {
    pub fn article(title: &str, text: &str) -> Self {
        let escape = |text: &str| text.replace('&', "&amp;").replace('<', "&lt;");
        let paragraphs: String = text.split("\n\n").map(|paragraph| format!("<p>{}</p>", escape(paragraph))).collect();
        Self::html(&format!(
            "<title>{}</title><nav><a href='/'>Home</a></nav><article>{paragraphs}</article>",
            escape(title)
        ))
    }

    pub fn html(html: &str) -> Self {
        Self::Raw(200, "text/html; charset=utf-8", html.into())
    }

    pub fn json(value: serde_json::Value) -> Self {
        Self::Raw(200, "application/json", value.to_string().into())
    }
}

#[derive(Default)]
struct Contents {
    pages: HashMap<String, Page>,
    /// The address and headers of each request.
    visits: Vec<(String, HeaderMap)>,
}

pub struct Site {
    pub origin: String,
    contents: Arc<Mutex<Contents>>,
}

impl Site {
    pub async fn start() -> Self {
        let contents = Arc::<Mutex<Contents>>::default();
        Self { origin: serve(Router::new().fallback(answer).with_state(contents.clone())).await, contents }
    }

    /// Returns the page's address.
    pub fn put(&self, path: &str, page: Page) -> String {
        self.contents.lock().unwrap().pages.insert(path.into(), page);
        self.url(path)
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.origin)
    }

    /// The `Authorization` header of each request whose address has `part` in it.
    pub fn visits(&self, part: &str) -> Vec<String> {
        self.headers(part, "authorization")
    }

    pub fn headers(&self, part: &str, name: &str) -> Vec<String> {
        let contents = self.contents.lock().unwrap();
        let requests = contents.visits.iter().filter(|(address, _)| address.contains(part));
        requests.map(|(_, headers)| headers.get(name).map_or("", |value| value.to_str().unwrap()).into()).collect()
    }
}

async fn answer(State(contents): State<Arc<Mutex<Contents>>>, request: Request) -> Response {
    let page = {
        let mut contents = contents.lock().unwrap();
        contents.visits.push((request.uri().to_string(), request.headers().clone()));
        contents.pages.get(request.uri().path()).cloned()
    };
    match page {
        Some(Page::Raw(status, kind, body)) => {
            (StatusCode::from_u16(status).unwrap(), [("content-type", kind)], body).into_response()
        }
        Some(Page::Redirect(target)) => Redirect::temporary(&target).into_response(),
        Some(Page::NeverAnswers) => std::future::pending().await,
        Some(Page::Echo) => {
            let (head, body) = request.into_parts();
            let body = to_bytes(body, usize::MAX).await.unwrap();
            format!("{} {:?} {}", head.method, head.headers, String::from_utf8_lossy(&body)).into_response()
        }
        Some(Page::Endless(piece, pause)) => {
            let pieces = futures_util::stream::unfold((), move |()| async move {
                tokio::time::sleep(pause).await;
                Some((Ok::<_, std::io::Error>(piece.repeat(if pause.is_zero() { 100_000 } else { 1 })), ()))
            });
            ([("content-type", "text/html")], Body::from_stream(pieces)).into_response()
        }
        Some(Page::With(headers, body)) => (AppendHeaders(headers), Body::from(body)).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
