//! A relay in front of one of the test's servers, which can spoil what comes back.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mishap {
    Stall,
    /// A few bytes at a time, and all of them in the end.
    Drip,
    Reset,
    /// Random bytes in place of the rest.
    Rubbish,
}

#[derive(Default)]
struct State {
    carried: usize,
    mishap: Option<Mishap>,
    /// The bytes that still pass before the next strike.
    gap: usize,
    strikes: usize,
    most_strikes: usize,
    rng: Option<fastrand::Rng>,
}

pub struct Wire {
    pub origin: String,
    state: Arc<Mutex<State>>,
}

impl Wire {
    pub async fn to(url: &str) -> Self {
        let server = url::Url::parse(url).unwrap().socket_addrs(|| None).unwrap()[0];
        let (listener, state) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), Arc::<Mutex<State>>::default());
        let wire = Self { origin: format!("http://{}", listener.local_addr().unwrap()), state: state.clone() };
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let state = state.clone();
                tokio::spawn(async move { relay(client, TcpStream::connect(server).await?, &state).await });
            }
        });
        wire
    }

    /// The bytes that have come back so far.
    pub fn carried(&self) -> usize {
        self.state.lock().unwrap().carried
    }

    /// After `gap` more bytes, and then early in each further reply until it has struck `times`.
    pub fn spoil(&self, mishap: Mishap, gap: usize, times: usize, rng: fastrand::Rng) {
        *self.state.lock().unwrap() =
            State { mishap: Some(mishap), gap, most_strikes: times, rng: Some(rng), ..State::default() };
    }

    /// Returns how often it struck.
    pub fn mend(&self) -> usize {
        std::mem::take(&mut *self.state.lock().unwrap()).strikes
    }
}

impl State {
    /// If the mishap strikes within the next `length` bytes: how many pass first.
    fn strike(&mut self, length: usize) -> Option<(usize, Mishap, fastrand::Rng)> {
        self.carried += length;
        let (mishap, rng) = self.mishap.filter(|_| self.strikes < self.most_strikes).zip(self.rng.as_mut())?;
        if self.gap >= length {
            self.gap -= length;
            return None;
        }
        self.strikes += 1;
        Some((std::mem::replace(&mut self.gap, rng.usize(..400)), mishap, rng.fork()))
    }
}

async fn relay(mut client: TcpStream, mut server: TcpStream, state: &Mutex<State>) -> io::Result<()> {
    client.set_nodelay(true)?;
    let (mut up, mut down, mut drips) = (vec![0; 1 << 16], vec![0; 1 << 16], None);
    loop {
        let length = tokio::select! {
            read = client.read(&mut up) => match read? {
                0 => return Ok(()),
                length => {
                    server.write_all(&up[..length]).await?;
                    continue;
                }
            },
            read = server.read(&mut down) => read?,
        };
        if length == 0 {
            return Ok(());
        }
        let strike = state.lock().unwrap().strike(length);
        match strike {
            None => {}
            Some((_, Mishap::Drip, rng)) => drips = Some(rng),
            Some((whole, mishap, rng)) => {
                client.write_all(&down[..whole]).await?;
                return break_off(client, mishap, rng).await;
            }
        }
        let Some(rng) = &mut drips else {
            client.write_all(&down[..length]).await?;
            continue;
        };
        for drop in down[..length].chunks(rng.usize(3..20)) {
            client.write_all(drop).await?;
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
    }
}

async fn break_off(mut client: TcpStream, mishap: Mishap, mut rng: fastrand::Rng) -> io::Result<()> {
    match mishap {
        Mishap::Stall => client.read_to_end(&mut Vec::new()).await.map(drop),
        Mishap::Rubbish => {
            let mut rubbish = vec![0; rng.usize(1..3000)];
            rng.fill(&mut rubbish);
            client.write_all(&rubbish).await
        }
        Mishap::Reset | Mishap::Drip => client.set_zero_linger(),
    }
}
