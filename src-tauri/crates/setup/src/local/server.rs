//! One run of llama-server.

use std::ffi::OsString;
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use footnote_net::{Net, endpoint, parse_address};
use footnote_process::{OwnExecutable, Program, Supervised};
use footnote_protocol::{ModelProblem, Problem, Result};
use secrecy::SecretString;
use tokio::io::AsyncReadExt;
use tokio::process::ChildStderr;
use tokio::sync::watch;
use tokio::time::timeout;
use url::Url;

use crate::health::{POLL, is_healthy};
use crate::text::{append_to_log, random_secret, with_end_of_log};

const LOOPBACK: &str = "127.0.0.1";
/// Gigabytes may have to come from a slow disk.
const LOAD_WAIT: Duration = Duration::from_secs(300);
const LOG_WAIT: Duration = Duration::from_secs(5);
/// As variables, which a build ignores if it is too old or too new for them, where it would refuse an argument.
const VARIABLES: [(&str, &str); 5] = [
    ("LLAMA_ARG_UI", "false"),
    ("LLAMA_ARG_WEBUI", "false"),
    ("LLAMA_ARG_NO_WEBUI", "true"),
    // Earlier prompts would otherwise be kept in up to 8 GB of memory.
    ("LLAMA_ARG_CACHE_RAM", "512"),
    // After old results are folded down, what follows them is moved in the cache and not read again.
    ("LLAMA_ARG_CACHE_REUSE", "256"),
];
/// The last two keep Vulkan from loading any driver, since a broken one crashes whatever loads it.
pub const ON_CPU: [(&str, &str); 4] = [
    ("LLAMA_ARG_DEVICE", "none"),
    ("LLAMA_ARG_N_GPU_LAYERS", "0"),
    ("VK_DRIVER_FILES", "none"),
    ("VK_ICD_FILENAMES", "none"),
];

#[derive(Clone)]
pub struct Launch {
    /// The model's, as in the settings.
    pub name: String,
    pub file: PathBuf,
    pub context_tokens: usize,
    pub program: PathBuf,
    pub variables: Vec<(String, String)>,
}

/// Dropping it ends the program.
pub struct Server {
    pub launch: Launch,
    pub origin: Url,
    pub key: SecretString,
    process: Mutex<Option<Supervised>>,
    log: watch::Receiver<Vec<u8>>,
}

impl Server {
    pub fn start(own: &OwnExecutable, launch: Launch) -> Result<Self> {
        let failed = |error: std::io::Error| Problem::from(ModelProblem::ServerFailed { detail: error.to_string() });
        let port = TcpListener::bind((LOOPBACK, 0)).and_then(|free| free.local_addr()).map_err(failed)?.port();
        let origin = parse_address(&format!("http://{LOOPBACK}:{port}"))?;
        let (key, port, context) = (random_secret()?, port.to_string(), launch.context_tokens.to_string());
        // With several slots, each would claim the whole context and requests side by side would all fail.
        let options = ["--host", LOOPBACK, "--port", &port, "-c", &context, "-np", "1", "--jinja", "-m"];
        let arguments = options.into_iter().map(OsString::from).chain([launch.file.clone().into()]).collect();
        let given = launch.variables.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        // Any page in a browser may call the server, so it needs a key. As a variable, that is not in the process list.
        let variables = VARIABLES.into_iter().chain(given).chain([("LLAMA_API_KEY", key.as_str())]);
        let variables = variables.map(|(name, value)| (name, value.into())).collect();
        let program = Program { path: &launch.program, arguments, variables, scratch: None };
        let mut process = own.start(program, Stdio::piped()).map_err(failed)?;
        let (end_of_log, log) = watch::channel(Vec::new());
        if let Some(errors) = process.take_errors() {
            tokio::spawn(keep_end(errors, end_of_log));
        }
        Ok(Self { launch, origin, key: key.into(), process: Mutex::new(Some(process)), log })
    }

    /// A server that does not come to answer is ended.
    pub async fn wait_for_answer(&self, net: &Net) -> Result<()> {
        let answers = async {
            while !self.has_ended() {
                if is_healthy(net, endpoint(&self.origin, "health")).await {
                    return true;
                }
                tokio::time::sleep(POLL).await;
            }
            false
        };
        let what = match timeout(LOAD_WAIT, answers).await {
            Ok(true) => return Ok(()),
            Ok(false) => "llama-server ended".into(),
            Err(_) => format!("llama-server gave no answer in {} s", LOAD_WAIT.as_secs()),
        };
        self.end().await;
        Err(ModelProblem::ServerFailed { detail: with_end_of_log(&what, &self.final_log().await) }.into())
    }

    pub fn has_ended(&self) -> bool {
        self.process().as_mut().is_none_or(Supervised::has_ended)
    }

    /// Returns once its memory is free.
    pub async fn end(&self) {
        let process = self.process().take();
        if let Some(process) = process {
            process.end().await;
        }
    }

    async fn final_log(&self) -> String {
        let mut log = self.log.clone();
        let _ = timeout(LOG_WAIT, async { while log.changed().await.is_ok() {} }).await;
        String::from_utf8_lossy(&log.borrow()).into_owned()
    }

    fn process(&self) -> MutexGuard<'_, Option<Supervised>> {
        self.process.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Reads all the while, since the server would stall on a full pipe.
async fn keep_end(mut errors: ChildStderr, log: watch::Sender<Vec<u8>>) {
    let mut piece = [0; 4096];
    while let Ok(length @ 1..) = errors.read(&mut piece).await {
        log.send_modify(|log| append_to_log(log, &piece[..length]));
    }
}
