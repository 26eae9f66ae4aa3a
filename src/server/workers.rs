//! The tasks that review the games of the queue.

use std::sync::Arc;

use shakmaty::Color;

use super::app::App;
use super::error::{Refusal, Result};
use crate::library::{Book, GameId};

/// As many games are under way as there are engines, so that one that is wanted never waits for more than those.
pub fn start(app: &Arc<App>) {
    for _ in 0..app.engines.batch.searcher().size() {
        let app = app.clone();
        tokio::spawn(async move {
            loop {
                let id = app.queue.take().await;
                // On a task of its own, so that not even a panic leaves the game waiting for ever.
                let outcome = tokio::spawn(review(app.clone(), id)).await.map_err(Refusal::failed).flatten();
                app.queue.finish(id, outcome.map_err(|error| error.to_string()));
            }
        });
    }
}

async fn review(app: Arc<App>, id: GameId) -> Result<()> {
    let Some(Book { game, .. }) = app.on_disk(move |app| app.library.book(id)).await? else { return Ok(()) };
    let [white, black] = Color::ALL.map(|side| game.tags.player(side).to_owned());
    let stored = async {
        let review = app.engines.batch.review(&game).await?;
        app.on_disk(move |app| app.library.put_review(id, &game, &review)).await
    };
    stored.await.inspect_err(|error| app.notify(format!("{white} – {black} is not reviewed: {error}")))
}
