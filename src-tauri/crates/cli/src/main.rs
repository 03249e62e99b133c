//! Footnote in a terminal. Results go to standard output, and progress to standard error.

mod args;
mod asking;
mod checking;
mod commands;
mod console;
mod draft;
mod exporting;
mod grid;
mod history;
mod library;
mod mcp;
mod plan;
mod progress;
mod projects;
mod report;
mod revising;
mod setup;

use clap::Parser;
use footnote_engine::{Engine, Verbosity};
use footnote_protocol::record::Job;
use footnote_protocol::window::Ask;
use footnote_protocol::{Problem, Result};

use crate::args::{AnswerArgs, Cli, Command};
use crate::console::{Console, Exit};
use crate::plan::Wishes;

fn main() {
    footnote_engine::serve_if_child();
    footnote_engine::with_large_stack(|| footnote_engine::runtime().block_on(start()));
}

async fn start() {
    let language = footnote_engine::system_language();
    let exit = match Cli::try_parse() {
        Ok(cli) => {
            let console = Console { language, json: cli.json, verbose: cli.verbose || cli.trace };
            open_and_run(cli, console).await
        }
        Err(error) if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") => {
            let detail =
                error.to_string().split("\n\n").next().unwrap_or_default().trim_start_matches("error: ").into();
            Console { language, json: true, verbose: false }.fail(&Problem::Usage { detail })
        }
        Err(error) if error.use_stderr() => error.exit(),
        Err(help) => {
            console::note_written(help.print());
            Exit::Done
        }
    };
    let exit = Console { language, json: false, verbose: false }.conclude(exit);
    // Returning would wait for abandoned work, such as a page that is still being parsed.
    std::process::exit(exit as i32)
}

async fn open_and_run(cli: Cli, console: Console) -> Exit {
    // An installer asks for these, and must not get a data folder for it.
    if let Command::Completions { shell } = cli.command {
        return commands::completions(console, shell);
    }
    let engine = match Engine::open() {
        Ok(engine) => engine,
        Err(problem) => return console.fail(&problem),
    };
    let console = Console { language: engine.config.language(), ..console };
    if let Some(warning) = engine.sessions.warning() {
        console.complain(&warning);
    }
    engine.start_logging(if cli.trace { Verbosity::Trace } else { Verbosity::Quiet });
    engine.python.clear_leftovers().await;
    let (sessions, asks) = (engine.sessions.clone(), matches!(cli.command, Command::Ask { .. } | Command::Chat { .. }));
    let exit = run(engine, cli.command, console).await.unwrap_or_else(|problem| console.fail(&problem));
    // The day's copy of the history is made after the answer, which need not wait for it.
    if asks && exit == Exit::Done {
        sessions.look_after();
    }
    exit
}

async fn run(engine: Engine, command: Command, console: Console) -> Result<Exit> {
    match command {
        Command::Ask { question, deep, minutes, tokens, length, audience, turn, answer } => {
            let (yes, job) = (turn.yes, if deep { Job::Research } else { Job::Answer });
            let ask = Ask { question, job, ..asking::request(turn, answer) };
            asking::ask(&engine, console, ask, yes, &Wishes { minutes, tokens, length, audience }).await
        }
        Command::Resume { session, yes } => {
            asking::ask(&engine, console, engine.sessions.unfinished_research(&session)?, yes, &Wishes::default()).await
        }
        Command::Revise(arguments) => revising::revise(&engine, console, arguments).await,
        Command::Chat { turn, answer } => asking::chat(&engine, console, turn, answer).await,
        Command::Tool { name, arguments, turn } => {
            let yes = turn.yes;
            let running =
                engine.turns.call_tool(asking::request(turn, AnswerArgs::default()), &name, &arguments).await?;
            asking::tool(&engine, console, running, yes).await
        }
        Command::Tools => commands::tools(&engine, console).await,
        Command::Read { inputs, password } => Ok(commands::read(&engine, console, &inputs, password.as_deref()).await),
        Command::Check { file, yes, answer } if draft::is_draft(&file) => {
            draft::check(&engine, console, file, yes, answer).await
        }
        Command::Check { file, answer, .. } => checking::check(&engine, console, &file, answer.model.as_deref()).await,
        Command::Library(action) => library::library(&engine, console, action).await,
        Command::Project(action) => projects::project(&engine, console, action).await,
        Command::Grid(arguments) => grid::grid(&engine, console, arguments).await,
        Command::Setup(arguments) => setup::setup(&engine, console, arguments).await,
        Command::History(action) => history::history(&engine, console, action).await,
        Command::Export(arguments) => exporting::export(&engine, console, arguments).await,
        Command::Import { file } => exporting::import(&engine, console, &file).await,
        Command::Key(action) => commands::key(&engine, console, action).await,
        Command::Mcp => Ok(mcp::serve(&engine, console).await),
        Command::Completions { shell } => Ok(commands::completions(console, shell)),
        Command::Doctor => Ok(commands::doctor(&engine, console).await),
    }
}
