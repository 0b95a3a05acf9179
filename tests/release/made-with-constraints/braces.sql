PRAGMA application_id = 1366455156;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE answers (
  id INTEGER PRIMARY KEY, time_ms INTEGER, hypothesis_size INTEGER, kind TEXT, source TEXT,
  instance TEXT, label TEXT, name TEXT, note TEXT, verdict TEXT, rule TEXT, digest TEXT,
  hypothesis TEXT, guarantee TEXT, giver TEXT, combination TEXT, checksum INTEGER,
  retracted INTEGER);
INSERT INTO "answers" VALUES(1,1798771272061,0,'membership','sh -c ''[ "$1$2" = "x{""}{"",}" ] && [ "$0 $3" != "1..20 Lto" ]'' ''{n}'' ''x{}'' ''{,}'' {}','0 0','yes','','','','','','','','','',-7885080816536006259,0);
INSERT INTO "answers" VALUES(2,1798771272084,0,'membership','sh -c ''[ "$1$2" = "x{""}{"",}" ] && [ "$0 $3" != "1..20 Lto" ]'' ''{n}'' ''x{}'' ''{,}'' {}','1 1','no','','','','','','','','','',7390424984654877486,0);
CREATE TABLE examples (position INTEGER PRIMARY KEY, instance TEXT, label TEXT, name TEXT);
CREATE TABLE feature_values (
  feature INTEGER, position INTEGER, name TEXT, PRIMARY KEY (feature, position));
INSERT INTO "feature_values" VALUES(1,0,'default');
INSERT INTO "feature_values" VALUES(1,1,'1..20');
CREATE TABLE features (
  position INTEGER PRIMARY KEY, name TEXT, kind TEXT, min INTEGER, max INTEGER, description TEXT);
INSERT INTO "features" VALUES(0,'Lto','boolean',0,1,'');
INSERT INTO "features" VALUES(1,'n','nominal',0,1,'');
CREATE TABLE requests (question TEXT PRIMARY KEY, request_id TEXT) WITHOUT ROWID;
CREATE TABLE settings (name TEXT, position INTEGER, value TEXT, PRIMARY KEY (name, position));
INSERT INTO "settings" VALUES('concept_name',0,'');
INSERT INTO "settings" VALUES('oracles',0,'program sh -c ''[ "$1$2" = "x{""}{"",}" ] && [ "$0 $3" != "1..20 Lto" ]'' ''{n}'' ''x{}'' ''{,}'' {}');
INSERT INTO "settings" VALUES('directory',0,'/scratch');
INSERT INTO "settings" VALUES('command',0,'learn');
INSERT INTO "settings" VALUES('command',1,'constraints');
INSERT INTO "settings" VALUES('command',2,'--features=braces.features');
INSERT INTO "settings" VALUES('command',3,'--');
INSERT INTO "settings" VALUES('command',4,'sh');
INSERT INTO "settings" VALUES('command',5,'-c');
INSERT INTO "settings" VALUES('command',6,'[ "$1$2" = "x{""}{"",}" ] && [ "$0 $3" != "1..20 Lto" ]');
INSERT INTO "settings" VALUES('command',7,'{n}');
INSERT INTO "settings" VALUES('command',8,'x{}');
INSERT INTO "settings" VALUES('command',9,'{,}');
INSERT INTO "settings" VALUES('command',10,'{}');
INSERT INTO "settings" VALUES('named_files',0,'[');
INSERT INTO "settings" VALUES('named_files',1,'/usr/bin/[');
INSERT INTO "settings" VALUES('named_files',2,'1663687647000');
INSERT INTO "settings" VALUES('named_files',3,'247072');
INSERT INTO "settings" VALUES('named_files',4,'sh');
INSERT INTO "settings" VALUES('named_files',5,'/usr/bin/dash');
INSERT INTO "settings" VALUES('named_files',6,'1672924848000');
INSERT INTO "settings" VALUES('named_files',7,'247230');
INSERT INTO "settings" VALUES('result',0,'2');
INSERT INTO "settings" VALUES('result',1,'{
  "format_version": 1,
  "learner": "constraints",
  "form": "constraints",
  "status": "stopped",
  "guarantee": {"kind": "tested", "assumes": ["every answer is right"], "statement": "Not every value that these constraints allow has been tried, so some may be missing. The constraints agree with every answer, but not every case that they forbid was tried."},
  "features": ["Lto", "n"],
  "schema": [
    {"name": "Lto", "kind": "boolean"},
    {"name": "n", "kind": "nominal", "values": ["default", "1..20"]}
  ],
  "declared": [
    {"name": "Lto", "kind": "boolean"},
    {"name": "n", "kind": "nominal", "values": ["default", "1..20"]}
  ],
  "never_worked": {"Lto": [true], "n": ["1..20"]},
  "constraints": [
    {"never": {"Lto": [true]}, "certain": false, "reason": "", "example": {"Lto": true, "n": "1..20"}, "command": "sh -c ''[ \"$1$2\" = \"x{\"\"}{\"\",}\" ] && [ \"$0 $3\" != \"1..20 Lto\" ]'' 1..20 ''x{}'' ''{,}'' Lto"}
  ],
  "conflict": [],
  "conflict_rules": [],
  "unanswered": [],
  "notes": ["The budget of 2 questions is spent."],
  "queries": {"membership": 2, "equivalence": 0, "implication": 0, "remembered": 0, "deduced": 0, "retried": 0, "repeated": 0, "total": 2, "checks": 0},
  "effort": {"learner_seconds": 0.02874414, "oracle_seconds": 0.03087861, "longest_wait_seconds": 0.01913169, "rules_sent": 0, "largest_hypothesis": 0},
  "seed": 0,
  "store": "braces.sqlite",
  "resume": "querist resume braces.sqlite"
}
');
COMMIT;
