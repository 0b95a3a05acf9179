PRAGMA application_id = 1366455156; PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE answers (
  id INTEGER PRIMARY KEY, time_ms INTEGER, hypothesis_size INTEGER, kind TEXT, source TEXT,
  instance TEXT, label TEXT, name TEXT, note TEXT, verdict TEXT, rule TEXT, digest TEXT,
  hypothesis TEXT, guarantee TEXT, checksum INTEGER, retracted INTEGER);
INSERT INTO "answers" VALUES(1,1798279144910,4,'equivalence','build.concept','1 0 1 0 0 0 0','yes','','','refuted','','fd0c1f6f8c57d9d6 c7b82ceea84bd185','','',3891647388253428324,0);
INSERT INTO "answers" VALUES(2,1798279144913,9,'equivalence','build.concept','1 0 1 1 0 0 0','yes','','','refuted','','99f6c76ea0436261 25a86667b39b6699','','',2274680910488514748,0);
INSERT INTO "answers" VALUES(3,1798279144917,11,'equivalence','build.concept','1 0 1 1 1 1 0','yes','','','refuted','','8a6cf093cd680a74 2bb2d6fcd0f55f02','','',7778364303400632981,0);
INSERT INTO "answers" VALUES(4,1798279144921,11,'equivalence','build.concept','1 0 1 1 1 0 0','yes','','','refuted','','50ccf525ba5cacc5 8f36af81913d46ac','','',4741521237193230338,0);
INSERT INTO "answers" VALUES(5,1798279144925,11,'equivalence','build.concept','1 0 1 0 0 1 0','yes','','','refuted','','1d4f7e9578dd57b7 36a75da340610496','','',4289294284846205521,0);
INSERT INTO "answers" VALUES(6,1798279144930,0,'membership','build.concept','0 0 1 1 1 0 0','no','','','','','','','',-1583691925069439374,0);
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
CREATE TABLE settings (name TEXT, position INTEGER, value TEXT, PRIMARY KEY (name, position));
INSERT INTO "settings" VALUES('concept_name',0,'');
INSERT INTO "settings" VALUES('oracles',0,'horn:9d9f46adb17121a2');
INSERT INTO "settings" VALUES('background',0,'0 1 -> false');
INSERT INTO "settings" VALUES('background',1,'3 -> 2');
INSERT INTO "settings" VALUES('background',2,'4 -> 3');
INSERT INTO "settings" VALUES('directory',0,'/');
INSERT INTO "settings" VALUES('command',0,'learn');
INSERT INTO "settings" VALUES('command',1,'horn');
INSERT INTO "settings" VALUES('command',2,'--oracle=build.concept');
INSERT INTO "settings" VALUES('result',0,'6');
INSERT INTO "settings" VALUES('result',1,'{
  "format_version": 1,
  "learner": "horn",
  "status": "stopped",
  "guarantee": {"kind": "none", "assumes": []},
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
    {"if": [], "then": ["Cc=clang", "Jobs>=2"], "impossible": false, "certain": false},
    {"if": ["Cc=clang", "Cc=tcc", "Jobs>=2"], "then": [], "impossible": true, "certain": true},
    {"if": ["Cc=clang", "Jobs>=2", "Jobs>=4"], "then": ["Jobs>=3"], "impossible": false, "certain": true},
    {"if": ["Cc=clang", "Jobs>=2", "Debug"], "then": [], "impossible": true, "certain": false}
  ],
  "rules_truncated": false,
  "certain_rules": [
    {"if": ["Jobs>=3"], "then": ["Jobs>=2"], "impossible": false},
    {"if": ["Jobs>=4"], "then": ["Jobs>=2", "Jobs>=3"], "impossible": false},
    {"if": ["Cc=clang", "Cc=tcc"], "then": [], "impossible": true}
  ],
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
  "notes": ["The budget of 6 questions is spent."],
  "queries": {"membership": 1, "equivalence": 5, "implication": 0, "remembered": 0, "deduced": 0, "retried": 0, "repeated": 0, "total": 6},
  "effort": {"learner_seconds": 0.028837807, "oracle_seconds": 0.0031598950000000002, "longest_wait_seconds": 0.007847149, "rules_sent": 46, "largest_hypothesis": 11},
  "seed": 0,
  "store": "scaled-concept.sqlite",
  "resume": "querist resume scaled-concept.sqlite"
}
');
COMMIT;
