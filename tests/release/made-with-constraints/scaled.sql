PRAGMA application_id = 1366455156;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE answers (
  id INTEGER PRIMARY KEY, time_ms INTEGER, hypothesis_size INTEGER, kind TEXT, source TEXT,
  instance TEXT, label TEXT, name TEXT, note TEXT, verdict TEXT, rule TEXT, digest TEXT,
  hypothesis TEXT, guarantee TEXT, giver TEXT, combination TEXT, checksum INTEGER,
  retracted INTEGER);
INSERT INTO "answers" VALUES(1,1798771271617,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','0 1 0 0','yes','','','','','','','','','',560354756149050855,0);
INSERT INTO "answers" VALUES(2,1798771271637,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','2 4 1 1','no','','tcc has no link-time optimisation','','','','','','','',5062769565547270377,0);
INSERT INTO "answers" VALUES(3,1798771271653,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','2 2 1 1','no','','tcc has no link-time optimisation','','','','','','','',-3318169168574112269,0);
INSERT INTO "answers" VALUES(4,1798771271672,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','0 2 0 1','yes','','','','','','','','','',4034032273300157849,0);
INSERT INTO "answers" VALUES(5,1798771271693,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','2 1 1 0','no','','tcc has no link-time optimisation','','','','','','','',6930883915937708636,0);
INSERT INTO "answers" VALUES(6,1798771271713,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','0 1 1 0','yes','','','','','','','','','',-2166234315827835062,0);
INSERT INTO "answers" VALUES(7,1798771271731,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','2 1 0 0','yes','','','','','','','','','',-4791449810671608674,0);
INSERT INTO "answers" VALUES(8,1798771271744,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','2 4 0 1','yes','','','','','','','','','',3030614362417383472,0);
INSERT INTO "answers" VALUES(9,1798771271768,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','1 1 1 1','yes','','','','','','','','','',-5962185655852715408,0);
INSERT INTO "answers" VALUES(10,1798771271789,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','1 2 1 1','yes','','','','','','','','','',-987155419136700761,0);
INSERT INTO "answers" VALUES(11,1798771271809,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','1 3 1 1','yes','','','','','','','','','',2918685580153464083,0);
INSERT INTO "answers" VALUES(12,1798771271829,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','0 4 1 1','yes','','','','','','','','','',64577737050180637,0);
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
INSERT INTO "settings" VALUES('attributes',0,'Cc=clang');
INSERT INTO "settings" VALUES('attributes',1,'Cc=tcc');
INSERT INTO "settings" VALUES('attributes',2,'Jobs>=2');
INSERT INTO "settings" VALUES('attributes',3,'Jobs>=3');
INSERT INTO "settings" VALUES('attributes',4,'Jobs>=4');
INSERT INTO "settings" VALUES('attributes',5,'Lto');
INSERT INTO "settings" VALUES('attributes',6,'Debug');
INSERT INTO "settings" VALUES('concept_name',0,'');
INSERT INTO "settings" VALUES('oracles',0,'program sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''');
INSERT INTO "settings" VALUES('background',0,'0 1 -> false');
INSERT INTO "settings" VALUES('background',1,'3 -> 2');
INSERT INTO "settings" VALUES('background',2,'4 -> 3');
INSERT INTO "settings" VALUES('directory',0,'/scratch');
INSERT INTO "settings" VALUES('command',0,'learn');
INSERT INTO "settings" VALUES('command',1,'horn');
INSERT INTO "settings" VALUES('command',2,'--features=build.features');
INSERT INTO "settings" VALUES('command',3,'--');
INSERT INTO "settings" VALUES('command',4,'sh');
INSERT INTO "settings" VALUES('command',5,'build.sh');
INSERT INTO "settings" VALUES('command',6,'{Cc}');
INSERT INTO "settings" VALUES('command',7,'{Jobs}');
INSERT INTO "settings" VALUES('command',8,'{Lto}');
INSERT INTO "settings" VALUES('command',9,'{Debug}');
INSERT INTO "settings" VALUES('named_files',0,'build.sh');
INSERT INTO "settings" VALUES('named_files',1,'/scratch/build.sh');
INSERT INTO "settings" VALUES('named_files',2,'1798771271083');
INSERT INTO "settings" VALUES('named_files',3,'11010585');
INSERT INTO "settings" VALUES('named_files',4,'clang');
INSERT INTO "settings" VALUES('named_files',5,'/usr/lib/llvm-14/bin/clang');
INSERT INTO "settings" VALUES('named_files',6,'1676635049000');
INSERT INTO "settings" VALUES('named_files',7,'318591');
INSERT INTO "settings" VALUES('named_files',8,'gcc');
INSERT INTO "settings" VALUES('named_files',9,'/usr/bin/x86_64-linux-gnu-gcc-12');
INSERT INTO "settings" VALUES('named_files',10,'1744025177000');
INSERT INTO "settings" VALUES('named_files',11,'248224');
INSERT INTO "settings" VALUES('named_files',12,'sh');
INSERT INTO "settings" VALUES('named_files',13,'/usr/bin/dash');
INSERT INTO "settings" VALUES('named_files',14,'1672924848000');
INSERT INTO "settings" VALUES('named_files',15,'247230');
INSERT INTO "settings" VALUES('result',0,'12');
INSERT INTO "settings" VALUES('result',1,'{
  "format_version": 1,
  "learner": "horn",
  "form": "rules",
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
  "declared": [
    {"name": "Cc", "kind": "nominal", "values": ["gcc", "clang", "tcc"]},
    {"name": "Jobs", "kind": "integer", "min": 1, "max": 4},
    {"name": "Lto", "kind": "boolean"},
    {"name": "Debug", "kind": "boolean"}
  ],
  "rules": [
    {"if": ["Jobs>=3"], "then": ["Jobs>=2"], "impossible": false, "certain": true},
    {"if": ["Jobs>=4"], "then": ["Jobs>=2", "Jobs>=3"], "impossible": false, "certain": true},
    {"if": ["Cc=clang", "Cc=tcc"], "then": [], "impossible": true, "certain": true},
    {"if": ["Cc=tcc", "Lto"], "then": [], "impossible": true, "certain": false, "note": "tcc has no link-time optimisation"}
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
  "constraints": [
    {"never": {"Cc": ["tcc"], "Lto": [true]}, "certain": false, "reason": "tcc has no link-time optimisation"}
  ],
  "conflict": [],
  "conflict_rules": [],
  "unanswered": [],
  "notes": ["The budget of 12 questions is spent."],
  "queries": {"membership": 12, "equivalence": 0, "implication": 0, "remembered": 0, "deduced": 0, "retried": 0, "repeated": 0, "total": 12, "checks": 0},
  "effort": {"learner_seconds": 0.098386246, "oracle_seconds": 0.138984597, "longest_wait_seconds": 0.015702718, "rules_sent": 0, "largest_hypothesis": 0},
  "seed": 0,
  "store": "scaled.sqlite",
  "resume": "querist resume scaled.sqlite"
}
');
COMMIT;
