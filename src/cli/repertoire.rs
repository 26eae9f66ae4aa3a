//! `--repertoire`, and reading what it names.

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use clap::builder::{OsStringValueParser, TypedValueParser};

use super::options::GameOptions;
use super::report_error;
use crate::input::{Content, Entries, Input, Source};
use crate::openings::Repertoire;

#[derive(Args)]
pub struct RepertoireOption {
    /// The lines that the player means to play: PGN with variations, or a Lichess study; may be repeated
    #[arg(long, value_name = "FILE", value_parser = OsStringValueParser::new().try_map(|word| Source::parse(&word)))]
    repertoire: Vec<Source>,
}

impl RepertoireOption {
    /// All that is read, so that no output replaces any of it.
    pub fn beside(&self, games: &[Source]) -> Vec<Source> {
        [games, &self.repertoire].concat()
    }

    /// With the number of damaged chapters, which are reported and count as far as they go.
    pub fn read(&self, games: &GameOptions) -> Result<(Repertoire, u64)> {
        let (mut repertoire, mut damaged) = (Repertoire::default(), 0);
        for entry in
            Entries::open(Input { sources: self.repertoire.clone(), encoding: games.encoding, ..Input::default() })
        {
            let Content::Pgn(raw) = entry.context("--repertoire")?.content else {
                bail!("--repertoire takes PGN, not the JSONL of a review");
            };
            let chapter = raw.parse().map(Some).unwrap_or_else(|unreadable| {
                report_error(unreadable.error);
                damaged += 1;
                unreadable.beginning.map(|game| *game)
            });
            let Some(chapter) = chapter else { continue };
            chapter.left_out().iter().for_each(|sentence| report_error(format_args!("{}: {sentence}", raw.origin())));
            repertoire.add(&chapter);
        }
        ensure!(self.repertoire.is_empty() || !repertoire.is_empty(), "--repertoire: there are no moves in it");
        Ok((repertoire, damaged))
    }
}
