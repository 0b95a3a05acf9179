PRAGMA application_id = 1366455156;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE answers (
  id INTEGER PRIMARY KEY, time_ms INTEGER, hypothesis_size INTEGER, kind TEXT, source TEXT,
  instance TEXT, label TEXT, name TEXT, note TEXT, verdict TEXT, rule TEXT, digest TEXT,
  hypothesis TEXT, guarantee TEXT, giver TEXT, combination TEXT, checksum INTEGER,
  retracted INTEGER);
INSERT INTO "answers" VALUES(1,1798771272577,0,'combination','human','','','','','refuted','','','','','first','conjunction
1 0 0
2 0 0
3 0 0',-9051126673489406951,0);
INSERT INTO "answers" VALUES(2,1798771272592,0,'combination','human','','','','','refuted','','','','','first','conjunction
1 5 5
2 1 1
3 1 1',-7838779773529428264,0);
INSERT INTO "answers" VALUES(3,1798771272596,0,'combination','human','','','','','holds','','','','','first','conjunction
0 0 0
1 0 0
2 1 1
3 0 0',-2217829436694868884,0);
INSERT INTO "answers" VALUES(4,1798771272605,0,'combination','human','','','','','refuted','','','','','first','conjunction
0 0 0
1 0 0
2 1 1',-6619647737369390086,0);
CREATE TABLE examples (position INTEGER PRIMARY KEY, instance TEXT, label TEXT, name TEXT);
CREATE TABLE feature_values (
  feature INTEGER, position INTEGER, name TEXT, PRIMARY KEY (feature, position));
INSERT INTO "feature_values" VALUES(0,0,'car');
INSERT INTO "feature_values" VALUES(0,1,'van');
INSERT INTO "feature_values" VALUES(0,2,'truck');
CREATE TABLE features (
  position INTEGER PRIMARY KEY, name TEXT, kind TEXT, min INTEGER, max INTEGER, description TEXT);
INSERT INTO "features" VALUES(0,'Vehicle','nominal',0,2,'');
INSERT INTO "features" VALUES(1,'Years','integer',0,5,'');
INSERT INTO "features" VALUES(2,'Trailer','boolean',0,1,'');
INSERT INTO "features" VALUES(3,'Abroad','boolean',0,1,'');
CREATE TABLE requests (question TEXT PRIMARY KEY, request_id TEXT) WITHOUT ROWID;
INSERT INTO "requests" VALUES('combination 79a06785617e14d7 f142ee873399ab0b','aded3edfb207ae327c8a487d-5');
CREATE TABLE settings (name TEXT, position INTEGER, value TEXT, PRIMARY KEY (name, position));
INSERT INTO "settings" VALUES('concept_name',0,'');
INSERT INTO "settings" VALUES('oracles',0,'human');
INSERT INTO "settings" VALUES('directory',0,'/scratch');
INSERT INTO "settings" VALUES('command',0,'learn');
INSERT INTO "settings" VALUES('command',1,'constraints');
INSERT INTO "settings" VALUES('command',2,'--oracle=human:terminal');
INSERT INTO "settings" VALUES('command',3,'--features=car.constraints');
INSERT INTO "settings" VALUES('command',4,'--name=first');
INSERT INTO "settings" VALUES('command',5,'--output=first.json');
INSERT INTO "settings" VALUES('result',0,'4');
INSERT INTO "settings" VALUES('result',1,'{
  "format_version": 1,
  "learner": "constraints",
  "form": "constraints",
  "status": "stopped",
  "guarantee": {"kind": "none", "assumes": ["every answer is right"], "statement": "More rules may hold."},
  "features": ["Vehicle", "Years", "Trailer", "Abroad"],
  "schema": [
    {"name": "Vehicle", "kind": "nominal", "values": ["car", "van", "truck"]},
    {"name": "Years", "kind": "integer", "min": 0, "max": 5},
    {"name": "Trailer", "kind": "boolean"},
    {"name": "Abroad", "kind": "boolean"}
  ],
  "declared": [
    {"name": "Vehicle", "kind": "nominal", "values": ["car", "van", "truck"]},
    {"name": "Years", "kind": "integer", "min": 0, "max": 5},
    {"name": "Trailer", "kind": "boolean"},
    {"name": "Abroad", "kind": "boolean"}
  ],
  "never_worked": {},
  "constraints": [],
  "conflict": [],
  "conflict_rules": [],
  "unanswered": [],
  "notes": ["Stopped, to be finished later."],
  "queries": {"membership": 4, "equivalence": 0, "implication": 0, "remembered": 0, "deduced": 0, "retried": 0, "repeated": 0, "total": 4, "checks": 0},
  "effort": {"learner_seconds": 0.045013193, "oracle_seconds": 0.009069789, "longest_wait_seconds": 0.015671501, "rules_sent": 0, "largest_hypothesis": 0},
  "seed": 0,
  "store": "person.sqlite",
  "resume": "querist resume person.sqlite"
}
');
COMMIT;
