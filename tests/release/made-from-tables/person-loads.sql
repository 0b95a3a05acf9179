PRAGMA application_id = 1366455156;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE answers (
  id INTEGER PRIMARY KEY, time_ms INTEGER, hypothesis_size INTEGER, kind TEXT, source TEXT,
  instance TEXT, label TEXT, name TEXT, note TEXT, verdict TEXT, rule TEXT, digest TEXT,
  hypothesis TEXT, guarantee TEXT, giver TEXT, combination TEXT, checksum INTEGER,
  retracted INTEGER);
INSERT INTO "answers" VALUES(1,1798791729466,0,'membership','human','0 0','yes','row 1','','','','','','','Ann','',8294147643302917717,0);
INSERT INTO "answers" VALUES(2,1798791729470,0,'membership','human','2 1','no','row 3','','','','','','','Ann','',5279444940606498623,0);
CREATE TABLE examples (position INTEGER PRIMARY KEY, instance TEXT, label TEXT, name TEXT);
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
INSERT INTO "requests" VALUES('membership 012ff8f40a1c917a 0','712213846205ffcea5b98f1d-3');
CREATE TABLE settings (name TEXT, position INTEGER, value TEXT, PRIMARY KEY (name, position));
INSERT INTO "settings" VALUES('concept_name',0,'');
INSERT INTO "settings" VALUES('oracles',0,'human');
INSERT INTO "settings" VALUES('directory',0,'/scratch');
INSERT INTO "settings" VALUES('command',0,'learn');
INSERT INTO "settings" VALUES('command',1,'constraints');
INSERT INTO "settings" VALUES('command',2,'--oracle=human:terminal');
INSERT INTO "settings" VALUES('command',3,'--features=loads.xlsx');
INSERT INTO "settings" VALUES('command',4,'--ignore=Go');
INSERT INTO "settings" VALUES('command',5,'--pool=loads.xlsx');
INSERT INTO "settings" VALUES('command',6,'--name=Ann');
COMMIT;
