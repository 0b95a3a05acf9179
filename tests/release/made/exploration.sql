PRAGMA application_id = 1366455156; PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE answers (
  id INTEGER PRIMARY KEY, time_ms INTEGER, hypothesis_size INTEGER, kind TEXT, source TEXT,
  instance TEXT, label TEXT, name TEXT, note TEXT, verdict TEXT, rule TEXT, digest TEXT,
  hypothesis TEXT, guarantee TEXT, checksum INTEGER, retracted INTEGER);
INSERT INTO "answers" VALUES(1,1798279143561,0,'implication','builds.csv','0 0 1 0 0 0 1','yes','sixth','','refuted',' -> false','','','',1536359788116134050,0);
INSERT INTO "answers" VALUES(2,1798279143565,0,'implication','builds.csv','1 0 0 1 1 1 0','yes','fifth','','refuted',' -> 2 6','','','',-1314727086922969523,0);
INSERT INTO "answers" VALUES(3,1798279143569,0,'implication','builds.csv','0 1 0 1 1 0 1','yes','second','','refuted','1 -> false','','','',-7200379089017940604,0);
INSERT INTO "answers" VALUES(4,1798279143573,0,'implication','builds.csv','','','','','holds','1 -> 3 4 6','','','',-3980787556372191748,0);
INSERT INTO "answers" VALUES(5,1798279143577,0,'implication','builds.csv','0 0 1 1 0 0 0','yes','third','','refuted','3 -> 4','','','',-6357739395025579338,0);
INSERT INTO "answers" VALUES(6,1798279143581,0,'implication','builds.csv','0 0 1 1 1 0 1','yes','fourth','','refuted','3 6 -> 1 4','','','',-4046512274454340029,0);
INSERT INTO "answers" VALUES(7,1798279143584,0,'implication','builds.csv','','','','','holds','3 6 -> 4','','','',-5900830483794247500,0);
CREATE TABLE examples (position INTEGER PRIMARY KEY, instance TEXT, label TEXT, name TEXT);
CREATE TABLE feature_values (
  feature INTEGER, position INTEGER, name TEXT, PRIMARY KEY (feature, position));
CREATE TABLE features (
  position INTEGER PRIMARY KEY, name TEXT, kind TEXT, min INTEGER, max INTEGER, description TEXT);
INSERT INTO "features" VALUES(0,'Cc=gcc','boolean',0,1,'');
INSERT INTO "features" VALUES(1,'Cc=clang','boolean',0,1,'');
INSERT INTO "features" VALUES(2,'Cc=tcc','boolean',0,1,'');
INSERT INTO "features" VALUES(3,'Jobs>=2','boolean',0,1,'');
INSERT INTO "features" VALUES(4,'Jobs>=4','boolean',0,1,'');
INSERT INTO "features" VALUES(5,'Jobs>=8','boolean',0,1,'');
INSERT INTO "features" VALUES(6,'Lto','boolean',0,1,'');
CREATE TABLE requests (question TEXT PRIMARY KEY, request_id TEXT) WITHOUT ROWID;
CREATE TABLE settings (name TEXT, position INTEGER, value TEXT, PRIMARY KEY (name, position));
INSERT INTO "settings" VALUES('concept_name',0,'');
INSERT INTO "settings" VALUES('oracles',0,'table:e1003fb5757c61e5');
INSERT INTO "settings" VALUES('background',0,'0 1 -> false');
INSERT INTO "settings" VALUES('background',1,'0 2 -> false');
INSERT INTO "settings" VALUES('background',2,'1 2 -> false');
INSERT INTO "settings" VALUES('background',3,'4 -> 3');
INSERT INTO "settings" VALUES('background',4,'5 -> 4');
INSERT INTO "settings" VALUES('directory',0,'/');
INSERT INTO "settings" VALUES('command',0,'learn');
INSERT INTO "settings" VALUES('command',1,'exploration');
INSERT INTO "settings" VALUES('command',2,'--oracle=builds.csv');
INSERT INTO "settings" VALUES('command',3,'--ignore=Works');
INSERT INTO "settings" VALUES('result',0,'7');
INSERT INTO "settings" VALUES('result',1,'{
  "format_version": 1,
  "learner": "exploration",
  "status": "stopped",
  "guarantee": {"kind": "none", "assumes": [], "statement": "The rules marked as certain were confirmed, and more may hold."},
  "features": ["Cc=gcc", "Cc=clang", "Cc=tcc", "Jobs>=2", "Jobs>=4", "Jobs>=8", "Lto"],
  "schema": [
    {"name": "Cc=gcc", "kind": "boolean"},
    {"name": "Cc=clang", "kind": "boolean"},
    {"name": "Cc=tcc", "kind": "boolean"},
    {"name": "Jobs>=2", "kind": "boolean"},
    {"name": "Jobs>=4", "kind": "boolean"},
    {"name": "Jobs>=8", "kind": "boolean"},
    {"name": "Lto", "kind": "boolean"}
  ],
  "rules": [
    {"if": ["Cc=clang"], "then": ["Jobs>=2", "Jobs>=4", "Lto"], "impossible": false, "certain": true},
    {"if": ["Jobs>=4"], "then": ["Jobs>=2"], "impossible": false, "certain": true},
    {"if": ["Jobs>=8"], "then": ["Jobs>=2", "Jobs>=4"], "impossible": false, "certain": true},
    {"if": ["Cc=gcc", "Cc=tcc"], "then": [], "impossible": true, "certain": true},
    {"if": ["Jobs>=2", "Lto"], "then": ["Jobs>=4"], "impossible": false, "certain": true},
    {"if": ["Cc=gcc", "Cc=clang", "Jobs>=2", "Jobs>=4", "Lto"], "then": [], "impossible": true, "certain": true},
    {"if": ["Cc=clang", "Cc=tcc", "Jobs>=2", "Jobs>=4", "Lto"], "then": [], "impossible": true, "certain": true}
  ],
  "rules_truncated": false,
  "certain_rules": [],
  "given_rules": [
    {"if": ["Cc=gcc", "Cc=clang"], "then": [], "impossible": true},
    {"if": ["Cc=gcc", "Cc=tcc"], "then": [], "impossible": true},
    {"if": ["Cc=clang", "Cc=tcc"], "then": [], "impossible": true},
    {"if": ["Jobs>=4"], "then": ["Jobs>=2"], "impossible": false},
    {"if": ["Jobs>=8"], "then": ["Jobs>=4"], "impossible": false}
  ],
  "open_rules": [],
  "witnesses": [],
  "conflict": [],
  "conflict_rules": [],
  "unanswered": [],
  "notes": ["The budget of 7 questions is spent."],
  "queries": {"membership": 0, "equivalence": 0, "implication": 7, "remembered": 0, "deduced": 0, "retried": 0, "repeated": 0, "total": 7},
  "effort": {"learner_seconds": 0.0329492, "oracle_seconds": 0.0030974389999999996, "longest_wait_seconds": 0.007884582, "rules_sent": 0, "largest_hypothesis": 0},
  "seed": 0,
  "store": "exploration.sqlite",
  "resume": "querist resume exploration.sqlite"
}
');
COMMIT;
