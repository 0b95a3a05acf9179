PRAGMA application_id = 1366455156;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE answers (
  id INTEGER PRIMARY KEY, time_ms INTEGER, hypothesis_size INTEGER, kind TEXT, source TEXT,
  instance TEXT, label TEXT, name TEXT, note TEXT, verdict TEXT, rule TEXT, digest TEXT,
  hypothesis TEXT, guarantee TEXT, giver TEXT, combination TEXT, checksum INTEGER,
  retracted INTEGER);
INSERT INTO "answers" VALUES(1,1798791730314,0,'implication','human','','','','','holds',' -> 0','','','','Ann','',-4712987121131667250,0);
CREATE TABLE examples (position INTEGER PRIMARY KEY, instance TEXT, label TEXT, name TEXT);
INSERT INTO "examples" VALUES(1,'0 0','no','row 1');
INSERT INTO "examples" VALUES(2,'1 0','yes','row 2');
INSERT INTO "examples" VALUES(3,'2 1','yes','row 3');
INSERT INTO "examples" VALUES(4,'0 1','no','row 4');
CREATE TABLE feature_values (
  feature INTEGER, position INTEGER, name TEXT, PRIMARY KEY (feature, position));
INSERT INTO "feature_values" VALUES(0,0,'0.07');
INSERT INTO "feature_values" VALUES(0,1,'0.5');
INSERT INTO "feature_values" VALUES(0,2,'0.9');
INSERT INTO "feature_values" VALUES(1,0,'mac');
INSERT INTO "feature_values" VALUES(1,1,'bsd');
CREATE TABLE features (
  position INTEGER PRIMARY KEY, name TEXT, kind TEXT, min INTEGER, max INTEGER, description TEXT);
INSERT INTO "features" VALUES(0,'Load','ordinal',0,2,'');
INSERT INTO "features" VALUES(1,'Os','nominal',0,1,'');
CREATE TABLE requests (question TEXT PRIMARY KEY, request_id TEXT) WITHOUT ROWID;
INSERT INTO "requests" VALUES('implication 2 -> 1','18fc54a49c428d2138852aae-2');
CREATE TABLE settings (name TEXT, position INTEGER, value TEXT, PRIMARY KEY (name, position));
INSERT INTO "settings" VALUES('attributes',0,'Load>=0.5');
INSERT INTO "settings" VALUES('attributes',1,'Load>=0.9');
INSERT INTO "settings" VALUES('attributes',2,'Os=bsd');
INSERT INTO "settings" VALUES('concept_name',0,'');
INSERT INTO "settings" VALUES('oracles',0,'human');
INSERT INTO "settings" VALUES('background',0,'1 -> 0');
INSERT INTO "settings" VALUES('directory',0,'/scratch');
INSERT INTO "settings" VALUES('command',0,'learn');
INSERT INTO "settings" VALUES('command',1,'exploration');
INSERT INTO "settings" VALUES('command',2,'--oracle=human:terminal');
INSERT INTO "settings" VALUES('command',3,'--features=loads.xlsx');
INSERT INTO "settings" VALUES('command',4,'--label=Go');
INSERT INTO "settings" VALUES('command',5,'--examples=loads.xlsx');
INSERT INTO "settings" VALUES('command',6,'--name=Ann');
COMMIT;
