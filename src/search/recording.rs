//! An engine's answers, kept to be given again without it.

use std::collections::BTreeMap;
use std::sync::Mutex;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Answer, EngineError, Request, Searcher, Session};

#[derive(Default, Serialize, Deserialize)]
pub struct Recording {
    name: String,
    /// By a digest of the request and of those before it in its session.
    answers: Mutex<BTreeMap<u64, Answer>>,
    /// While it is being made, what is recorded.
    #[serde(skip)]
    source: Option<Box<dyn Searcher>>,
}

impl Recording {
    pub async fn of(source: Box<dyn Searcher>) -> Result<Recording, EngineError> {
        Ok(Recording { name: source.name().await?.to_owned(), answers: Mutex::default(), source: Some(source) })
    }
}

impl Searcher for Recording {
    fn name(&self) -> BoxFuture<'_, Result<&str, EngineError>> {
        async { Ok(self.name.as_str()) }.boxed()
    }

    fn fingerprint(&self) -> BoxFuture<'_, Result<Option<String>, EngineError>> {
        async { Ok(Some(self.name.clone())) }.boxed()
    }

    fn session(&self) -> BoxFuture<'_, Result<Box<dyn Session + '_>, EngineError>> {
        Box::pin(async {
            let source = match &self.source {
                Some(source) => Some(source.session().await?),
                None => None,
            };
            Ok(Box::new(Playback { recording: self, source, so_far: Sha256::new() }) as Box<dyn Session>)
        })
    }

    fn size(&self) -> usize {
        self.source.as_ref().map_or(4, |source| source.size())
    }

    fn close(&self) -> BoxFuture<'_, ()> {
        self.source.as_ref().map_or(async {}.boxed(), |source| source.close())
    }
}

struct Playback<'a> {
    recording: &'a Recording,
    source: Option<Box<dyn Session + 'a>>,
    so_far: Sha256,
}

impl Session for Playback<'_> {
    fn search<'a>(&'a mut self, request: &'a Request) -> BoxFuture<'a, Result<Answer, EngineError>> {
        let question = serde_json::to_string(request).expect("a request is plain data");
        if request.afresh {
            self.so_far.reset();
        }
        self.so_far.update(&question);
        let key = self.so_far.clone().finalize()[..8].iter().fold(0, |key, &byte| key << 8 | u64::from(byte));
        Box::pin(async move {
            if let Some(source) = &mut self.source {
                let answer = source.search(request).await?;
                self.recording.answers.lock().unwrap().insert(key, answer);
            }
            let answer = self.recording.answers.lock().unwrap().get(&key).cloned();
            answer.ok_or_else(|| EngineError::Unsupported(format!("the recording does not have {question}")))
        })
    }
}
