PRAGMA application_id = 1366455156; PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE answers (
  id INTEGER PRIMARY KEY, time_ms INTEGER, hypothesis_size INTEGER, kind TEXT, source TEXT,
  instance TEXT, label TEXT, name TEXT, note TEXT, verdict TEXT, rule TEXT, digest TEXT,
  hypothesis TEXT, guarantee TEXT, checksum INTEGER, retracted INTEGER);
INSERT INTO "answers" VALUES(1,1798279145717,0,'membership','sh hangs.sh ''{A}'' ''{B}''','0 0','yes','','','','','','','',7135102410427216800,0);
INSERT INTO "answers" VALUES(2,1798279146723,0,'membership','sh hangs.sh ''{A}'' ''{B}''','1 1','no','','gave no answer in 1 s','','','','','',6831581420466326467,0);
INSERT INTO "answers" VALUES(3,1798279146729,0,'membership','sh hangs.sh ''{A}'' ''{B}''','1 0','yes','','','','','','','',-7174376312015015298,0);
INSERT INTO "answers" VALUES(4,1798279146736,0,'membership','sh hangs.sh ''{A}'' ''{B}''','0 1','yes','','','','','','','',4268783950496420536,0);
CREATE TABLE examples (position INTEGER PRIMARY KEY, instance TEXT, label TEXT, name TEXT);
CREATE TABLE feature_values (
  feature INTEGER, position INTEGER, name TEXT, PRIMARY KEY (feature, position));
CREATE TABLE features (
  position INTEGER PRIMARY KEY, name TEXT, kind TEXT, min INTEGER, max INTEGER, description TEXT);
INSERT INTO "features" VALUES(0,'A','boolean',0,1,'');
INSERT INTO "features" VALUES(1,'B','boolean',0,1,'');
CREATE TABLE requests (question TEXT PRIMARY KEY, request_id TEXT) WITHOUT ROWID;
CREATE TABLE settings (name TEXT, position INTEGER, value TEXT, PRIMARY KEY (name, position));
INSERT INTO "settings" VALUES('concept_name',0,'');
INSERT INTO "settings" VALUES('oracles',0,'program sh hangs.sh ''{A}'' ''{B}''');
INSERT INTO "settings" VALUES('directory',0,'/');
INSERT INTO "settings" VALUES('command',0,'learn');
INSERT INTO "settings" VALUES('command',1,'horn');
INSERT INTO "settings" VALUES('command',2,'--features=pair.features');
INSERT INTO "settings" VALUES('command',3,'--timeout=1s');
INSERT INTO "settings" VALUES('command',4,'--on-timeout=no');
INSERT INTO "settings" VALUES('command',5,'--');
INSERT INTO "settings" VALUES('command',6,'sh');
INSERT INTO "settings" VALUES('command',7,'hangs.sh');
INSERT INTO "settings" VALUES('command',8,'{A}');
INSERT INTO "settings" VALUES('command',9,'{B}');
INSERT INTO "settings" VALUES('result',0,'4');
INSERT INTO "settings" VALUES('result',1,'{
  "format_version": 1,
  "learner": "horn",
  "status": "approximate",
  "guarantee": {"kind": "tested", "assumes": ["the target is Horn", "every answer is right", "each run that timed out was a no"], "statement": "If the target is Horn, all that these rules allow is proved positive; the rest is only tested, by 1 probe and a sample of 37: with 95% confidence, the result is wrong on at most 10% of instances drawn uniformly.", "pac": {"epsilon": 0.1, "delta": 0.05, "distribution": "uniform"}},
  "features": ["A", "B"],
  "schema": [
    {"name": "A", "kind": "boolean"},
    {"name": "B", "kind": "boolean"}
  ],
  "rules": [
    {"if": ["A", "B"], "then": [], "impossible": true, "certain": false, "note": "gave no answer in 1 s"}
  ],
  "rules_truncated": false,
  "certain_rules": [],
  "given_rules": [],
  "open_rules": [],
  "witnesses": [],
  "conflict": [],
  "conflict_rules": [],
  "unanswered": [],
  "notes": ["1 run timed out. To try again, take that back and resume with a longer --timeout: querist answers retract timeout.sqlite 2"],
  "queries": {"membership": 4, "equivalence": 0, "implication": 0, "remembered": 0, "deduced": 0, "retried": 0, "repeated": 0, "total": 4},
  "effort": {"learner_seconds": 0.006047149, "oracle_seconds": 1.0285851129999999, "longest_wait_seconds": 0.001001007, "rules_sent": 0, "largest_hypothesis": 0},
  "seed": 0,
  "store": "timeout.sqlite"
}
');
COMMIT;
