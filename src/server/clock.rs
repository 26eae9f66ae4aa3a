use jiff::Timestamp;

/// The time by which cards fall due. A test sets it, and it runs on from there.
#[derive(Clone, Copy, Default)]
pub struct Clock {
    ahead: i64,
}

impl Clock {
    pub fn set_to(now: Timestamp) -> Clock {
        Clock { ahead: now.as_second() - Timestamp::now().as_second() }
    }

    /// In seconds since 1970.
    pub fn now(self) -> i64 {
        Timestamp::now().as_second() + self.ahead
    }
}
