PRAGMA application_id = 1366455156;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE answers (
  id INTEGER PRIMARY KEY, time_ms INTEGER, hypothesis_size INTEGER, kind TEXT, source TEXT,
  instance TEXT, label TEXT, name TEXT, note TEXT, verdict TEXT, rule TEXT, digest TEXT,
  hypothesis TEXT, guarantee TEXT, giver TEXT, combination TEXT, checksum INTEGER,
  retracted INTEGER);
INSERT INTO "answers" VALUES(1,1798791728869,0,'implication','human','0 0 0','yes','row 3','','refuted',' -> false','','','','Ann','',-1197834741930644199,0);
INSERT INTO "answers" VALUES(2,1798791728872,0,'membership','human','0 1 2','yes','row 5','','','','','','','Ann','',-3510891364274611382,0);
INSERT INTO "answers" VALUES(3,1798791728877,0,'membership','human','3 1 1','no','row 2','','','','','','','Ann','',3432899853624957952,0);
CREATE TABLE examples (position INTEGER PRIMARY KEY, instance TEXT, label TEXT, name TEXT);
CREATE TABLE feature_values (
  feature INTEGER, position INTEGER, name TEXT, PRIMARY KEY (feature, position));
INSERT INTO "feature_values" VALUES(0,0,'3.1');
INSERT INTO "feature_values" VALUES(0,1,'3.11');
INSERT INTO "feature_values" VALUES(0,2,'3.8');
INSERT INTO "feature_values" VALUES(0,3,'3.9');
INSERT INTO "feature_values" VALUES(1,0,'✓');
INSERT INTO "feature_values" VALUES(1,1,'✗');
INSERT INTO "feature_values" VALUES(2,0,'mac');
INSERT INTO "feature_values" VALUES(2,1,'MAC');
INSERT INTO "feature_values" VALUES(2,2,'bsd');
CREATE TABLE features (
  position INTEGER PRIMARY KEY, name TEXT, kind TEXT, min INTEGER, max INTEGER, description TEXT);
INSERT INTO "features" VALUES(0,'Python','ordinal',0,3,'');
INSERT INTO "features" VALUES(1,'Signed','nominal',0,1,'');
INSERT INTO "features" VALUES(2,'Os','nominal',0,2,'');
CREATE TABLE requests (question TEXT PRIMARY KEY, request_id TEXT) WITHOUT ROWID;
INSERT INTO "requests" VALUES('membership 087c555730da0bb8 0','6be37955ea324d709892aa8a-4');
CREATE TABLE settings (name TEXT, position INTEGER, value TEXT, PRIMARY KEY (name, position));
INSERT INTO "settings" VALUES('concept_name',0,'');
INSERT INTO "settings" VALUES('oracles',0,'human');
INSERT INTO "settings" VALUES('directory',0,'/scratch');
INSERT INTO "settings" VALUES('command',0,'learn');
INSERT INTO "settings" VALUES('command',1,'candidate-elimination');
INSERT INTO "settings" VALUES('command',2,'--oracle=human:terminal');
INSERT INTO "settings" VALUES('command',3,'--pool=pool.csv');
INSERT INTO "settings" VALUES('command',4,'--name=Ann');
COMMIT;
