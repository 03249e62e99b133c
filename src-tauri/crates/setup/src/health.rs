//! Whether a server that Footnote started is ready.

use std::time::Duration;

use footnote_net::Net;
use reqwest::Method;
use url::Url;

/// The pause between two looks at a server that is starting.
pub const POLL: Duration = Duration::from_millis(200);
const ANSWER_WAIT: Duration = Duration::from_secs(5);

pub async fn is_healthy(net: &Net, url: Url) -> bool {
    let Ok(request) = net.service(Method::GET, url) else { return false };
    request.timeout(ANSWER_WAIT).send().await.is_ok_and(|response| response.status().is_success())
}
