PRAGMA application_id = 1366455156; PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE answers (
  id INTEGER PRIMARY KEY, time_ms INTEGER, hypothesis_size INTEGER, kind TEXT, source TEXT,
  instance TEXT, label TEXT, name TEXT, note TEXT, verdict TEXT, rule TEXT, digest TEXT,
  hypothesis TEXT, guarantee TEXT, checksum INTEGER, retracted INTEGER);
INSERT INTO "answers" VALUES(1,1798279142921,0,'equivalence','build.concept','1 4 0 0','yes','','','refuted','','910a2dec89025cc1 f3203e9039f4a821','','',3906288098326577945,0);
INSERT INTO "answers" VALUES(2,1798279142925,4,'equivalence','build.concept','1 3 0 0','yes','','','refuted','','01ee77617f214009 6291e0e48da1e883','','',7041955083369811699,0);
INSERT INTO "answers" VALUES(3,1798279142929,4,'equivalence','build.concept','1 3 1 0','yes','','','refuted','','ea2ed850d3ff9b47 ec57ab8efb6127f3','','',7580807608681379246,0);
CREATE TABLE examples (position INTEGER PRIMARY KEY, instance TEXT, label TEXT, name TEXT);
CREATE TABLE feature_values (
  feature INTEGER, position INTEGER, name TEXT, PRIMARY KEY (feature, position));
INSERT INTO "feature_values" VALUES(0,0,'gcc');
INSERT INTO "feature_values" VALUES(0,1,'clang');
INSERT INTO "feature_values" VALUES(0,2,'tcc');
CREATE TABLE features (
  position INTEGER PRIMARY KEY, name TEXT, kind TEXT, min INTEGER, max INTEGER, description TEXT);
INSERT INTO "features" VALUES(0,'Cc','nominal',0,2,'');
INSERT INTO "features" VALUES(1,'Jobs','integer',1,4,'');
INSERT INTO "features" VALUES(2,'Lto','boolean',0,1,'');
INSERT INTO "features" VALUES(3,'Debug','boolean',0,1,'');
CREATE TABLE requests (question TEXT PRIMARY KEY, request_id TEXT) WITHOUT ROWID;
CREATE TABLE settings (name TEXT, position INTEGER, value TEXT, PRIMARY KEY (name, position));
INSERT INTO "settings" VALUES('concept_name',0,'');
INSERT INTO "settings" VALUES('oracles',0,'concept:76ccf88a3b1f96c0');
INSERT INTO "settings" VALUES('directory',0,'/');
INSERT INTO "settings" VALUES('command',0,'learn');
INSERT INTO "settings" VALUES('command',1,'candidate-elimination');
INSERT INTO "settings" VALUES('command',2,'--oracle=build.concept');
INSERT INTO "settings" VALUES('result',0,'3');
INSERT INTO "settings" VALUES('result',1,'{
  "format_version": 1,
  "learner": "candidate-elimination",
  "status": "stopped",
  "guarantee": {"kind": "none", "assumes": ["the target is a conjunction"], "statement": "All that S covers is positive, and all outside G is negative."},
  "features": ["Cc", "Jobs", "Lto", "Debug"],
  "schema": [
    {"name": "Cc", "kind": "nominal", "values": ["gcc", "clang", "tcc"]},
    {"name": "Jobs", "kind": "integer", "min": 1, "max": 4},
    {"name": "Lto", "kind": "boolean"},
    {"name": "Debug", "kind": "boolean"}
  ],
  "language": "conjunctions",
  "concept": {"Cc": ["clang"], "Jobs": {"min": 3, "max": 4}, "Debug": [false]},
  "general": [
    {}
  ],
  "general_truncated": false,
  "version_space_size": "12",
  "size_is_estimate": false,
  "negatives": [],
  "positives": [],
  "tolerance": 0,
  "next_question": {"Cc": "gcc", "Jobs": 1, "Lto": false, "Debug": true},
  "compromises": [],
  "conflict": [],
  "conflict_rules": [],
  "unanswered": [],
  "notes": ["The budget of 3 questions is spent.", "Still open: what the concept asks of Cc, Jobs, Debug."],
  "queries": {"membership": 0, "equivalence": 3, "implication": 0, "remembered": 0, "deduced": 0, "retried": 0, "repeated": 0, "total": 3},
  "effort": {"learner_seconds": 0.017704626, "oracle_seconds": 0.0015656679999999999, "longest_wait_seconds": 0.007919383, "rules_sent": 8, "largest_hypothesis": 4},
  "seed": 0,
  "store": "concept.sqlite",
  "resume": "querist resume concept.sqlite"
}
');
COMMIT;
