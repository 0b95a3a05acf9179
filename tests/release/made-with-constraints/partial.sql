PRAGMA application_id = 1366455156;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE answers (
  id INTEGER PRIMARY KEY, time_ms INTEGER, hypothesis_size INTEGER, kind TEXT, source TEXT,
  instance TEXT, label TEXT, name TEXT, note TEXT, verdict TEXT, rule TEXT, digest TEXT,
  hypothesis TEXT, guarantee TEXT, giver TEXT, combination TEXT, checksum INTEGER,
  retracted INTEGER);
INSERT INTO "answers" VALUES(1,1798771272309,0,'combination','car.constraints','','','','','refuted','','','','','','conjunction
0 0 0
1 0 0
2 0 0
3 0 0',3403255609937610168,0);
INSERT INTO "answers" VALUES(2,1798771272311,0,'combination','car.constraints','','','','','holds','','','','','','conjunction
0 1 1
1 1 1
2 1 1
3 1 1',8467065869739302505,0);
INSERT INTO "answers" VALUES(3,1798771272316,0,'combination','car.constraints','','','','','refuted','','','','','','conjunction
0 1 1
1 1 1
2 1 1',-3755039768927737812,0);
INSERT INTO "answers" VALUES(4,1798771272320,0,'combination','car.constraints','','','','','refuted','','','','','','conjunction
0 1 1
1 1 1
3 1 1',-4915727139845312573,0);
INSERT INTO "answers" VALUES(5,1798771272321,0,'combination','car.constraints','','','','','holds','','','','','','conjunction
2 1 1
3 1 1',762394086922834208,0);
INSERT INTO "answers" VALUES(6,1798771272328,0,'combination','car.constraints','','','','','holds','','','','','','conjunction
0 2 2
1 2 2
2 0 0
3 1 1',-2405296099489566280,0);
INSERT INTO "answers" VALUES(7,1798771272331,0,'combination','car.constraints','','','','','refuted','','','','','','conjunction
0 2 2
2 0 0
3 1 1',-6041615072144475389,0);
INSERT INTO "answers" VALUES(8,1798771272336,0,'combination','car.constraints','','','','','refuted','','','','','','conjunction
1 2 2
3 1 1',6835173361257714113,0);
INSERT INTO "answers" VALUES(9,1798771272340,0,'combination','car.constraints','','','','','holds','','','','','','conjunction
0 2 2
1 2 2',6019380442049825022,0);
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
CREATE TABLE settings (name TEXT, position INTEGER, value TEXT, PRIMARY KEY (name, position));
INSERT INTO "settings" VALUES('concept_name',0,'');
INSERT INTO "settings" VALUES('oracles',0,'constraints:6cffc748dff6f1c2');
INSERT INTO "settings" VALUES('directory',0,'/scratch');
INSERT INTO "settings" VALUES('command',0,'learn');
INSERT INTO "settings" VALUES('command',1,'constraints');
INSERT INTO "settings" VALUES('command',2,'--oracle=car.constraints');
INSERT INTO "settings" VALUES('command',3,'--partial');
INSERT INTO "settings" VALUES('result',0,'9');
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
  "constraints": [
    {"never": {"Trailer": [true], "Abroad": [true]}, "certain": true, "reason": ""}
  ],
  "conflict": [],
  "conflict_rules": [],
  "unanswered": [],
  "notes": ["The budget of 9 questions is spent."],
  "queries": {"membership": 9, "equivalence": 0, "implication": 0, "remembered": 0, "deduced": 1, "retried": 0, "repeated": 0, "total": 9, "checks": 0},
  "effort": {"learner_seconds": 0.038255105, "oracle_seconds": 0.009950911, "longest_wait_seconds": 0.012252144, "rules_sent": 0, "largest_hypothesis": 0},
  "seed": 0,
  "store": "partial.sqlite",
  "resume": "querist resume partial.sqlite"
}
');
COMMIT;
