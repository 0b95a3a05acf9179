PRAGMA application_id = 1366455156; PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE answers (
  id INTEGER PRIMARY KEY, time_ms INTEGER, hypothesis_size INTEGER, kind TEXT, source TEXT,
  instance TEXT, label TEXT, name TEXT, note TEXT, verdict TEXT, rule TEXT, digest TEXT,
  hypothesis TEXT, guarantee TEXT, checksum INTEGER, retracted INTEGER);
INSERT INTO "answers" VALUES(1,1798279140690,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','0 0 0 0 0 0 0','yes','','','','','','','',-7012285958107567711,0);
INSERT INTO "answers" VALUES(2,1798279140714,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','0 1 1 1 1 1 1','no','','tcc has no link-time optimisation','','','','','',6064284137684749824,0);
INSERT INTO "answers" VALUES(3,1798279140734,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','0 1 1 0 0 1 1','no','','tcc has no link-time optimisation','','','','','',-653522210368529859,0);
INSERT INTO "answers" VALUES(4,1798279140758,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','0 0 1 0 0 0 1','yes','','','','','','','',-7315378156157920776,0);
INSERT INTO "answers" VALUES(5,1798279140778,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','0 1 0 0 0 1 0','no','','tcc has no link-time optimisation','','','','','',5300685294505670948,0);
INSERT INTO "answers" VALUES(6,1798279140802,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','0 0 0 0 0 1 0','yes','','','','','','','',4025980127746837137,0);
INSERT INTO "answers" VALUES(7,1798279140826,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','0 1 0 0 0 0 0','yes','','','','','','','',-366019454538356411,0);
INSERT INTO "answers" VALUES(8,1798279140847,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','0 1 1 1 1 0 1','yes','','','','','','','',-3149295226613318443,0);
INSERT INTO "answers" VALUES(9,1798279140866,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','1 0 0 0 0 1 1','yes','','','','','','','',-1597942837256610546,0);
INSERT INTO "answers" VALUES(10,1798279140886,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','1 0 1 0 0 1 1','yes','','','','','','','',8956822043786067985,0);
INSERT INTO "answers" VALUES(11,1798279140910,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','1 0 1 1 0 1 1','yes','','','','','','','',1953336057384467561,0);
INSERT INTO "answers" VALUES(12,1798279140933,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','0 0 1 1 1 1 1','yes','','','','','','','',58231982496024871,0);
INSERT INTO "answers" VALUES(13,1798279140955,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','1 0 1 1 1 0 1','yes','','','','','','','',-7259911463015452268,0);
INSERT INTO "answers" VALUES(14,1798279140978,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','1 0 1 1 1 1 0','no','','a parallel build needs its debug log','','','','','',-2463031601693012525,0);
INSERT INTO "answers" VALUES(15,1798279141002,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','1 0 1 1 1 0 0','no','','a parallel build needs its debug log','','','','','',6511733540664486114,0);
INSERT INTO "answers" VALUES(16,1798279141026,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','1 0 1 0 0 0 0','yes','','','','','','','',-768830627848492316,0);
INSERT INTO "answers" VALUES(17,1798279141047,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','0 0 1 1 1 0 0','no','','a parallel build needs its debug log','','','','','',9088494156871341861,0);
INSERT INTO "answers" VALUES(18,1798279141061,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','0 0 1 1 0 0 0','no','','a parallel build needs its debug log','','','','','',8322025335219170137,0);
INSERT INTO "answers" VALUES(19,1798279141073,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','1 0 1 1 1 1 1','yes','','','','','','','',1281106964721418995,0);
INSERT INTO "answers" VALUES(20,1798279141081,0,'membership','sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''','0 1 1 0 0 0 1','yes','','','','','','','',-3239975624761695873,0);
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
INSERT INTO "settings" VALUES('oracles',0,'program sh build.sh ''{Cc}'' ''{Jobs}'' ''{Lto}'' ''{Debug}''');
INSERT INTO "settings" VALUES('background',0,'0 1 -> false');
INSERT INTO "settings" VALUES('background',1,'3 -> 2');
INSERT INTO "settings" VALUES('background',2,'4 -> 3');
INSERT INTO "settings" VALUES('directory',0,'/');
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
INSERT INTO "settings" VALUES('result',0,'20');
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
    {"if": ["Jobs>=3"], "then": ["Jobs>=2", "Debug"], "impossible": false, "certain": false, "note": "a parallel build needs its debug log"},
    {"if": ["Jobs>=4"], "then": ["Jobs>=2", "Jobs>=3", "Debug"], "impossible": false, "certain": false},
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
  "conflict": [],
  "conflict_rules": [],
  "unanswered": [],
  "notes": ["The budget of 20 questions is spent."],
  "queries": {"membership": 20, "equivalence": 0, "implication": 0, "remembered": 0, "deduced": 0, "retried": 0, "repeated": 0, "total": 20},
  "effort": {"learner_seconds": 0.12569933099999997, "oracle_seconds": 0.302327272, "longest_wait_seconds": 0.011178489, "rules_sent": 0, "largest_hypothesis": 0},
  "seed": 0,
  "store": "program.sqlite",
  "resume": "querist resume program.sqlite"
}
');
COMMIT;
