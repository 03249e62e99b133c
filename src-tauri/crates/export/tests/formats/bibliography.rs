use footnote_export::{bibtex, ris};
use serde_json::json;

use crate::support::*;

#[test]
fn entries_are_escaped_have_keys_of_their_own_and_leave_out_computations() {
    let english = json!({
        "title": "Tide {mills} & 50%\nER  - ", "author": "Agnes Thorne, Li Wei; Marsh, J.; The Mills Trust",
        "published": "2021-05-04T10:00", "doi": "10.1000/a_b", "url": "https://example.org/a b{",
    });
    let chinese = json!({ "title": "青溪水磨", "author": "张伟、欧阳娜", "published": "2019年3月", "kind": "document", "url": null });
    let paper = paper(
        "The mill was built in 1793 [1][2][3][4].",
        &[english.clone(), english, chinese, json!({ "kind": "computation" }), json!({ "title": "Never cited" })],
    );
    let (bibtex, ris) = (bibtex(&paper), ris(&paper));
    let first = r"@misc{thorne2021tide,
  author = {Thorne, Agnes and Wei, Li and Marsh, J. and {The Mills Trust}},
  title = {{Tide \textbraceleft{}mills\textbraceright{} \& 50\% ER -}},
  year = {2021},
  date = {2021-05-04},
  doi = {10.1000/a_b},
  url = {https://example.org/a%20b%7B},
  urldate = {2026-03-01},
}";
    assert_has(&bibtex, &[first, "@misc{thorne2021tide:2,", "@misc{source-3,\n  author = {{张伟} and {欧阳娜}},"]);
    assert_has(
        &ris,
        &[
            "TY  - GEN\r\nAU  - 张伟\r\nAU  - 欧阳娜\r\nTI  - 青溪水磨\r\nPY  - 2019\r\nDA  - 2019/03\r\nY2  - 2026/03/01\r\nER  - \r\n",
        ],
    );
    assert_eq!((bibtex.matches("@misc").count(), ris.matches("ER  - ").count()), (3, 3));
}
