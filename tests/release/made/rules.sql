PRAGMA application_id = 1366455156; PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE answers (
  id INTEGER PRIMARY KEY, time_ms INTEGER, hypothesis_size INTEGER, kind TEXT, source TEXT,
  instance TEXT, label TEXT, name TEXT, note TEXT, verdict TEXT, rule TEXT, digest TEXT,
  hypothesis TEXT, guarantee TEXT, checksum INTEGER, retracted INTEGER);
INSERT INTO "answers" VALUES(1,1798279144242,1,'equivalence','chain.horn','1 1 0 0 1','yes','','','refuted','','0000000000000001 0000000000000003','','',6118686004909973365,0);
INSERT INTO "answers" VALUES(2,1798279144245,3,'equivalence','chain.horn','1 1 1 1 0','yes','','','refuted','','1f272d9420cef79f 0534b8e840ecbbca','','',7101013851705325823,0);
INSERT INTO "answers" VALUES(3,1798279144250,0,'membership','chain.horn','0 1 1 0 0','no','','','','','','','',-973938078182436258,0);
INSERT INTO "answers" VALUES(4,1798279144253,0,'membership','chain.horn','0 1 0 0 1','yes','','','','','','','',-8621406573850425023,0);
INSERT INTO "answers" VALUES(5,1798279144257,0,'membership','chain.horn','0 0 0 1 1','no','','','','','','','',-6437626035661574001,0);
CREATE TABLE examples (position INTEGER PRIMARY KEY, instance TEXT, label TEXT, name TEXT);
CREATE TABLE feature_values (
  feature INTEGER, position INTEGER, name TEXT, PRIMARY KEY (feature, position));
CREATE TABLE features (
  position INTEGER PRIMARY KEY, name TEXT, kind TEXT, min INTEGER, max INTEGER, description TEXT);
INSERT INTO "features" VALUES(0,'A','boolean',0,1,'');
INSERT INTO "features" VALUES(1,'B','boolean',0,1,'');
INSERT INTO "features" VALUES(2,'C','boolean',0,1,'');
INSERT INTO "features" VALUES(3,'D','boolean',0,1,'');
INSERT INTO "features" VALUES(4,'E','boolean',0,1,'');
CREATE TABLE requests (question TEXT PRIMARY KEY, request_id TEXT) WITHOUT ROWID;
CREATE TABLE settings (name TEXT, position INTEGER, value TEXT, PRIMARY KEY (name, position));
INSERT INTO "settings" VALUES('concept_name',0,'');
INSERT INTO "settings" VALUES('oracles',0,'horn:88dc9a9d8558eb8d');
INSERT INTO "settings" VALUES('directory',0,'/');
INSERT INTO "settings" VALUES('command',0,'learn');
INSERT INTO "settings" VALUES('command',1,'horn');
INSERT INTO "settings" VALUES('command',2,'--oracle=chain.horn');
INSERT INTO "settings" VALUES('result',0,'5');
INSERT INTO "settings" VALUES('result',1,'{
  "format_version": 1,
  "learner": "horn",
  "status": "stopped",
  "guarantee": {"kind": "none", "assumes": []},
  "features": ["A", "B", "C", "D", "E"],
  "schema": [
    {"name": "A", "kind": "boolean"},
    {"name": "B", "kind": "boolean"},
    {"name": "C", "kind": "boolean"},
    {"name": "D", "kind": "boolean"},
    {"name": "E", "kind": "boolean"}
  ],
  "rules": [],
  "rules_truncated": false,
  "certain_rules": [],
  "given_rules": [],
  "open_rules": [],
  "witnesses": [],
  "conflict": [],
  "conflict_rules": [],
  "unanswered": [],
  "notes": ["The budget of 5 questions is spent."],
  "queries": {"membership": 3, "equivalence": 2, "implication": 0, "remembered": 0, "deduced": 0, "retried": 0, "repeated": 0, "total": 5},
  "effort": {"learner_seconds": 0.024722851, "oracle_seconds": 0.003253727, "longest_wait_seconds": 0.007929226, "rules_sent": 4, "largest_hypothesis": 3},
  "seed": 0,
  "store": "rules.sqlite",
  "resume": "querist resume rules.sqlite"
}
');
COMMIT;
