PRAGMA application_id = 1366455156;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE answers (
  id INTEGER PRIMARY KEY, time_ms INTEGER, hypothesis_size INTEGER, kind TEXT, source TEXT,
  instance TEXT, label TEXT, name TEXT, note TEXT, verdict TEXT, rule TEXT, digest TEXT,
  hypothesis TEXT, guarantee TEXT, giver TEXT, combination TEXT, checksum INTEGER,
  retracted INTEGER);
INSERT INTO "answers" VALUES(1,1798771271225,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','0 1 0 0','yes','','','','','','','','','',-3351640550619138857,0);
INSERT INTO "answers" VALUES(2,1798771271245,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','2 3 0 1','yes','','','','','','','','','',4334675702899337501,0);
INSERT INTO "answers" VALUES(3,1798771271264,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','1 2 1 0','yes','','','','','','','','','',3375255211268454926,0);
INSERT INTO "answers" VALUES(4,1798771271279,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','2 4 0 1','yes','','','','','','','','','',-2253132780397997752,0);
INSERT INTO "answers" VALUES(5,1798771271296,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','0 1 1 1','yes','','','','','','','','','',-7494696488986565324,0);
INSERT INTO "answers" VALUES(6,1798771271312,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','1 3 1 1','yes','','','','','','','','','',-5443181332269518058,0);
INSERT INTO "answers" VALUES(7,1798771271328,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','1 4 1 0','no','','a parallel build needs its debug log','','','','','','','',-261383377287943813,0);
INSERT INTO "answers" VALUES(8,1798771271353,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','0 4 0 0','no','','a parallel build needs its debug log','','','','','','','',-168499662099020485,0);
INSERT INTO "answers" VALUES(9,1798771271368,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','1 3 1 0','no','','a parallel build needs its debug log','','','','','','','',-42419783364360895,0);
INSERT INTO "answers" VALUES(10,1798771271389,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','2 1 1 0','no','','tcc has no link-time optimisation','','','','','','','',5613364213327108846,0);
INSERT INTO "answers" VALUES(11,1798771271408,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','2 2 0 0','yes','','','','','','','','','',4058140990065510177,0);
INSERT INTO "answers" VALUES(12,1798771271425,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','2 1 0 0','yes','','','','','','','','','',1842574159880141223,0);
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
INSERT INTO "settings" VALUES('oracles',0,'program sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''');
INSERT INTO "settings" VALUES('directory',0,'/scratch');
INSERT INTO "settings" VALUES('command',0,'learn');
INSERT INTO "settings" VALUES('command',1,'constraints');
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
  "learner": "constraints",
  "form": "constraints",
  "status": "stopped",
  "guarantee": {"kind": "tested", "assumes": ["every answer is right"], "statement": "Every value that these constraints allow has worked at least once. A constraint on two or more features may be missing. The constraints agree with every answer, but not every case that they forbid was tried.", "strength": 1},
  "features": ["Cc", "Jobs", "Lto", "Debug"],
  "schema": [
    {"name": "Cc", "kind": "nominal", "values": ["gcc", "clang", "tcc"]},
    {"name": "Jobs", "kind": "integer", "min": 1, "max": 4},
    {"name": "Lto", "kind": "boolean"},
    {"name": "Debug", "kind": "boolean"}
  ],
  "declared": [
    {"name": "Cc", "kind": "nominal", "values": ["gcc", "clang", "tcc"]},
    {"name": "Jobs", "kind": "integer", "min": 1, "max": 4},
    {"name": "Lto", "kind": "boolean"},
    {"name": "Debug", "kind": "boolean"}
  ],
  "never_worked": {},
  "constraints": [
    {"never": {"Cc": ["tcc"], "Lto": [true]}, "certain": false, "reason": "tcc has no link-time optimisation", "example": {"Cc": "tcc", "Jobs": 1, "Lto": true, "Debug": false}, "command": "sh build.sh tcc 1 true false"},
    {"never": {"Jobs": {"min": 3, "max": 4}, "Debug": [false]}, "certain": false, "reason": "a parallel build needs its debug log", "example": {"Cc": "gcc", "Jobs": 4, "Lto": false, "Debug": false}, "command": "sh build.sh gcc 4 false false"}
  ],
  "conflict": [],
  "conflict_rules": [],
  "unanswered": [],
  "notes": ["The budget of 12 questions is spent."],
  "queries": {"membership": 12, "equivalence": 0, "implication": 0, "remembered": 0, "deduced": 0, "retried": 0, "repeated": 0, "total": 12, "checks": 0},
  "effort": {"learner_seconds": 0.09321347600000002, "oracle_seconds": 0.13891359, "longest_wait_seconds": 0.015586936, "rules_sent": 0, "largest_hypothesis": 0},
  "seed": 0,
  "store": "program.sqlite",
  "resume": "querist resume program.sqlite"
}
');
COMMIT;
