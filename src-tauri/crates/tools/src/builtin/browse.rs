//! A page in a real browser. The tab stays open through the turn, so that one call can go on where the last one ended.

use std::sync::Arc;
use std::time::Duration;

use footnote_agent::{Context, Guests, Outgoing, Output, Policy, Reads, Tool};
use footnote_browser::Tab;
use footnote_net::{parse_address, without_fragment};
use footnote_protocol::{Language, Problem, ReaderProblem, Result, Title, abridged};
use footnote_services::meaning::Meaning;
use footnote_services::web::{NewFile, Pages};
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::sync::Mutex;
use url::Url;

use crate::shared::portion;

pub struct Browse {
    pages: Arc<Pages>,
    meaning: Meaning,
    /// This is the open tab, with the address that it shows.
    open: Mutex<Option<(String, Tab)>>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    url: String,
    /// To type.
    text: Option<String>,
    /// Its label or CSS selector.
    field: Option<String>,
    /// Its words or CSS selector.
    click: Option<String>,
    screenshot: Option<bool>,
    /// What you want from it.
    question: Option<String>,
    page: Option<usize>,
}

impl Browse {
    pub fn offer(pages: Arc<Pages>, meaning: &Meaning) -> Option<Self> {
        pages.has_browser().then(|| Self { pages, meaning: meaning.clone(), open: Mutex::default() })
    }

    async fn tab_at(&self, url: &Url, open: Option<(String, Tab)>) -> Result<Tab> {
        match open {
            Some((address, tab)) if address == url.as_str() || address == without_fragment(url) => return Ok(tab),
            Some((_, tab)) => tab.close().await,
            None => {}
        }
        self.pages.open_tab(url).await
    }
}

impl Tool for Browse {
    type Input = Input;
    const NAME: &str = "browse";
    const TITLE: Title = Title::new("tool-browse");
    const DESCRIPTION: &str = "Types or clicks in a page, in a slow real browser. The same url goes on in that page. Not for just \
        reading.";
    const READS: Reads = Reads::Public;
    const GUESTS: Guests = Guests::Refused;

    fn policy(&self) -> Policy {
        Policy { deadline: Duration::from_secs(90), ..Policy::default() }
    }

    fn sends(&self, input: &Input) -> Result<Outgoing<'_>> {
        let url = self.pages.judged(&input.url)?;
        Ok(match input.text.clone() {
            Some(text) => Outgoing::Type { url, text },
            None => Outgoing::Open(url),
        })
    }

    async fn run(&self, input: Input, call: Context<'_>) -> Result<Output> {
        let (url, mut open) = (parse_address(&input.url)?, self.open.lock().await);
        let mut tab = self.tab_at(&url, open.take()).await?;
        let acted = act(&mut tab, &input).await;
        let mut rendered = tab.read().await?;
        let picture = if input.screenshot == Some(true) { Some(tab.screenshot().await?) } else { None };
        // A click that leads elsewhere makes another source, and not a new version of the first.
        let has_acted = input.click.is_some() || input.text.is_some();
        let asked = if has_acted { parse_address(&rendered.url)? } else { url };
        let name = format!("{}.png", asked.host_str().unwrap_or_default());
        *open = Some((without_fragment(&parse_address(&rendered.url)?), tab));
        acted?;

        let controls: String = rendered.controls.drain(..).map(|one| format!("\n> {}", abridged(&one, 80))).collect();
        let mut output = match Pages::read_rendered(&asked, rendered).await {
            Ok(page) => portion(&self.meaning, page, input.question.as_deref(), input.page, call.budget).await?,
            // A click may get past a cookie notice, and a picture of a wall is still the picture that was asked for.
            Err(wall @ Problem::Reader(ReaderProblem::PageCookieWall { .. })) => Output::remark(wall.to_string()),
            Err(wall) if picture.is_some() => Output::remark(Language::advise(&wall)),
            Err(wall) => return Err(wall),
        };
        if !controls.is_empty() {
            output.remark += &format!("\n\nThe page's controls:{controls}");
        }
        output.files.extend(picture.map(|bytes| NewFile { name, bytes: bytes.into() }));
        Ok(output)
    }
}

async fn act(tab: &mut Tab, input: &Input) -> Result<()> {
    if let Some(text) = &input.text {
        tab.type_into(input.field.as_deref().unwrap_or_default(), text).await?;
    }
    match &input.click {
        Some(target) => tab.click(target).await,
        None if input.text.is_some() => tab.press_enter().await,
        None => Ok(()),
    }
}
