PRAGMA application_id = 1366455156;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE answers (
  id INTEGER PRIMARY KEY, time_ms INTEGER, hypothesis_size INTEGER, kind TEXT, source TEXT,
  instance TEXT, label TEXT, name TEXT, note TEXT, verdict TEXT, rule TEXT, digest TEXT,
  hypothesis TEXT, guarantee TEXT, giver TEXT, combination TEXT, checksum INTEGER,
  retracted INTEGER);
INSERT INTO "answers" VALUES(1,1798791728740,0,'membership','wide.csv','0','yes','row 4','','','','','','','','',-6835948660862301497,0);
CREATE TABLE examples (position INTEGER PRIMARY KEY, instance TEXT, label TEXT, name TEXT);
CREATE TABLE feature_values (
  feature INTEGER, position INTEGER, name TEXT, PRIMARY KEY (feature, position));
INSERT INTO "feature_values" VALUES(0,0,'0.5');
INSERT INTO "feature_values" VALUES(0,1,'1.5');
INSERT INTO "feature_values" VALUES(0,2,'2.5');
INSERT INTO "feature_values" VALUES(0,3,'2.9');
CREATE TABLE features (
  position INTEGER PRIMARY KEY, name TEXT, kind TEXT, min INTEGER, max INTEGER, description TEXT);
INSERT INTO "features" VALUES(0,'Größe','ordinal',0,3,'');
CREATE TABLE requests (question TEXT PRIMARY KEY, request_id TEXT) WITHOUT ROWID;
CREATE TABLE settings (name TEXT, position INTEGER, value TEXT, PRIMARY KEY (name, position));
INSERT INTO "settings" VALUES('concept_name',0,'');
INSERT INTO "settings" VALUES('oracles',0,'pool:408e85891199fd36');
INSERT INTO "settings" VALUES('directory',0,'/scratch');
INSERT INTO "settings" VALUES('command',0,'learn');
INSERT INTO "settings" VALUES('command',1,'candidate-elimination');
INSERT INTO "settings" VALUES('command',2,'--oracle=wide.csv');
INSERT INTO "settings" VALUES('command',3,'--label=Go');
COMMIT;
