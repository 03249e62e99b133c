//! `revise`.

use clap::Args;
use footnote_engine::Engine;
use footnote_protocol::Result;
use footnote_protocol::record::Job;
use footnote_protocol::revision::{Change, Part, Revision};
use footnote_protocol::window::Ask;
use serde_json::json;

use crate::args::{AnswerArgs, TurnArgs};
use crate::asking;
use crate::console::{Console, Exit};
use crate::exporting::turn_id;
use crate::plan::Wishes;

#[derive(Args)]
pub struct ReviseArgs {
    #[arg(value_name = "ID")]
    session: String,
    /// What to change, such as "shorter"
    instruction: String,
    /// Only this section, counting from 1
    #[arg(long, value_name = "N")]
    section: Option<usize>,
    /// Start from this turn's text, counting from 1 [default: the newest version of the last report]
    #[arg(long, value_name = "N")]
    turn: Option<usize>,
    /// Grant approvals, which are otherwise refused when there is no terminal
    #[arg(long)]
    yes: bool,
    #[command(flatten)]
    answer: AnswerArgs,
}

pub async fn revise(engine: &Engine, console: Console, arguments: ReviseArgs) -> Result<Exit> {
    let ReviseArgs { session, instruction, section, turn, yes, answer } = arguments;
    let base = match turn {
        Some(number) => turn_id(engine, &session, number)?,
        None => engine.sessions.latest_report(&session)?,
    };
    let part = section.map_or(Part::Whole, |number| Part::Section { number });
    let ask = Ask {
        session: Some(session.clone()),
        question: instruction,
        job: Job::Revise,
        revision: Some(Revision { base, part, change: Change::Instruct }),
        ..asking::request(TurnArgs::default(), answer)
    };
    let exit = asking::ask(engine, console, ask, yes, &Wishes::default()).await?;
    let turns = engine.sessions.open(&session)?.turns;
    if let Some(version) = turns.last().and_then(|turn| turn.revision.as_ref()?.number).filter(|_| !console.json) {
        console.aside(&console.say("terminal-revised", json!({ "version": version, "turn": turns.len() })));
    }
    Ok(exit)
}
