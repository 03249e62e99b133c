//! The real desktop app, driven through WebKit's own WebDriver server.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use fantoccini::actions::{InputSource, KeyAction, KeyActions};
use fantoccini::elements::Element;
use fantoccini::key::Key;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};

use super::display::{Display, signal};
use super::{App, Process, Site, free_port, program};

/// It only ends a test that would hang; it measures nothing.
const DEADLINE: Duration = Duration::from_secs(120);
const MOST_TABS: usize = 150;
const PAINTED: &str = "return (async () => {
    await document.fonts.ready;
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
})()";

const AXE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../ui/node_modules/axe-core/axe.min.js");
/// What is still fading in has less contrast than it will have.
const AUDIT: &str = "const ending = document.getAnimations().filter(one => one.effect.getTiming().iterations < Infinity);
    return Promise.allSettled(ending.map(one => one.finished))
        .then(() => axe.run({ resultTypes: ['violations'] }))
        .then(({ violations }) => violations.filter(({ impact }) => ['serious', 'critical'].includes(impact)))
        .then(serious => serious.flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.html} ${node.failureSummary}`)))";

/// Selectors are CSS, in which `@name` stands for the element with that `data-testid`.
pub struct Window {
    client: Client,
    driver: Process,
    display: Display,
}

impl Window {
    pub async fn open(app: &App) -> Self {
        Self::of(app, &program("footnote-desktop")).await
    }

    pub async fn of(app: &App, binary: &Path) -> Self {
        assert!(binary.exists(), "{binary:?} is missing; scripts/test builds it");
        let empty = Site::start().await;
        // The first screen looks for these two, and must find only what the test has started.
        let settings = app.read("data/settings.toml");
        let absent =
            ["ollama", "lmstudio"].into_iter().filter(|name| !settings.contains(&format!("[services.{name}]")));
        let nowhere: String = absent.map(|name| format!("[services.{name}]\nurl = \"{}\"\n", empty.origin)).collect();
        app.file("data/settings.toml", settings + &nowhere);
        let (display, port) = (Display::start(), free_port());
        let mut command = Command::new("WebKitWebDriver");
        command.arg(format!("--port={port}")).env_clear().envs(&app.env).env("DISPLAY", &display.name);
        // For screenshots of the dark theme.
        command.envs(std::env::var("GTK_THEME").map(|theme| ("GTK_THEME", theme)));
        command.env("TAURI_WEBVIEW_AUTOMATION", "true").env("NO_AT_BRIDGE", "1");
        command.current_dir(app.path("")).process_group(0).stdout(Stdio::null()).stderr(Stdio::null());
        let driver = Process::listening(&mut command, port).await;

        let capabilities = [("webkitgtk:browserOptions".to_owned(), json!({ "binary": binary, "args": [] }))];
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(capabilities.into_iter().collect());
        let session = tokio::time::timeout(DEADLINE, builder.connect(&format!("http://127.0.0.1:{port}"))).await;
        let window = Self { client: session.expect("the app opened no window").unwrap(), driver, display };
        window.find("@question").await;
        window
    }

    /// Waits until there is such an element.
    pub async fn find(&self, selector: &str) -> Element {
        let wait = self.client.wait().at_most(DEADLINE).every(Duration::from_millis(50));
        match wait.for_element(Locator::Css(&css(selector))).await {
            Ok(element) => element,
            Err(error) => {
                panic!("{selector}: {error}; the window says:\n{}", self.run("return document.body.innerText").await)
            }
        }
    }

    pub async fn click(&self, selector: &str) {
        if selector.starts_with("@settings-") && selector.ends_with("-tab") {
            self.find(selector).await;
            self.run("document.querySelector('[data-testid=settings-more]')?.click()").await;
        }
        let element = self.find(selector).await;
        // The driver would not scroll to what lies under the question box.
        self.client.execute("arguments[0].scrollIntoView({ block: 'center' })", vec![json!(element)]).await.unwrap();
        element.click().await.unwrap();
    }

    pub async fn type_in(&self, selector: &str, text: &str) {
        self.find(selector).await.send_keys(text).await.unwrap();
    }

    pub async fn retype(&self, selector: &str, text: &str) {
        self.client.execute("arguments[0].select()", vec![json!(self.find(selector).await)]).await.unwrap();
        self.type_in(selector, text).await;
    }

    pub async fn ask(&self, question: &str) {
        self.type_in("@question", question).await;
        self.click("@send:enabled").await;
    }

    /// Real keys and clicks, which reach the native menus and dialogs as the driver's do not.
    pub async fn xdotool(&self, arguments: &[&str]) -> String {
        let output =
            tokio::process::Command::new("xdotool").args(arguments).env("DISPLAY", self.display()).output().await;
        String::from_utf8(output.expect("xdotool is missing; scripts/test installs it").stdout).unwrap().trim().into()
    }

    pub async fn press(&self, keys: &[&str]) {
        // With no window manager, nothing else gives it the focus.
        self.xdotool(&["search", "--onlyvisible", "--name", "^Footnote$", "windowfocus", "--sync"]).await;
        self.xdotool(&[&["key", "--delay", "400"], keys].concat()).await;
    }

    /// Presses Tab until the element has the focus, as someone with no mouse must.
    pub async fn tab_to(&self, selector: &str) {
        self.find(selector).await;
        let has_focus = format!("return document.activeElement.matches({:?})", css(selector));
        for _ in 0..MOST_TABS {
            if self.run(&has_focus).await == true {
                return;
            }
            self.key(Key::Tab).await;
        }
        panic!("Tab does not reach {selector}");
    }

    pub async fn enter(&self, selector: &str) {
        self.tab_to(selector).await;
        self.key(Key::Enter).await;
    }

    /// Unlike [`Self::press`], this returns only once the page has had the key.
    pub async fn key(&self, key: Key) {
        let value = key.into();
        let keys = KeyActions::new("keys".into()).then(KeyAction::Down { value }).then(KeyAction::Up { value });
        self.client.perform_actions(keys).await.unwrap();
    }

    /// axe finds nothing serious in what is on the screen, contrast included.
    pub async fn assert_accessible(&self) {
        let axe = std::fs::read_to_string(AXE).expect("axe is missing; scripts/test installs it");
        let findings = self.run(&format!("{axe};\n{AUDIT}")).await;
        assert_eq!(findings, json!([]), "{findings:#}");
    }

    pub fn display(&self) -> &str {
        &self.display.name
    }

    /// The proportional set size of the app and WebKit's helpers.
    #[allow(dead_code, reason = "for the benchmarks")]
    pub fn megabytes(&self) -> f64 {
        let driver = self.driver.0.id().to_string();
        let group = String::from_utf8(Command::new("pgrep").args(["-g", &driver]).output().unwrap().stdout).unwrap();
        let kilobytes = group.lines().filter(|id| *id != driver).filter_map(|id| {
            let summary = std::fs::read_to_string(format!("/proc/{id}/smaps_rollup")).ok()?;
            summary.lines().find_map(|line| line.strip_prefix("Pss:"))?.split_whitespace().next()?.parse::<f64>().ok()
        });
        kilobytes.sum::<f64>() * 1.024e-3
    }

    /// Types `path` into the native dialog whose title has `title` in it, which is out of the driver's reach.
    pub async fn choose(&self, title: &str, path: &Path) {
        let find = async || self.xdotool(&["search", "--onlyvisible", "--name", title]).await;
        eventually(title, async || !find().await.is_empty()).await;
        // Keys that come before the dialog listens are lost, so they are sent until it closes.
        eventually("the dialog's closing", async || {
            let dialog = find().await;
            if !dialog.is_empty() {
                self.xdotool(&[
                    "windowfocus",
                    &dialog,
                    "sleep",
                    "0.5",
                    "key",
                    "slash",
                    "sleep",
                    "0.5",
                    "key",
                    "ctrl+a",
                ])
                .await;
                self.xdotool(&["type", &path.to_string_lossy()]).await;
                self.xdotool(&["sleep", "1", "key", "Delete", "Return", "sleep", "2"]).await;
            }
            dialog.is_empty()
        })
        .await;
    }

    /// Answers the dialog for saving, and returns what is then written.
    pub async fn save_as(&self, path: &Path) -> Vec<u8> {
        self.choose("Save", path).await;
        eventually("the file", async || path.exists()).await;
        std::fs::read(path).unwrap()
    }

    pub async fn wait_for_text(&self, selector: &str, text: &str) {
        eventually(text, async || self.texts(selector).await.iter().any(|own| own.contains(text))).await;
    }

    /// `script` is the body of a function.
    pub async fn wait_until(&self, script: &str) {
        eventually(script, async || self.run(script).await == true).await;
    }

    pub async fn text(&self, selector: &str) -> String {
        self.find(selector).await.prop("textContent").await.unwrap().unwrap()
    }

    pub async fn html(&self, selector: &str) -> String {
        self.find(selector).await.html(false).await.unwrap()
    }

    /// The text of each element that matches now, without waiting for any.
    pub async fn texts(&self, selector: &str) -> Vec<String> {
        let script =
            format!("return [...document.querySelectorAll({:?})].map(node => node.textContent)", css(selector));
        serde_json::from_value(self.run(&script).await).unwrap()
    }

    /// Runs the body of a function in the page, and waits for the promise if it returns one.
    pub async fn run(&self, script: &str) -> Value {
        self.client.execute(script, Vec::new()).await.unwrap()
    }

    /// Writes `NAME.png` into the folder that `FOOTNOTE_TEST_SCREENSHOTS` names, if it names one.
    pub async fn screenshot(&self, name: &str) {
        if let Some(folder) = std::env::var_os("FOOTNOTE_TEST_SCREENSHOTS") {
            std::fs::create_dir_all(&folder).unwrap();
            // The picture is of the last frame painted, which lags behind the document.
            self.run(PAINTED).await;
            let picture = self.client.screenshot().await.unwrap();
            std::fs::write(Path::new(&folder).join(format!("{name}.png")), picture).unwrap();
        }
    }
}

impl Drop for Window {
    /// The app and WebKit's helpers are in the driver's process group.
    fn drop(&mut self) {
        signal("KILL", &format!("-{}", self.driver.0.id()));
    }
}

async fn eventually(what: &str, so: impl AsyncFn() -> bool) {
    let waiting = async {
        while !so().await {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    tokio::time::timeout(DEADLINE, waiting).await.unwrap_or_else(|_| panic!("never came: {what}"));
}

fn css(selector: &str) -> String {
    let mut pieces = selector.split('@');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |css, piece| {
        let end = piece.find(|c: char| !c.is_ascii_lowercase() && c != '-').unwrap_or(piece.len());
        format!("{css}[data-testid={}]{}", &piece[..end], &piece[end..])
    })
}
