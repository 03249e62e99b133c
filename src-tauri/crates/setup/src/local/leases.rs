//! Who is using the server. One model is loaded at a time, and it is neither replaced nor unloaded under a lease.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use footnote_net::{Net, endpoint};
use footnote_process::OwnExecutable;
use footnote_protocol::{ModelProblem, Problem, Result};
use secrecy::SecretString;
use tokio::sync::watch;
use tokio::time::timeout;
use url::Url;

use super::server::{Launch, ON_CPU, Server};

/// For the leases of another model to be given up.
const TURN_WAIT: Duration = Duration::from_secs(600);

/// A server that has just answered. It stays loaded until this is dropped.
pub struct Lease {
    /// Ends in `/v1`.
    pub url: Url,
    pub key: SecretString,
    pub context_tokens: usize,
    loaded: Arc<Loaded>,
}

pub struct Lender {
    own: OwnExecutable,
    idle_time: Duration,
    /// The server last started, which may have ended since.
    latest: Mutex<Option<Arc<Loaded>>>,
    replacing: tokio::sync::Mutex<()>,
    /// A server did not start, and the graphics card may be why.
    keeps_to_cpu: AtomicBool,
}

struct Loaded {
    server: Server,
    leases: watch::Sender<usize>,
}

impl Lender {
    pub fn new(own: OwnExecutable, idle_time: Duration) -> Self {
        Self {
            own,
            idle_time,
            latest: Mutex::default(),
            replacing: tokio::sync::Mutex::default(),
            keeps_to_cpu: AtomicBool::new(false),
        }
    }

    /// If this is cancelled the model goes on loading, for the next lease.
    pub async fn lease(&self, net: &Net, launch: &Launch) -> Result<Lease> {
        let in_use =
            |_| Problem::from(ModelProblem::ServerFailed { detail: "another local model is still in use".into() });
        let (mut may_retry, mut may_fall_back) = (true, true);
        loop {
            let (lease, is_new) = timeout(TURN_WAIT, self.reserve(launch)).await.map_err(in_use)??;
            match lease.loaded.server.wait_for_answer(net).await {
                // It had died a moment before, too lately to be noticed.
                Err(_) if !is_new && may_retry => may_retry = false,
                // After a first failure the CPU alone is tried. If that fails too, the graphics card was not the cause.
                Err(_) if is_new && !self.keeps_to_cpu.fetch_not(Ordering::Relaxed) && may_fall_back => {
                    may_fall_back = false
                }
                outcome => return outcome.map(|()| lease),
            }
        }
    }

    pub fn running_model(&self) -> Option<String> {
        self.running().map(|loaded| loaded.server.launch.name.clone())
    }

    /// Even under a lease.
    pub async fn unload(&self) {
        if let Some(loaded) = self.running() {
            loaded.server.end().await;
        }
    }

    pub async fn unload_if_idle(&self) {
        if self.running().is_some_and(|loaded| *loaded.leases.borrow() == 0) {
            self.unload().await;
        }
    }

    /// A lease of a server that may still be loading, and whether that was started for it.
    async fn reserve(&self, launch: &Launch) -> Result<(Lease, bool)> {
        loop {
            let replacing = self.replacing.lock().await;
            match self.running() {
                Some(loaded) if loaded.serves(launch) => return Ok((Lease::of(loaded), false)),
                Some(loaded) if *loaded.leases.borrow() > 0 => {
                    // Its holders may need further leases before they can finish.
                    drop(replacing);
                    let _ = loaded.leases.subscribe().wait_for(|&leases| leases == 0).await;
                }
                _ => {
                    self.unload().await;
                    return Ok((self.load(launch)?, true));
                }
            }
        }
    }

    fn load(&self, launch: &Launch) -> Result<Lease> {
        let mut launch = launch.clone();
        if self.keeps_to_cpu.load(Ordering::Relaxed) {
            launch.variables.extend(ON_CPU.map(|(name, value)| (name.into(), value.into())));
        }
        let server = Server::start(&self.own, launch)?;
        let loaded = Arc::new(Loaded { server, leases: watch::Sender::new(0) });
        let lease = Lease::of(loaded.clone());
        tokio::spawn(unload_when_idle(Arc::downgrade(&loaded), loaded.leases.subscribe(), self.idle_time));
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(loaded);
        Ok(lease)
    }

    fn running(&self) -> Option<Arc<Loaded>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone().filter(|loaded| !loaded.server.has_ended())
    }
}

impl Loaded {
    fn serves(&self, wanted: &Launch) -> bool {
        self.server.launch.name == wanted.name && self.server.launch.context_tokens >= wanted.context_tokens
    }
}

impl Lease {
    fn of(loaded: Arc<Loaded>) -> Self {
        loaded.leases.send_modify(|leases| *leases += 1);
        let Server { origin, key, launch, .. } = &loaded.server;
        Self { url: endpoint(origin, "v1"), key: key.clone(), context_tokens: launch.context_tokens, loaded }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.loaded.leases.send_modify(|leases| *leases -= 1);
    }
}

async fn unload_when_idle(loaded: Weak<Loaded>, mut leases: watch::Receiver<usize>, idle_time: Duration) {
    while leases.wait_for(|&leases| leases == 0).await.is_ok() {
        if timeout(idle_time, leases.changed()).await.is_err() {
            break;
        }
    }
    if let Some(loaded) = loaded.upgrade() {
        loaded.server.end().await;
    }
}
