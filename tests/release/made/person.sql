PRAGMA application_id = 1366455156; PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE answers (
  id INTEGER PRIMARY KEY, time_ms INTEGER, hypothesis_size INTEGER, kind TEXT, source TEXT,
  instance TEXT, label TEXT, name TEXT, note TEXT, verdict TEXT, rule TEXT, digest TEXT,
  hypothesis TEXT, guarantee TEXT, checksum INTEGER, retracted INTEGER);
INSERT INTO "answers" VALUES(1,1798279142247,0,'implication','human','1 0 1 0 0 1 0','yes','small','','refuted',' -> false','','','',2151769145005389622,0);
INSERT INTO "answers" VALUES(2,1798279142250,0,'implication','human','','','','','holds',' -> 0 2 5','','','',-7840591196048404965,0);
INSERT INTO "answers" VALUES(3,1798279142258,0,'implication','human','1 0 1 1 1 1 1','yes','big','','refuted','0 2 5 6 -> false','','','',1036844301610708057,0);
CREATE TABLE examples (position INTEGER PRIMARY KEY, instance TEXT, label TEXT, name TEXT);
CREATE TABLE feature_values (
  feature INTEGER, position INTEGER, name TEXT, PRIMARY KEY (feature, position));
CREATE TABLE features (
  position INTEGER PRIMARY KEY, name TEXT, kind TEXT, min INTEGER, max INTEGER, description TEXT);
INSERT INTO "features" VALUES(0,'Cc=clang','boolean',0,1,'');
INSERT INTO "features" VALUES(1,'Cc=tcc','boolean',0,1,'');
INSERT INTO "features" VALUES(2,'Jobs>=2','boolean',0,1,'');
INSERT INTO "features" VALUES(3,'Jobs>=3','boolean',0,1,'');
INSERT INTO "features" VALUES(4,'Jobs>=4','boolean',0,1,'');
INSERT INTO "features" VALUES(5,'Lto','boolean',0,1,'');
INSERT INTO "features" VALUES(6,'Debug','boolean',0,1,'');
CREATE TABLE requests (question TEXT PRIMARY KEY, request_id TEXT) WITHOUT ROWID;
INSERT INTO "requests" VALUES('implication 0 2 5 6 -> 3 4','f0216bac7ec07d0afdda0b43-4');
CREATE TABLE settings (name TEXT, position INTEGER, value TEXT, PRIMARY KEY (name, position));
INSERT INTO "settings" VALUES('concept_name',0,'');
INSERT INTO "settings" VALUES('oracles',0,'human');
INSERT INTO "settings" VALUES('background',0,'0 1 -> false');
INSERT INTO "settings" VALUES('background',1,'3 -> 2');
INSERT INTO "settings" VALUES('background',2,'4 -> 3');
INSERT INTO "settings" VALUES('directory',0,'/');
INSERT INTO "settings" VALUES('command',0,'learn');
INSERT INTO "settings" VALUES('command',1,'exploration');
INSERT INTO "settings" VALUES('command',2,'--oracle=human:terminal');
INSERT INTO "settings" VALUES('command',3,'--features=build.features');
INSERT INTO "settings" VALUES('result',0,'3');
INSERT INTO "settings" VALUES('result',1,'{
  "format_version": 1,
  "learner": "exploration",
  "status": "stopped",
  "guarantee": {"kind": "none", "assumes": [], "statement": "The rules marked as certain were confirmed, and more may hold."},
  "features": ["Cc=clang", "Cc=tcc", "Jobs>=2", "Jobs>=3", "Jobs>=4", "Lto", "Debug"],
  "schema": [
    {"name": "Cc=clang", "kind": "boolean"},
    {"name": "Cc=tcc", "kind": "boolean"},
    {"name": "Jobs>=2", "kind": "boolean"},
    {"name": "Jobs>=3", "kind": "boolean"},
    {"name": "Jobs>=4", "kind": "boolean"},
    {"name": "Lto", "kind": "boolean"},
    {"name": "Debug", "kind": "boolean"}
  ],
  "rules": [
    {"if": [], "then": ["Cc=clang", "Jobs>=2", "Lto"], "impossible": false, "certain": true},
    {"if": ["Cc=clang", "Cc=tcc", "Jobs>=2", "Lto"], "then": [], "impossible": true, "certain": true},
    {"if": ["Cc=clang", "Jobs>=2", "Jobs>=4", "Lto"], "then": ["Jobs>=3"], "impossible": false, "certain": true}
  ],
  "rules_truncated": false,
  "certain_rules": [],
  "given_rules": [
    {"if": ["Cc=clang", "Cc=tcc"], "then": [], "impossible": true},
    {"if": ["Jobs>=3"], "then": ["Jobs>=2"], "impossible": false},
    {"if": ["Jobs>=4"], "then": ["Jobs>=3"], "impossible": false}
  ],
  "open_rules": [],
  "witnesses": [],
  "conflict": [],
  "conflict_rules": [],
  "unanswered": [],
  "notes": ["Stopped, to be finished later."],
  "queries": {"membership": 0, "equivalence": 0, "implication": 3, "remembered": 0, "deduced": 0, "retried": 0, "repeated": 0, "total": 3},
  "effort": {"learner_seconds": 0.027271312000000002, "oracle_seconds": 0.007340874000000001, "longest_wait_seconds": 0.011871279, "rules_sent": 0, "largest_hypothesis": 0},
  "seed": 0,
  "store": "person.sqlite",
  "resume": "querist resume person.sqlite"
}
');
COMMIT;
