"""The tables of a class's database, as the steps from each version to the next."""

_VERSION_1 = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, token TEXT NOT NULL UNIQUE,
    online INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT, sitting INTEGER NOT NULL, number INTEGER NOT NULL,
    head TEXT NOT NULL, seed TEXT NOT NULL
);
CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, seat INTEGER NOT NULL,
    pupil_id INTEGER REFERENCES pupils ON DELETE SET NULL, bot TEXT NOT NULL,
    PRIMARY KEY (table_id, seat)
);
CREATE TABLE events (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, step INTEGER NOT NULL,
    seat INTEGER, move TEXT NOT NULL, by_bot INTEGER NOT NULL, at REAL NOT NULL,
    PRIMARY KEY (table_id, step)
);
CREATE TABLE activities (id INTEGER PRIMARY KEY AUTOINCREMENT, record TEXT NOT NULL);
CREATE TABLE answers (
    activity_id INTEGER NOT NULL REFERENCES activities ON DELETE CASCADE, question TEXT NOT NULL,
    pupil_id INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE, answer TEXT NOT NULL,
    PRIMARY KEY (activity_id, question, pupil_id)
);
CREATE TABLE reviews (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, seat INTEGER NOT NULL,
    review TEXT NOT NULL, PRIMARY KEY (table_id, seat)
)
"""
# A question's `accepted` is NULL until its answers are revealed. An activity's `state` is where
# it was left. A knock with a pupil asks for that pupil's seat.
_VERSION_2 = """
ALTER TABLE activities ADD COLUMN notebook BLOB NOT NULL DEFAULT x'';
ALTER TABLE activities ADD COLUMN title TEXT NOT NULL DEFAULT '';
ALTER TABLE activities ADD COLUMN state TEXT;
ALTER TABLE activities ADD COLUMN led_at REAL NOT NULL DEFAULT 0;
UPDATE activities SET title = CASE record WHEN '' THEN 'Tutorial' ELSE 'Replay' END, state = (
    SELECT value FROM settings
    WHERE name = 'activity' AND json_extract(value, '$.id') = activities.id
);
DELETE FROM settings WHERE name = 'projected' AND 'games' != (
    SELECT json_extract(value, '$.kind') FROM settings WHERE name = 'activity'
);
ALTER TABLE pupils ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pupils ADD COLUMN address TEXT NOT NULL DEFAULT '';
ALTER TABLE pupils ADD COLUMN table_id INTEGER REFERENCES tables ON DELETE SET NULL;
ALTER TABLE tables ADD COLUMN stage TEXT NOT NULL DEFAULT 'dealt';
ALTER TABLE tables ADD COLUMN rematch_of INTEGER;
CREATE TABLE knocks (
    number INTEGER NOT NULL UNIQUE, name TEXT NOT NULL, token TEXT NOT NULL, address TEXT NOT NULL,
    pupil_id INTEGER REFERENCES pupils ON DELETE CASCADE
);
ALTER TABLE answers ADD COLUMN words TEXT NOT NULL DEFAULT '';
ALTER TABLE answers ADD COLUMN mark INTEGER;
CREATE TABLE questions (
    activity_id INTEGER NOT NULL REFERENCES activities ON DELETE CASCADE, question TEXT NOT NULL,
    lesson TEXT NOT NULL, text TEXT NOT NULL, solution TEXT NOT NULL, accepted TEXT,
    PRIMARY KEY (activity_id, question)
);
UPDATE answers SET words = answer;
UPDATE answers SET words = 'Passed ✓', mark = 1 WHERE answer = 'passed';
INSERT INTO questions SELECT DISTINCT
    id, question, CASE record WHEN '' THEN 'Tutorial' ELSE 'Replay' END,
    'Step ' || CAST(question AS INT), '', NULL
    FROM answers JOIN activities ON id = activity_id WHERE record = '' OR question LIKE '%:%'
"""
_VERSION_3 = ""  # only the coach's ratings changed, which the store rewrites
# `asked` says who was there for a question. Earlier versions did not keep that, but ids are given
# in the order of joining: once a pupil has answered, all those with lower ids had joined.
_VERSION_4 = """
ALTER TABLE pupils ADD COLUMN school_id TEXT;
ALTER TABLE questions ADD COLUMN number INTEGER NOT NULL DEFAULT 0;
ALTER TABLE questions ADD COLUMN left_out INTEGER NOT NULL DEFAULT 0;
CREATE TABLE drafts (
    pupil_id INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE, topic TEXT NOT NULL,
    draft TEXT NOT NULL, PRIMARY KEY (pupil_id, topic)
);
CREATE TABLE asked (
    activity_id INTEGER NOT NULL REFERENCES activities ON DELETE CASCADE, question TEXT NOT NULL,
    pupil_id INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    PRIMARY KEY (activity_id, question, pupil_id)
);
INSERT INTO asked SELECT q.activity_id, q.question, p.id FROM questions q JOIN pupils p
    ON p.id <= (
        SELECT max(a.pupil_id) FROM answers a
        WHERE a.activity_id = q.activity_id AND CAST(a.question AS INT) <= CAST(q.question AS INT)
    )
    WHERE q.accepted NOT NULL
    OR (q.activity_id, q.question) IN (SELECT activity_id, question FROM answers);
UPDATE tables SET stage = 'ended'
    WHERE sitting < (SELECT CAST(value AS INT) FROM settings WHERE name = 'sitting')
    AND NOT EXISTS (SELECT 1 FROM settings WHERE name = 'club' AND value = 'true')
"""
MIGRATIONS = (_VERSION_1, _VERSION_2, _VERSION_3, _VERSION_4)  # a new class goes through them all
VERSION = len(MIGRATIONS)
