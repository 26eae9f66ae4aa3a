//! What all requests share.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use shakmaty::Move;
use tokio::sync::OnceCell;

use super::clock::Clock;
use super::engines::Engines;
use super::error::{Refusal, Result};
use super::lapses::Lapses;
use super::queue::Queue;
use crate::analysis::Settings;
use crate::batch::Reviewed;
use crate::input::Input;
use crate::judge::{Evidence, Line};
use crate::library::{Book, GameId, Library, Standard};
use crate::openings::Repertoire;
use crate::pgn::Pieces;
use crate::review::MoveReview;

/// Games whose evidence is kept at hand.
const RECENT: usize = 16;
const NOTICES: usize = 20;

pub type Shared = axum::extract::State<Arc<App>>;

pub struct Config {
    pub settings: Settings,
    /// Of the library.
    pub folder: PathBuf,
    /// The games that were named at the start.
    pub input: Input,
    /// Those who were named, each with their spellings joined by `=`.
    pub players: Vec<String>,
    pub repertoire: Arc<Repertoire>,
    pub pieces: Pieces,
    pub clock: Clock,
    /// Is told of problems that answer no request.
    pub report: fn(&str),
}

pub struct App {
    pub library: Library,
    pub engines: Engines,
    pub queue: Queue,
    pub standard: Standard,
    pub clock: Clock,
    pub players: Vec<String>,
    pub lapses: Lapses,
    pub pieces: Pieces,
    /// How many are under way.
    pub imports: AtomicUsize,
    notices: Mutex<VecDeque<String>>,
    report: fn(&str),
    recent: Mutex<VecDeque<(GameId, Arc<OnceCell<Evidence>>)>>,
}

impl App {
    pub async fn open(config: &Config) -> Result<Arc<App>> {
        let (engines, folder) = (Engines::new(&config.settings), config.folder.clone());
        let (library, started) = tokio::join!(blocking(move || Library::open(&folder)), engines.warm_up());
        let library = match library.map_err(Refusal::from).and_then(|library| Ok(started.map(|()| library)?)) {
            Ok(library) => library,
            Err(error) => {
                engines.close().await;
                return Err(error);
            }
        };
        let app = App {
            library,
            engines,
            queue: Queue::default(),
            standard: Standard::of(&config.settings),
            clock: config.clock,
            players: config.players.clone(),
            lapses: Lapses::new(config.repertoire.clone()),
            pieces: config.pieces,
            imports: AtomicUsize::new(0),
            notices: Mutex::default(),
            report: config.report,
            recent: Mutex::default(),
        };
        app.refill_queue()?;
        Ok(Arc::new(app))
    }

    /// For work that waits for the disk.
    pub async fn on_disk<T: Send + 'static, E: Into<Refusal> + Send + 'static>(
        self: &Arc<App>,
        work: impl FnOnce(&App) -> Result<T, E> + Send + 'static,
    ) -> Result<T> {
        let app = self.clone();
        blocking(move || work(&app)).await.map_err(Into::into)
    }

    pub fn refill_queue(&self) -> Result<()> {
        self.queue.refill(|| Ok(self.library.unreviewed(&self.standard)?))
    }

    pub async fn book(self: &Arc<App>, id: GameId) -> Result<Book> {
        self.on_disk(move |app| app.library.book(id)).await?.ok_or_else(Refusal::no_such_game)
    }

    /// A game that is still waiting for its review goes first.
    pub async fn reviewed(self: &Arc<App>, id: GameId) -> Result<Reviewed> {
        if !self.queue.has(id)
            && let Book { game, review: Some(review), .. } = self.book(id).await?
        {
            return Ok(Reviewed { game, review });
        }
        self.queue.hurry(id).await.map_err(Refusal::failed)?;
        let Book { game, review, .. } = self.book(id).await?;
        Ok(Reviewed { game, review: review.ok_or_else(|| Refusal::failed("the game's review cannot be read back"))? })
    }

    /// The verdict on the last of these moves from the game's start.
    pub async fn verdict(&self, id: GameId, reviewed: &Reviewed, moves: &[Option<Move>]) -> Result<MoveReview> {
        let Some((&Some(play), before)) = moves.split_last() else {
            return Err(Refusal::bad("there is no move to judge"));
        };
        let shared = reviewed.game.main.moves.iter().zip(moves).take_while(|(node, play)| node.play == **play).count();
        if let Some(played) = reviewed.review.at(shared as u32).filter(|_| shared == moves.len()) {
            return Ok(played.clone());
        }
        let known = if shared >= before.len() { self.evidence(id, reviewed).await? } else { Evidence::default() };
        let line = Line::new(reviewed.game.start.clone(), before.iter().copied());
        Ok(self.engines.try_move(&line, play, &known).await?)
    }

    /// Where the store has lost a game's searches, they are made again while the player thinks.
    pub fn prepare(self: &Arc<App>, id: GameId, reviewed: Reviewed) {
        let app = self.clone();
        tokio::spawn(async move { app.evidence(id, &reviewed).await.map(drop) });
    }

    async fn evidence(&self, id: GameId, Reviewed { game, review }: &Reviewed) -> Result<Evidence> {
        let cell = {
            let mut recent = lock(&self.recent);
            let known = recent.iter().position(|&(game, _)| game == id).and_then(|at| recent.remove(at));
            recent.push_front(known.unwrap_or((id, Arc::default())));
            recent.truncate(RECENT);
            recent[0].1.clone()
        };
        Ok(cell.get_or_try_init(|| self.engines.batch.evidence_behind(game, review)).await?.clone())
    }

    /// Tells the terminal and every page of a problem that answers no request.
    pub fn notify(&self, problem: String) {
        (self.report)(&problem);
        let mut notices = lock(&self.notices);
        notices.push_front(problem);
        notices.truncate(NOTICES);
    }

    /// The latest, the oldest first.
    pub fn notices(&self) -> Vec<String> {
        lock(&self.notices).iter().rev().cloned().collect()
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    match tokio::task::spawn_blocking(work).await.map_err(|error| error.try_into_panic()) {
        Ok(result) => result,
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        // The program is ending.
        Err(Err(_)) => std::future::pending().await,
    }
}
