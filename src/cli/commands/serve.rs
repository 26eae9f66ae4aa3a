use std::convert::Infallible;
use std::io::{self, IsTerminal, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use tempfile::NamedTempFile;
use tokio::runtime::Runtime;

use crate::cli::destination::print_lines;
use crate::cli::options::GameOptions;
use crate::cli::repertoire::RepertoireOption;
use crate::cli::{Status, report_error, signals};
use crate::folders;
use crate::input::Source;
use crate::server::{Clock, Config, Server};

const USUAL_PORT: u16 = 7465;
/// How long the file that leads a browser here is kept.
const BROWSER_START: Duration = Duration::from_secs(60);

/// Open a live board, a library of your games and a trainer for your errors, in the browser
///
/// The library and the trainer's progress lie in your data folder, or in the one that KIBITZER_DATA names.
#[derive(Args)]
#[command(after_help = "\
Examples:
  kibitzer serve
  kibitzer serve lichess:NAME --last 100
  kibitzer serve club.pgn --port 0 --no-open")]
pub struct Serve {
    /// The port on 127.0.0.1; 0 takes a free one [default: 7465, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    repertoire: RepertoireOption,
    #[command(flatten)]
    pub games: GameOptions,
}

impl Serve {
    pub(super) fn run(self) -> Result<Status> {
        let sources = self.games.named_sources().to_vec();
        if let Some(path) = sources.iter().find_map(Source::missing) {
            bail!("{}: no such file or folder", path.display());
        }
        let config = Config {
            settings: self.games.settings()?,
            folder: folders::data().context("there is no data folder; name one in KIBITZER_DATA")?,
            input: self.games.input(sources)?,
            players: self.games.subjects().specs(),
            repertoire: self.repertoire.read(&self.games)?.0.into(),
            pieces: self.games.pieces,
            clock: clock()?,
            report: |problem| report_error(problem),
        };
        let runtime = Runtime::new()?;
        let status = runtime.block_on(self.serve(config));
        // An import may be waiting for a site or for standard input.
        runtime.shutdown_background();
        status
    }

    async fn serve(&self, config: Config) -> Result<Status> {
        let interruption = signals::interruption()?;
        let server = Server::start(config, self.listen()?).await?;
        print_lines(&[server.address()])?;
        if io::stderr().is_terminal() {
            report_error("the address above is yours alone; Ctrl-C stops the server");
        }
        let address = (!self.no_open).then(|| server.address());
        let until = async {
            tokio::select! {
                () = interruption => {}
                never = show(address) => match never {}
            }
        };
        server.run(until).await.map(|()| Status::Interrupted)
    }

    fn listen(&self) -> Result<TcpListener> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        match self.port {
            Some(port) => bind(port).map_err(|why| anyhow!("cannot listen on port {port}: {why}; try --port 0")),
            None => bind(USUAL_PORT).or_else(|_| bind(0)).context("cannot listen on 127.0.0.1"),
        }
    }
}

async fn show(address: Option<String>) -> Infallible {
    match address.as_deref().map(open) {
        Some(Ok(_file)) => tokio::time::sleep(BROWSER_START).await,
        Some(Err(error)) => report_error(format_args!("cannot open a browser ({error}); open the address yourself")),
        None => {}
    }
    std::future::pending().await
}

/// Other accounts can read a program's arguments, so the browser is given a private file that leads to the address.
fn open(address: &str) -> io::Result<NamedTempFile> {
    // A browser that is a snap sees neither the temporary folder nor any hidden one.
    let home = etcetera::home_dir().ok().filter(|home| cfg!(target_os = "linux") && home.join("snap").is_dir());
    let folder = home.unwrap_or_else(std::env::temp_dir);
    let mut file = tempfile::Builder::new().prefix("kibitzer-").suffix(".html").tempfile_in(folder)?;
    write!(
        file,
        r#"<!doctype html><meta http-equiv="refresh" content="0; url={address}"><a href="{address}">kibitzer</a>"#
    )?;
    open::that_detached(file.path()).map(|()| file)
}

fn clock() -> Result<Clock> {
    let Some(now) = std::env::var("KIBITZER_NOW").ok().filter(|now| !now.is_empty()) else {
        return Ok(Clock::default());
    };
    let now = now.parse().map_err(|_| anyhow!("KIBITZER_NOW must be a time such as 2030-01-31T09:00:00Z"))?;
    Ok(Clock::set_to(now))
}
