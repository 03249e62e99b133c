//! Small local models. They run on the CPU, and block while they do.

mod embedder;
mod entailer;
mod speed;

pub use embedder::Embedder;
pub use entailer::Entailer;
pub use speed::measure_speed;

type Fault = Box<dyn std::error::Error + Send + Sync>;

fn first_line(fault: &Fault) -> String {
    fault.to_string().lines().next().unwrap_or_default().into()
}
