//! One running engine, from the handshake to its searches.

use std::path::Path;
use std::time::Duration;

use shakmaty::{CastlingMode, Chess, Color, Move, Position};
use tokio::sync::watch;
use tokio::time::timeout;

use super::Setup;
use super::process::Process;
use super::protocol::{self, Identity, Info, Reply};
use super::transcript::Transcript;
use super::watchdog::Watchdog;
use crate::chance::Score;
use crate::search::{Answer, EngineError, Limit, Request, Variation};

const TIME_TO_GREET: Duration = Duration::from_secs(10);
/// Loading a network or tablebases can be slow.
const TIME_TO_PREPARE: Duration = Duration::from_secs(60);
/// We set these for each search, and any other value would make us misread it.
const OURS: [&str; 2] = ["MultiPV", "UCI_Chess960"];

pub struct Engine {
    process: Process,
    identity: Identity,
    lines: usize,
    mode: CastlingMode,
    /// Its best move is still to come.
    is_searching: bool,
}

impl Engine {
    pub(super) async fn start(
        path: &Path,
        setup: &Setup,
        closing: watch::Receiver<bool>,
    ) -> Result<Engine, EngineError> {
        let process =
            Process::spawn(path, closing).map_err(|error| EngineError::Fault(format!("cannot start: {error}")))?;
        let (identity, mode) = (Identity::default(), CastlingMode::Standard);
        let mut engine = Engine { process, identity, lines: 1, mode, is_searching: false };
        let not_uci = || EngineError::Setup(format!("{} does not answer as a UCI engine does", path.display()));
        timeout(TIME_TO_GREET, engine.greet()).await.map_err(|_| not_uci())??;
        if engine.identity.name.is_empty() {
            engine.identity.name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        }
        engine.configure(setup).await?;
        Ok(engine)
    }

    async fn greet(&mut self) -> Result<(), EngineError> {
        self.process.send(protocol::HELLO).await?;
        loop {
            match self.process.line().await?.as_str() {
                protocol::HELLO_DONE => return Ok(()),
                line => self.identity.learn(line),
            }
        }
    }

    async fn configure(&mut self, setup: &Setup) -> Result<(), EngineError> {
        let theirs = |name: &str| setup.option(name).map(str::to_owned);
        // Threads comes first, since changing it makes the hash table anew.
        for (name, value) in [("Threads", 1), ("Hash", setup.hash_mb.into())] {
            let listed = self.identity.option(name).filter(|_| !protocol::is_leela(&self.identity.name));
            // Setting either takes time, even to what it is.
            let ours = listed.map(|it| (it.nearest(value).to_string(), it.default_value()));
            let ours = ours.filter(|(value, default)| Some(value) != default.as_ref()).map(|(value, _)| value);
            if let Some(value) = theirs(name).or(ours) {
                self.set(name, &value).await?;
            }
        }
        // A move from a book comes without a score.
        self.set_if_listed("OwnBook", "false").await?;
        // Contempt bends every score towards the side to move.
        let contempts = self.identity.options.iter().filter(|option| option.name().to_lowercase().contains("contempt"));
        for command in contempts.filter_map(|option| option.set("0").or_else(|| option.set("Off"))).collect::<Vec<_>>()
        {
            self.process.send(&command).await?;
        }
        self.set_if_listed("UCI_ShowWDL", &setup.show_wdl.to_string()).await?;
        for (name, value) in &setup.options {
            let among = |names: [&str; 2]| names.iter().any(|other| other.eq_ignore_ascii_case(name));
            if among(OURS) {
                return Err(EngineError::Setup(format!("kibitzer sets {name} itself, as each search needs")));
            } else if !among(["Threads", "Hash"]) {
                self.set(name, value).await?;
            }
        }
        self.ready(TIME_TO_PREPARE).await
    }

    async fn set(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        let engine = &self.identity.name;
        let Some(option) = self.identity.option(name) else {
            let likeness = |other: &str| strsim::jaro_winkler(&other.to_lowercase(), &name.to_lowercase());
            let names = self.identity.options.iter().map(|option| option.name()).filter(|other| likeness(other) > 0.8);
            let hint = names.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            let hint = hint.map_or("`kibitzer engine` lists them".to_owned(), |near| format!("did you mean {near}?"));
            return Err(EngineError::Setup(format!("{engine} has no option {name}; {hint}")));
        };
        let refusal =
            || EngineError::Setup(format!("{engine}'s option {} takes {option}, not {value:?}", option.name()));
        let command = option.set(value).ok_or_else(refusal)?;
        self.process.send(&command).await
    }

    async fn set_if_listed(&mut self, name: &str, value: &str) -> Result<bool, EngineError> {
        let Some(command) = self.identity.option(name).and_then(|option| option.set(value)) else { return Ok(false) };
        self.process.send(&command).await.map(|()| true)
    }

    async fn ready(&mut self, patience: Duration) -> Result<(), EngineError> {
        self.process.send(protocol::PING).await?;
        self.pong(patience).await
    }

    async fn pong(&mut self, patience: Duration) -> Result<(), EngineError> {
        self.skip_to(|line| line == protocol::PONG, patience).await
    }

    async fn skip_to(&mut self, is_wanted: fn(&str) -> bool, patience: Duration) -> Result<(), EngineError> {
        let wait = async {
            while !is_wanted(&self.process.line().await?) {}
            Ok(())
        };
        timeout(patience, wait).await.unwrap_or_else(|_| Err(EngineError::Fault("stopped responding".to_owned())))
    }

    pub(super) fn identity(&self) -> &Identity {
        &self.identity
    }

    /// Stops a search that nobody waits for. Tells whether the engine can be used again, once it has forgotten.
    pub(super) fn interrupt(&mut self) -> bool {
        self.is_searching && self.process.try_send(protocol::STOP).is_some()
    }

    /// Makes the engine forget all earlier searches, so that what follows depends on nothing before.
    pub async fn forget(&mut self) -> Result<(), EngineError> {
        if std::mem::take(&mut self.is_searching) {
            self.skip_to(|line| matches!(protocol::reply(line, Color::White), Reply::BestMove(_)), TIME_TO_GREET)
                .await?;
        }
        self.process.send(protocol::NEW_GAME).await?;
        self.ready(TIME_TO_GREET * 2).await
    }

    pub async fn search(&mut self, request: &Request) -> Result<Answer, EngineError> {
        let position = request.position();
        let Some(excluded) = request.exclude else { return self.go(request, &position, request.lines, &[]).await };
        let only: Vec<Move> = position.legal_moves().into_iter().filter(|&play| play != excluded).collect();
        let excluded = excluded.to_uci(position.castles().mode());
        let mut answer = self.go(request, &position, request.lines, &only).await?;
        if answer.lines[0].moves[0] == excluded {
            // This engine ignores `searchmoves`; its second line is what we are after.
            answer = self.go(request, &position, request.lines + 1, &[]).await?;
            answer.trail.clear();
        }
        answer.lines.retain(|line| line.moves[0] != excluded);
        Ok(answer)
    }

    async fn go(
        &mut self,
        request: &Request,
        position: &Chess,
        lines: usize,
        only: &[Move],
    ) -> Result<Answer, EngineError> {
        self.adapt(&request.start, lines).await?;
        let place = protocol::position(&request.start, &request.moves, self.mode);
        self.process.send(&format!("{place}\n{}", protocol::go(request.limit, only, self.mode))).await?;
        let (mut transcript, mut watchdog) = (Transcript::default(), Watchdog::new(request.limit));
        let last_rank = || lines.min(if only.is_empty() { position.legal_moves().len() } else { only.len() }) - 1;
        let mut stopped = false;
        self.is_searching = true;
        let best = loop {
            match protocol::reply(&watchdog.line(&mut self.process).await?, position.turn()) {
                Reply::BestMove(best) => break best,
                Reply::Info(info) if !stopped => {
                    watchdog.saw(&info);
                    stopped = overruns(&info, request.limit) && transcript.leading_move().is_some();
                    let watch = request
                        .watch
                        .as_ref()
                        .filter(|_| !info.bound && !info.pv.is_empty() && info.rank == last_rank());
                    transcript.note(info);
                    if let Some(watch) = watch
                        && let Ok(so_far) = transcript.answer(position, transcript.leading_move())
                        && !so_far.lines.is_empty()
                    {
                        let _ = watch.send(so_far);
                    }
                    if stopped {
                        self.process.send(protocol::STOP).await?;
                    }
                }
                _ => {}
            }
        };
        self.is_searching = false;
        if watchdog.pings > 0 {
            self.pong(TIME_TO_GREET).await?;
        }
        if stopped {
            // How far it got before it heard us is a matter of timing, and must leave no trace.
            self.forget().await?;
        }
        let best = if stopped { transcript.leading_move() } else { best };
        let answer = transcript.answer(position, best)?;
        match (&answer.lines[..], only, &position.legal_moves()[..]) {
            ([], [forced], _) | ([], [], [forced]) => Box::pin(self.beyond(request, *forced)).await,
            ([], ..) => Err(EngineError::Fault("gave no score".to_owned())),
            _ => Ok(answer),
        }
    }

    /// Some engines play a forced move at once, without a score. It is worth what it leads to.
    async fn beyond(&mut self, request: &Request, forced: Move) -> Result<Answer, EngineError> {
        let next = Request::new(request.start.clone(), [&request.moves[..], &[forced]].concat(), request.limit);
        let position = next.position();
        let (mut line, nodes) = match Score::finished(&position) {
            Some(score) => (Variation { score, depth: 0, wdl: None, moves: Vec::new() }, 0),
            None => self.search(&next).await.map(|mut answer| (answer.lines.swap_remove(0), answer.nodes))?,
        };
        line.score = line.score.before_move_by(!position.turn());
        line.moves.insert(0, forced.to_uci(position.castles().mode()));
        Ok(Answer { lines: vec![line], nodes, trail: Vec::new() })
    }

    async fn adapt(&mut self, start: &Chess, lines: usize) -> Result<(), EngineError> {
        let mode = if start.castles().is_empty() { CastlingMode::Standard } else { start.castles().mode() };
        if mode != self.mode && !self.set_if_listed("UCI_Chess960", &mode.is_chess960().to_string()).await? {
            return Err(EngineError::Unsupported(format!("{} does not play Chess960", self.identity.name)));
        }
        self.mode = mode;
        if lines != self.lines {
            let allowed = self.identity.option("MultiPV").map_or(1, |option| option.nearest(lines as i64));
            self.set_if_listed("MultiPV", &allowed.to_string()).await?;
            self.lines = lines;
        }
        Ok(())
    }
}

/// Whether the engine has gone past a limit that it evidently does not know.
fn overruns(info: &Info, limit: Limit) -> bool {
    let nodes = limit.nodes.is_some_and(|nodes| info.nodes > nodes.saturating_add(nodes / 8 + 10_000));
    let depth = limit.depth.is_some_and(|depth| info.depth > u32::from(depth) + 1);
    info.score.is_some() && (nodes || depth)
}
