//! A page of our own making, as a PDF.

use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::page::PrintToPdfParams;
use footnote_protocol::Result;

use crate::{Browser, failed};

const DEADLINE: Duration = Duration::from_secs(120);
const A4_INCHES: (f64, f64) = (8.27, 11.69);
const IMAGES_DECODED: &str = "Promise.allSettled([...document.images].map(image => image.decode())).then(() => true)";

impl Browser {
    /// The page is opened outside the context that has the gate, so it has no route to anywhere.
    pub async fn print(&self, html: &str) -> Result<Vec<u8>> {
        let printed = async {
            let page = self.devtools.new_page("about:blank").await?;
            page.set_content(html).await?;
            page.evaluate_expression(IMAGES_DECODED).await?;
            let options =
                PrintToPdfParams::builder().paper_width(A4_INCHES.0).paper_height(A4_INCHES.1).print_background(true);
            page.pdf(options.generate_tagged_pdf(true).generate_document_outline(true).build()).await
        };
        tokio::time::timeout(DEADLINE, printed).await.map_err(failed)?.map_err(failed)
    }
}
