//! The command line's grammar. Scripts rely on these names, so add to them and change none.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use footnote_engine::PARTS;

#[derive(Parser)]
#[command(name = "footnote", version, about = "A research assistant that shows its evidence")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Print the result, or the error, as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Show each step on standard error
    #[arg(short, long, global = true)]
    pub verbose: bool,
    /// Show the steps, the log and the model's traffic on standard error
    #[arg(long, global = true)]
    pub trace: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Answer a question
    Ask {
        #[arg(allow_negative_numbers = true)]
        question: String,
        /// Research it in depth, and write a report
        #[arg(long)]
        deep: bool,
        /// With --deep: the budget of time
        #[arg(long, requires = "deep")]
        minutes: Option<u32>,
        /// With --deep: the budget of tokens
        #[arg(long, requires = "deep")]
        tokens: Option<u64>,
        /// With --deep: how long the report should be
        #[arg(long, requires = "deep")]
        length: Option<Length>,
        /// With --deep: who the report is for
        #[arg(long, requires = "deep", value_name = "TEXT")]
        audience: Option<String>,
        #[command(flatten)]
        turn: TurnArgs,
        #[command(flatten)]
        answer: AnswerArgs,
    },
    /// Go on with a research that was stopped or interrupted
    Resume {
        #[arg(value_name = "ID")]
        session: String,
        /// Grant approvals, which are otherwise refused when there is no terminal
        #[arg(long)]
        yes: bool,
    },
    /// Make a new version of a session's report
    Revise(crate::revising::ReviseArgs),
    /// Hold a conversation in the terminal
    Chat {
        #[command(flatten)]
        turn: TurnArgs,
        #[command(flatten)]
        answer: AnswerArgs,
    },
    /// List the tools that are set up, with their schemas
    Tools,
    /// Run one tool as a model would
    Tool {
        name: String,
        /// The arguments, as a JSON object
        #[arg(value_name = "JSON", default_value = "{}")]
        arguments: String,
        #[command(flatten)]
        turn: TurnArgs,
    },
    /// Print the main text of files or pages
    Read {
        #[arg(value_name = "FILE|URL", required = true)]
        inputs: Vec<String>,
        /// For a PDF that is locked
        #[arg(long, value_name = "P", allow_hyphen_values = true)]
        password: Option<String>,
    },
    /// Check a draft, or claims against their sources
    Check {
        /// A draft (text, Markdown, Word, PDF), a JSON export, or JSON Lines of {id, claim, source}
        file: PathBuf,
        /// For a draft: search without asking first
        #[arg(long)]
        yes: bool,
        #[command(flatten)]
        answer: AnswerArgs,
    },
    /// Add, list or remove your own documents
    #[command(subcommand)]
    Library(Library),
    /// Create, list or delete projects, and choose their documents
    #[command(subcommand)]
    Project(crate::projects::ProjectCommand),
    /// Ask the same questions of every document
    Grid(crate::grid::GridArgs),
    /// Install an optional part
    Setup(SetupArgs),
    /// List, search, show or delete past sessions
    #[command(subcommand)]
    History(History),
    /// Save a session, one answer or all sessions as a file
    Export(crate::exporting::ExportArgs),
    /// Restore the sessions of a JSON export or a backup
    Import { file: PathBuf },
    /// Put a key in the keychain, or take it out
    #[command(subcommand)]
    Key(Key),
    /// Say what works and how to fix the rest
    Doctor,
    /// Serve the tools to another assistant, over MCP on standard input and output
    Mcp,
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

#[derive(Args, Default)]
pub struct TurnArgs {
    /// A file of any kind, read as a source if it is text, a document or a table; may be repeated
    #[arg(long, value_name = "FILE")]
    pub attach: Vec<PathBuf>,
    /// Go on in this session
    #[arg(long, value_name = "ID")]
    pub session: Option<String>,
    /// Grant approvals, which are otherwise refused when there is no terminal
    #[arg(long)]
    pub yes: bool,
}

#[derive(Args, Default)]
pub struct AnswerArgs {
    /// A model from the settings, or "none"
    #[arg(long, value_name = "NAME")]
    pub model: Option<String>,
    /// Work in this project, with its documents and instructions
    #[arg(long, value_name = "NAME")]
    pub project: Option<String>,
    /// Use no web tool
    #[arg(long)]
    pub offline: bool,
    /// Where to look; "library" makes no request to a search service or a site
    #[arg(long, default_value = "both")]
    pub scope: Scope,
    /// How thorough the answer should be
    #[arg(long, default_value = "standard")]
    pub effort: Effort,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Effort {
    Quick,
    #[default]
    Standard,
    Thorough,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Scope {
    #[default]
    Both,
    Web,
    Library,
}

#[derive(Subcommand)]
pub enum Library {
    /// Index files or folders, or go on with an indexing that was stopped
    Add {
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
    },
    /// Add the records of a BibTeX, RIS, CSL JSON, PubMed or EndNote file, with the files that they point to
    Import { file: PathBuf },
    /// List the documents, and the files that could not be read
    List,
    /// Take a file or folder, and its text, out of the library
    Remove { path: PathBuf },
}

#[derive(Subcommand)]
pub enum History {
    /// List sessions: the pinned ones, then the most recent
    List,
    /// Find sessions by the words of their titles, questions, answers and sources
    Search {
        #[arg(required = true, allow_negative_numbers = true)]
        text: Vec<String>,
    },
    /// Print a session's questions and answers
    Show {
        #[arg(value_name = "ID")]
        session: String,
    },
    /// Bring back lost sessions from the daily copies of the history
    Restore {
        /// Only from this day's copy
        #[arg(value_name = "YYYY-MM-DD")]
        day: Option<String>,
    },
    /// Delete a session with its snapshots
    Delete {
        #[arg(value_name = "ID")]
        session: String,
    },
}

#[derive(Subcommand)]
pub enum Key {
    /// Save a key, read from standard input, for a model entry or a service
    Set { name: String },
    /// Remove a saved key
    Delete { name: String },
}

#[derive(Args)]
pub struct SetupArgs {
    #[arg(value_parser = part_names())]
    pub part: String,
    /// Download without asking
    #[arg(long)]
    pub yes: bool,
    /// Remove it instead
    #[arg(long)]
    pub remove: bool,
    /// For searxng and model: get the newest image, or the faster llama.cpp
    #[arg(long, conflicts_with_all = ["id", "file", "remove"])]
    pub update: bool,
    /// For model: one from the list [default: the one that suits this computer's memory and speed]
    #[arg(long)]
    pub id: Option<String>,
    /// For model: a GGUF file of your own
    #[arg(long, value_name = "PATH", conflicts_with_all = ["id", "remove"])]
    pub file: Option<PathBuf>,
    /// For searxng: which engines it asks [default: by the time zone]
    #[arg(long)]
    pub region: Option<Region>,
    /// For searxng: the container's image
    #[arg(long, value_name = "NAME")]
    pub image: Option<String>,
}

fn part_names() -> PossibleValuesParser {
    PossibleValuesParser::new(PARTS.iter().map(|part| PossibleValue::new(part.name).help(part.about)))
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Region {
    World,
    China,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Length {
    Short,
    Standard,
    Long,
}
