//! Text that was on the screen outlives a kill.

use crate::support::*;

#[tokio::test]
async fn a_reply_that_was_streaming_is_kept_once() {
    let model = Model::start([Turn::Stall("The mill was built in"), say("1821.")]).await;
    let app = App::with_model(&model);
    let mut child = app.spawn(&["ask", "When was it built?"]);
    eventually("the text has arrived", || app.has_stored("built in")).await;
    child.kill().await.unwrap();
    for _ in 0..2 {
        let turn = app.stored_turns().await[0].take();
        assert_eq!([&turn["status"], &turn["answer"]], ["interrupted", "The mill was built in"]);
    }
    let turn = app.stored_turns().await[0].take();
    assert_eq!(app.follow_up(&turn, "Go on.").await["answer"], "1821");
    assert_eq!(model.heard("assistant").len(), 1);
}
