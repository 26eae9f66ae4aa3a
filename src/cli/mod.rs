//! The command line: wires input, analysis and output together. Not part of the library's promise.

pub(crate) mod commands;
mod destination;
pub(crate) mod options;
mod progress;
mod repertoire;
mod report_folder;
mod run;
mod signals;
mod status;

use std::ffi::OsString;
use std::io;
use std::path::Path;

use clap::{CommandFactory, Parser};

use self::commands::Command;
use self::status::{Status, report_error};

const EXAMPLES: &str = "\
Examples:
  kibitzer game.pgn                          review a game
  kibitzer annotate club.pgn -o notes.pgn    write the verdicts into the games
  kibitzer stats lichess:NAME                what should this player work on?
  kibitzer report game.pgn --open            the review in a browser
  kibitzer serve lichess:NAME                a live board, and a trainer for your errors

Exit status: 0 all done, 1 some games could not be reviewed, 2 nothing could be
done, 130 interrupted.";

/// Review chess games with Stockfish or any UCI engine
#[derive(Parser)]
#[command(name = "kibitzer", bin_name = "kibitzer", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Runs a command line, which begins with the program's name, and gives the exit status.
pub fn main(arguments: Vec<OsString>) -> u8 {
    let status = match Cli::parse_from(with_command(arguments)).command.run() {
        Ok(status) => status,
        // The reader has seen enough, as `head` does.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            Status::Done
        }
        Err(error) => {
            report_error(format_args!("{error:#}"));
            Status::Failed
        }
    };
    status as u8
}

/// The arguments, with `review` put first where games are named without a command.
fn with_command(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let is_command = |word: &OsString| word == "help" || Cli::command().find_subcommand(word).is_some();
    let names_games = |word: &OsString| {
        word == "-" || word.to_string_lossy().contains(['.', ':', '/', '\\', '*']) || Path::new(word).exists()
    };
    // A first word that is neither an option nor games is a mistyped command, for which clap has a suggestion.
    let opens = |word: &OsString| word.to_string_lossy().starts_with('-') || names_games(word);
    let words = arguments.get(1..).unwrap_or_default();
    if words.first().is_some_and(opens) && !words.iter().any(is_command) && words.iter().any(names_games) {
        arguments.insert(1, "review".into());
    }
    arguments
}
