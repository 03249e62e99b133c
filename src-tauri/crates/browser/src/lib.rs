//! Renders pages in an installed Chrome, Edge or Chromium, with a throw-away profile.
//!
//! Pages reach the network only through our [`gate`], which applies the address guard to every connection, WebSockets
//! included. The browser's own traffic, such as update checks, has no route at all.

mod gate;
mod print;
mod tab;

use std::ffi::OsString;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::browser::{
    BrowserContextId, SetDownloadBehaviorBehavior, SetDownloadBehaviorParams,
};
use chromiumoxide::cdp::browser_protocol::target::{CreateBrowserContextParams, CreateTargetParams};
use chromiumoxide::detection::{DetectionOptions, default_executable};
use chromiumoxide::handler::HandlerConfig;
use chromiumoxide::handler::viewport::Viewport;
use footnote_net::{Guard, Net};
use footnote_process::{OwnExecutable, Program, Supervised};
use footnote_protocol::{Problem, Result, WebProblem};
use futures_util::StreamExt;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::task::JoinSet;
use url::Url;

pub use tab::{Rendered, Tab};

use self::gate::Gate;

/// The value of `web.browser` that switches browsing off.
const OFF: &str = "off";
const START_DEADLINE: Duration = Duration::from_secs(30);
const NO_BYPASS: &str = "<-loopback>";
const FLAGS: [&str; 18] = [
    "--headless=new",
    "--remote-debugging-port=0",
    "--proxy-server=socks5://nowhere.invalid:1",
    "--proxy-bypass-list=<-loopback>",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    // Chrome reads the first, and its headless shell the second.
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-breakpad",
    "--disable-extensions",
    "--disable-gpu",
    "--no-first-run",
    // Without these, Chrome and Edge on Windows may start themselves again, and seem to have ended.
    "--do-not-de-elevate",
    "--edge-skip-compat-layer-relaunch",
    "--password-store=basic",
    "--use-mock-keychain",
];

/// The program that `web.browser` names, or else one that is installed.
pub fn find(setting: &str) -> Option<PathBuf> {
    match setting.trim() {
        OFF => None,
        "" => default_executable(DetectionOptions::default()).ok().and_then(|found| {
            // Chrome's usual place on Linux is reported as its folder.
            [found.join("chrome"), found].into_iter().find(|program| program.is_file())
        }),
        path => Some(path.into()),
    }
}

/// Dropping it ends the browser and removes its profile.
pub struct Browser {
    devtools: chromiumoxide::Browser,
    context: BrowserContextId,
    gate: Gate,
    _tasks: JoinSet<()>,
    _process: Supervised,
}

impl Browser {
    pub async fn launch(program: &Path, own: &OwnExecutable, net: Net, guard: Guard) -> Result<Self> {
        let mut tasks = JoinSet::new();
        let mut process = start(program, own).map_err(failed)?;
        let address = tokio::time::timeout(START_DEADLINE, devtools_address(&mut process, &mut tasks));
        let address = address.await.map_err(failed)??;
        let viewport = Viewport { width: 1280, height: 900, ..Viewport::default() };
        let config = HandlerConfig { ignore_https_errors: false, viewport: Some(viewport), ..HandlerConfig::default() };
        let (devtools, mut handler) =
            chromiumoxide::Browser::connect_with_config(address, config).await.map_err(failed)?;
        tasks.spawn(async move { while handler.next().await.is_some_and(|handled| handled.is_ok()) {} });

        let gate = Gate::open(net, guard, &mut tasks).await.map_err(failed)?;
        let context = CreateBrowserContextParams::builder().proxy_server(&gate.address).proxy_bypass_list(NO_BYPASS);
        let context = devtools.create_browser_context(context.build()).await.map_err(failed)?;
        let mut downloads = SetDownloadBehaviorParams::new(SetDownloadBehaviorBehavior::Deny);
        downloads.browser_context_id = Some(context.clone());
        devtools.execute(downloads).await.map_err(failed)?;
        Ok(Self { devtools, context, gate, _tasks: tasks, _process: process })
    }

    /// Returns once the page has settled.
    pub async fn open(&self, url: &Url) -> Result<Tab> {
        let mut target = CreateTargetParams::new("about:blank");
        target.browser_context_id = Some(self.context.clone());
        Tab::open(self.devtools.new_page(target).await.map_err(failed)?, url, self.gate.clone()).await
    }
}

fn start(program: &Path, own: &OwnExecutable) -> std::io::Result<Supervised> {
    let profile = tempfile::Builder::new().prefix("footnote-browser-").tempdir()?;
    let mut arguments: Vec<OsString> = FLAGS.map(Into::into).into();
    arguments.push(["--user-data-dir=".as_ref(), profile.path().as_os_str()].into_iter().collect());
    // Chromium refuses to start as root with its sandbox on. The folder that we just made tells who we are.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&profile.path().metadata()?) == 0 {
        arguments.push("--no-sandbox".into());
    }
    // What it writes outside its profile then goes with the profile too.
    let variables =
        ["TMPDIR", "TMP", "TEMP", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"].map(|name| (name, profile.path().into())).into();
    let started =
        own.start(Program { path: program, arguments, variables, scratch: Some(profile.path()) }, Stdio::piped())?;
    drop(profile.keep());
    Ok(started)
}

async fn devtools_address(process: &mut Supervised, tasks: &mut JoinSet<()>) -> Result<String> {
    let mut errors = BufReader::new(process.take_errors().ok_or_else(|| failed("no output"))?).lines();
    let mut last = String::from("it ended at once");
    while let Some(line) = errors.next_line().await.map_err(failed)? {
        if let Some(address) = line.strip_prefix("DevTools listening on ") {
            // A full pipe would stall it.
            tasks.spawn(async move { drop(tokio::io::copy(errors.get_mut(), &mut tokio::io::sink()).await) });
            return Ok(address.trim().into());
        } else if !line.trim().is_empty() {
            last = line;
        }
    }
    Err(failed(last))
}

fn failed(error: impl Display) -> Problem {
    WebProblem::BrowserFailed { detail: error.to_string().chars().take(300).collect() }.into()
}
