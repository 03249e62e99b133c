//! One page in the browser: waiting for it, acting on it and reading it.

use std::collections::HashSet;
use std::time::Duration;

use chromiumoxide::Page;
use chromiumoxide::cdp::browser_protocol::input::{DispatchKeyEventParams, DispatchKeyEventType, InsertTextParams};
use chromiumoxide::cdp::browser_protocol::network::{
    EventLoadingFailed, EventLoadingFinished, EventRequestWillBeSent, RequestId, ResourceType,
};
use chromiumoxide::cdp::browser_protocol::page::{CaptureScreenshotParams, CreateIsolatedWorldParams};
use chromiumoxide::cdp::js_protocol::runtime::{EvaluateParams, ExecutionContextId};
use chromiumoxide::layout::Point;
use footnote_net::{PAGE_MEGABYTES, parse_address};
use footnote_protocol::{FileProblem, Problem, Result, WebProblem};
use futures_util::stream::{BoxStream, select_all};
use futures_util::{FutureExt, StreamExt};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout};
use url::Url;

use crate::failed;
use crate::gate::Gate;

const SCRIPT: &str = include_str!("page.js");
/// A dialog would stop the page until someone answered it.
const NO_DIALOGS: &str = "alert = print = () => {}; confirm = () => false; prompt = () => null;";
const POLL: Duration = Duration::from_millis(100);
/// How long a page must stay unchanged to count as finished. One with hardly any text is probably still loading.
const QUIET: Duration = Duration::from_millis(500);
const QUIET_IF_BARE: Duration = Duration::from_millis(2500);
const BARE_CHARS: usize = 40;
/// After this long, a page is read as it stands.
const LONGEST_SETTLING: Duration = Duration::from_secs(12);
const ANSWER_DEADLINE: Duration = Duration::from_secs(10);

pub struct Tab {
    page: Page,
    gate: Gate,
    /// The address last asked for. A redirect or a click changes it.
    heading_for: Url,
    traffic: BoxStream<'static, Traffic>,
    awaited: HashSet<RequestId>,
}

enum Traffic {
    Began { id: RequestId, document: Option<String> },
    Ended(RequestId),
}

#[derive(Deserialize)]
pub struct Rendered {
    pub url: String,
    status: u16,
    pub title: String,
    pub html: String,
    /// All that is visible.
    pub text: String,
    /// The buttons and fields, each by its kind and its words.
    pub controls: Vec<String>,
}

impl Tab {
    pub(crate) async fn open(page: Page, url: &Url, gate: Gate) -> Result<Self> {
        let traffic = traffic(&page).await.map_err(failed)?;
        page.evaluate_on_new_document(NO_DIALOGS).await.map_err(failed)?;
        let mut tab = Self { page, gate, heading_for: url.clone(), traffic, awaited: HashSet::new() };
        // The library's own navigation waits for every image, however slow.
        tab.run::<Value>("go", json!([url.as_str()])).await?;
        tab.settle().await.map(|()| tab)
    }

    /// `target` is an element's words, or a CSS selector.
    pub async fn click(&mut self, target: &str) -> Result<()> {
        let place: Option<(f64, f64)> = self.run("aim", json!([target])).await?;
        let (x, y) = place.ok_or_else(|| WebProblem::NoSuchElement { target: target.into() })?;
        self.page.click(Point { x, y }).await.map_err(failed)?;
        self.settle().await
    }

    /// Replaces what the field held. An empty `field` is the page's first.
    pub async fn type_into(&mut self, field: &str, text: &str) -> Result<()> {
        let wants_keys: Option<bool> = self.run("focus", json!([field, text])).await?;
        if wants_keys.ok_or_else(|| WebProblem::NoSuchElement { target: field.into() })? {
            self.page.execute(InsertTextParams::new(text)).await.map_err(failed)?;
        }
        Ok(())
    }

    pub async fn press_enter(&mut self) -> Result<()> {
        for (movement, text) in [(DispatchKeyEventType::KeyDown, "\r"), (DispatchKeyEventType::KeyUp, "")] {
            let key = DispatchKeyEventParams::builder().r#type(movement).key("Enter").code("Enter").text(text);
            self.page.execute(key.windows_virtual_key_code(13).build().map_err(failed)?).await.map_err(failed)?;
        }
        self.settle().await
    }

    /// A PNG of the visible part.
    pub async fn screenshot(&mut self) -> Result<Vec<u8>> {
        self.page.screenshot(CaptureScreenshotParams::default()).await.map_err(failed)
    }

    pub async fn read(&mut self) -> Result<Rendered> {
        let rendered: Option<Rendered> = self.run("read", json!([PAGE_MEGABYTES << 20])).await?;
        let name = self.heading_for.to_string();
        let rendered = rendered.ok_or(FileProblem::TooLarge { name, megabytes: PAGE_MEGABYTES })?;
        if parse_address(&rendered.url).is_err() {
            // It shows its own error page, or is still blank.
            let host = self.heading_for.host_str().unwrap_or_default();
            let detail = "the browser got no page to show".into();
            return Err(self
                .gate
                .refusal(host)
                .unwrap_or(Problem::from(WebProblem::Unreachable { host: host.into(), detail })));
        } else if rendered.status >= 400 {
            return Err(WebProblem::HttpStatus { url: rendered.url, status: rendered.status }.into());
        }
        Ok(rendered)
    }

    pub async fn close(self) {
        let _ = timeout(QUIET, self.page.close()).await;
    }

    async fn settle(&mut self) -> Result<()> {
        let (began, mut changed, mut last) = (Instant::now(), Instant::now(), None);
        while began.elapsed() < LONGEST_SETTLING {
            sleep(POLL).await;
            self.follow_traffic();
            let length = match self.run::<Option<usize>>("length", json!([])).await {
                Err(late @ Problem::Web(WebProblem::TimedOut { .. })) => return Err(late),
                // A question to a page that is just being replaced fails.
                answer => answer.ok().flatten(),
            };
            if length.is_none() || length != last || !self.awaited.is_empty() {
                (last, changed) = (length, Instant::now());
            } else if changed.elapsed() >= if length < Some(BARE_CHARS) { QUIET_IF_BARE } else { QUIET } {
                break;
            }
        }
        Ok(())
    }

    fn follow_traffic(&mut self) {
        let mut ended = Vec::new();
        while let Some(Some(traffic)) = self.traffic.next().now_or_never() {
            match traffic {
                Traffic::Began { id, document } => {
                    if let Some(url) = document.and_then(|url| parse_address(&url).ok()) {
                        self.heading_for = url;
                        self.awaited.clear();
                    }
                    self.awaited.insert(id);
                }
                // Each kind of event has a queue of its own, so an end may come out before its beginning.
                Traffic::Ended(id) => ended.push(id),
            }
        }
        self.awaited.retain(|id| !ended.contains(id));
    }

    /// Calls a function of `page.js`. The arguments travel as JSON, so none of their text becomes code.
    async fn run<T: DeserializeOwned>(&mut self, function: &str, arguments: Value) -> Result<T> {
        let mut call = EvaluateParams::new(format!("(() => {{ {SCRIPT}\nreturn {function}(...{arguments}); }})()"));
        call.return_by_value = Some(true);
        let late =
            |_| Problem::from(WebProblem::TimedOut { host: self.heading_for.host_str().unwrap_or_default().into() });
        let page = &self.page;
        let answer = async {
            call.context_id = Some(own_world(page).await?);
            page.execute(call).await.map_err(failed)
        };
        let answer = timeout(ANSWER_DEADLINE, answer).await.map_err(late)??.result;
        if let Some(exception) = answer.exception_details {
            return Err(failed(exception.text));
        }
        serde_json::from_value(answer.result.value.unwrap_or_default()).map_err(failed)
    }
}

/// It shares the page's document and none of its functions, which the page could replace to overhear the arguments.
async fn own_world(page: &Page) -> Result<ExecutionContextId> {
    let frame = page.mainframe().await.map_err(failed)?.ok_or_else(|| failed("the page has no frame"))?;
    let mut world = CreateIsolatedWorldParams::new(frame);
    world.world_name = Some("footnote".into());
    Ok(page.execute(world).await.map_err(failed)?.result.execution_context_id)
}

/// The requests that can change a page's text. Images and streams may go on for ever.
async fn traffic(page: &Page) -> chromiumoxide::Result<BoxStream<'static, Traffic>> {
    let main_frame = page.mainframe().await?;
    let began = page.event_listener::<EventRequestWillBeSent>().await?.filter_map(move |event| {
        let is_document = event.r#type == Some(ResourceType::Document) && event.frame_id == main_frame;
        let is_awaited = matches!(event.r#type, Some(ResourceType::Script | ResourceType::Xhr | ResourceType::Fetch));
        let document = is_document.then(|| event.request.url.clone());
        std::future::ready(
            (is_document || is_awaited).then(|| Traffic::Began { id: event.request_id.clone(), document }),
        )
    });
    let finished = page.event_listener::<EventLoadingFinished>().await?.map(|e| Traffic::Ended(e.request_id.clone()));
    let broken = page.event_listener::<EventLoadingFailed>().await?.map(|e| Traffic::Ended(e.request_id.clone()));
    Ok(select_all([began.boxed(), finished.boxed(), broken.boxed()]).boxed())
}
