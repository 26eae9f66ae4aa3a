/// Why an engine gave no answer.
#[derive(Clone, Debug, thiserror::Error)]
pub enum EngineError {
    /// There is no such program.
    #[error("{0}")]
    Missing(String),
    /// No search can succeed: the program is no engine, or refuses its options.
    #[error("{0}")]
    Setup(String),
    /// This engine cannot search this position.
    #[error("{0}")]
    Unsupported(String),
    /// The engine crashed, hung or talked nonsense. A fresh one may do better.
    #[error("the engine {0}")]
    Fault(String),
}

impl EngineError {
    /// Whether no other game could be searched either.
    pub fn ends_run(&self) -> bool {
        matches!(self, EngineError::Missing(_) | EngineError::Setup(_))
    }
}
