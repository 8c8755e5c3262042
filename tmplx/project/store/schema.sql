-- The current format. A change here needs a step in migrations.py.
-- Arrays are BLOBs of little-endian integers. Only `decisions` and `history` cannot be computed again.

CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL  -- JSON
);

CREATE TABLE pairs (
    number INTEGER PRIMARY KEY,  -- 1-based, in the order of reading
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    file TEXT NOT NULL,
    line INTEGER NOT NULL,
    tags TEXT,  -- JSON: for each side, the native code and type of each inline tag
    links BLOB,  -- 16 bits: source and target token of each link; NULL if the pair was not mined
    context TEXT NOT NULL DEFAULT '',  -- its msgctxt
    date TEXT NOT NULL DEFAULT '',  -- of its last change, as in 20240131T120000Z
    plural TEXT  -- JSON: the msgid, msgid_plural, forms and rule of its gettext entry
);

CREATE TABLE templates (
    rank INTEGER PRIMARY KEY,  -- the most useful first, the folded ones last
    id TEXT UNIQUE,  -- NULL if it is not mined: its decision has one, which a mined template may have too
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    scope TEXT NOT NULL,  -- sentence or part
    types TEXT NOT NULL,  -- of its variables, as in 'number,,date'; a free one has none
    variables INTEGER NOT NULL,
    support INTEGER NOT NULL,
    fits INTEGER NOT NULL,  -- pairs that fit the source side
    confidence REAL NOT NULL,
    flaws TEXT NOT NULL,  -- in plain words, a line for each
    usefulness REAL NOT NULL,
    parent TEXT,  -- the template that this one is folded under; empty if it is only too minor to list
    rivalry INTEGER NOT NULL,  -- shared by the translations of one source pattern
    origin INTEGER NOT NULL,  -- the pair that it was cut from
    cw INTEGER NOT NULL,  -- of the closest two sentences that gave it; 0 if it is not mined, and only a decision keeps it
    oc REAL NOT NULL,
    examples BLOB NOT NULL,  -- 32 bits: pair numbers
    counterexamples BLOB NOT NULL,  -- likewise: some that fit the source side but were translated otherwise
    spans BLOB NOT NULL,  -- 32 bits: for each example and side, first character and end; empty if all are whole
    fillers BLOB NOT NULL  -- 32 bits: for each example, and each slot of source and target, first character and end
);
CREATE INDEX templates_by_rivalry ON templates (rivalry);
CREATE INDEX templates_by_parent ON templates (parent);

-- The templates that a run has merged with others. From `head` on, the columns follow the decisions: see groups.py.
CREATE TABLE merges (
    rank INTEGER PRIMARY KEY,
    family INTEGER NOT NULL,  -- the rank of the best supported wording
    reason TEXT NOT NULL,  -- for merging it with that one
    own_confidence REAL NOT NULL,  -- `templates` has that of its group
    head TEXT,  -- the id of its group's first wording
    follows INTEGER,  -- whether that is another one, which is listed in its stead
    size INTEGER,
    pooled_support INTEGER,
    pooled_fits INTEGER
);
CREATE INDEX merges_by_family ON merges (family);

-- The text of `templates` as it is compared. It is filled when first needed, so that a run does not pay for it.
CREATE TABLE wordings (
    rank INTEGER PRIMARY KEY,
    outline INTEGER NOT NULL,  -- a hash of the folded source, which near-copies share
    text TEXT NOT NULL  -- both sides, folded
);
CREATE INDEX wordings_by_outline ON wordings (outline);

-- The mined templates that give way to a decision on a near-copy: see placement.py and overruling.py.
CREATE TABLE overruled (
    rank INTEGER NOT NULL,
    decided INTEGER NOT NULL,  -- the rank of that near-copy
    displaced INTEGER NOT NULL,  -- whether it has the same patterns, and so takes this one's place
    PRIMARY KEY (rank, decided)
);
CREATE INDEX overruled_by_decided ON overruled (decided);

CREATE TABLE decisions (
    languages TEXT NOT NULL,  -- as in 'en de'
    id TEXT NOT NULL,
    source TEXT NOT NULL,  -- as the reviewer saw or wrote it, whichever capitals and spaces are mined later
    target TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('new', 'accepted', 'rejected')),
    note TEXT NOT NULL,
    replacement TEXT,  -- the template that an edit made of this one
    own INTEGER NOT NULL,  -- whether it was written or imported, and so stays even without a status
    confidence REAL NOT NULL,  -- when it was first decided
    tags TEXT NOT NULL,  -- as in `pairs`
    changed TEXT NOT NULL,  -- ISO 8601, UTC
    alone INTEGER NOT NULL,  -- whether it was split from its group
    scope TEXT NOT NULL,  -- as in `templates`
    types TEXT NOT NULL,
    rank INTEGER UNIQUE,  -- its row in `templates`, found anew after each run; NULL in other languages
    PRIMARY KEY (languages, id)
);
CREATE INDEX decisions_by_replacement ON decisions (replacement) WHERE replacement IS NOT NULL;

-- Those of `overruled` that a person has neither judged nor written.
CREATE VIEW unlisted AS
SELECT rank FROM overruled LEFT JOIN decisions USING (rank) WHERE coalesce(status, 'new') = 'new' AND own IS NOT 1;

CREATE TABLE history (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    languages TEXT NOT NULL,
    label TEXT NOT NULL,
    steps TEXT NOT NULL  -- JSON: by id, the decision before and after
);
