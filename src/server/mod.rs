//! `kibitzer serve`: the library, the live board and the trainer, for one user's browser.

mod app;
mod board;
mod cards;
mod clock;
mod download;
mod engines;
mod error;
mod games;
mod guard;
mod import;
mod lapses;
mod pages;
mod queue;
mod solve;
mod upload;
mod workers;

use std::net::TcpListener;
use std::sync::Arc;

use anyhow::Result;
use axum::routing::{get, post};
use axum::{Router, middleware};

use self::app::App;
pub use self::app::Config;
pub use self::clock::Clock;
use self::guard::Guard;
use crate::input::Input;

pub struct Server {
    app: Arc<App>,
    guard: Arc<Guard>,
    listener: tokio::net::TcpListener,
    input: Input,
}

impl Server {
    /// Fails unless both the library and the engine are in order.
    pub async fn start(config: Config, listener: TcpListener) -> Result<Server> {
        listener.set_nonblocking(true)?;
        let (guard, listener) = (Guard::new(listener.local_addr()?.port()), listener.try_into()?);
        Ok(Server { app: App::open(&config).await?, guard: guard.into(), listener, input: config.input })
    }

    /// With the secret that every request needs.
    pub fn address(&self) -> String {
        self.guard.address()
    }

    /// No engine is left when this returns.
    pub async fn run(self, until: impl Future<Output = ()>) -> Result<()> {
        let Server { app, guard, listener, input } = self;
        workers::start(&app);
        import::named(&app, input);
        let routes = Router::new().nest(&guard.root(), routes().with_state(app.clone()));
        let routes = routes.layer(middleware::from_fn_with_state(guard, guard::admit));
        // Each depth of a search is a small write, which must not wait for the next.
        let listener = axum::serve::ListenerExt::tap_io(listener, |socket| _ = socket.set_nodelay(true));
        let served = tokio::select! {
            served = axum::serve(listener, routes) => served,
            () = until => Ok(()),
        };
        app.engines.close().await;
        Ok(served?)
    }
}

fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/", get(pages::front))
        .route("/{name}", get(pages::file))
        .route("/advice.html", get(pages::advice))
        .route("/games.pgn", get(download::games))
        .route("/cards.pgn", get(download::cards))
        .route("/library.sqlite", get(download::library))
        .route("/api/status", get(games::status))
        .route("/api/players", get(games::players))
        .route("/api/games", get(games::list).delete(games::remove))
        .route("/api/games/{id}", get(games::open))
        .route("/api/games/{id}/tries", post(board::keep).delete(board::forget))
        .route("/api/games/{id}/verdict", post(board::verdict))
        .route("/api/games/{id}/lines", post(board::lines))
        .route("/api/games/{id}/threat", post(board::threat))
        .route("/api/games/{id}/reply", post(board::reply))
        .route("/api/import/file", post(upload::games))
        .route("/api/import/library", post(upload::library))
        .route("/api/import/site", post(import::site))
        .route("/api/import/position", post(import::position))
        .route("/api/import/opera", post(import::opera))
        .route("/api/cards", get(cards::standing))
        .route("/api/cards/next", post(cards::deal))
        .route("/api/cards/move", post(solve::attempt))
        .route("/api/cards/hint", post(solve::hint))
}
