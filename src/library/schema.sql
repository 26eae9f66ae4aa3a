-- Format 1, as docs/serve.md describes it.

-- What cannot be computed again. It is plain text in chess's own notations.

CREATE TABLE games (
    -- Never used twice, so that an old address cannot lead to another game.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest BLOB NOT NULL UNIQUE,
    added INTEGER NOT NULL,
    pgn TEXT NOT NULL
) STRICT;

CREATE TABLE tries (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    moves TEXT NOT NULL,
    verdict TEXT,
    UNIQUE (game, moves)
) STRICT;

-- An answer names no game, and so outlives those that it came from.
CREATE TABLE answers (
    id TEXT PRIMARY KEY,
    player TEXT NOT NULL,
    position TEXT NOT NULL,
    time INTEGER NOT NULL,
    grade TEXT NOT NULL CHECK (grade IN ('again', 'hard', 'good'))
) STRICT;
CREATE INDEX answers_by_player ON answers (player);

-- What an engine can compute again.

CREATE TABLE reviews (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    review BLOB NOT NULL
) STRICT;

-- An index of the games and their reviews, which a later format may drop and build anew.

CREATE TABLE listings (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    played INTEGER NOT NULL,
    words TEXT NOT NULL,
    date TEXT,
    result TEXT NOT NULL,
    speed TEXT,
    opening TEXT,
    moves INTEGER NOT NULL,
    scale TEXT,
    search TEXT
) STRICT;

CREATE TABLE sides (
    game INTEGER NOT NULL REFERENCES listings ON DELETE CASCADE,
    colour TEXT NOT NULL,
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    judged INTEGER NOT NULL,
    accuracy REAL,
    blunders INTEGER,
    PRIMARY KEY (game, colour)
) STRICT, WITHOUT ROWID;
CREATE INDEX sides_by_player ON sides (player);

CREATE TABLE errors (
    game INTEGER NOT NULL,
    colour TEXT NOT NULL,
    ply INTEGER NOT NULL,
    position TEXT NOT NULL,
    phase TEXT NOT NULL,
    opening TEXT,
    cause TEXT,
    leads TEXT NOT NULL,
    loss INTEGER NOT NULL,
    is_clear INTEGER NOT NULL,
    PRIMARY KEY (game, colour, ply),
    FOREIGN KEY (game, colour) REFERENCES sides ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
