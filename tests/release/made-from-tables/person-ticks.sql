PRAGMA application_id = 1366455156;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE answers (
  id INTEGER PRIMARY KEY, time_ms INTEGER, hypothesis_size INTEGER, kind TEXT, source TEXT,
  instance TEXT, label TEXT, name TEXT, note TEXT, verdict TEXT, rule TEXT, digest TEXT,
  hypothesis TEXT, guarantee TEXT, giver TEXT, combination TEXT, checksum INTEGER,
  retracted INTEGER);
INSERT INTO "answers" VALUES(1,1798791730516,0,'equivalence','ticks.csv','1 0 1','no','','','refuted','','0000000000000000 0000000000000000','','','','',-4052227564920426580,0);
INSERT INTO "answers" VALUES(2,1798791730518,1,'equivalence','ticks.csv','1 0 0','no','','','refuted','','bd68fe3a114b0481 b233d93383cc79cd','','','','',3054374915204254551,0);
INSERT INTO "answers" VALUES(3,1798791730522,0,'membership','human','1 0 0','no','','','','','','','','Ann','',4407941356530246886,0);
INSERT INTO "answers" VALUES(4,1798791730524,1,'equivalence','ticks.csv','0 1 1','no','','','refuted','','e352f4f8af7a3550 90542c13f1dbb9b9','','','','',7582217423269283554,0);
CREATE TABLE examples (position INTEGER PRIMARY KEY, instance TEXT, label TEXT, name TEXT);
CREATE TABLE feature_values (
  feature INTEGER, position INTEGER, name TEXT, PRIMARY KEY (feature, position));
CREATE TABLE features (
  position INTEGER PRIMARY KEY, name TEXT, kind TEXT, min INTEGER, max INTEGER, description TEXT);
INSERT INTO "features" VALUES(0,'Timer','boolean',0,1,'');
INSERT INTO "features" VALUES(1,'Filter','boolean',0,1,'');
INSERT INTO "features" VALUES(2,'Warm','boolean',0,1,'');
CREATE TABLE requests (question TEXT PRIMARY KEY, request_id TEXT) WITHOUT ROWID;
INSERT INTO "requests" VALUES('membership 155f80f8dc2cab60 0','804154d6d51e78dfe681e12a-5');
CREATE TABLE settings (name TEXT, position INTEGER, value TEXT, PRIMARY KEY (name, position));
INSERT INTO "settings" VALUES('concept_name',0,'');
INSERT INTO "settings" VALUES('oracles',0,'human');
INSERT INTO "settings" VALUES('oracles',1,'table:b7781315d54d6eb0');
INSERT INTO "settings" VALUES('directory',0,'/scratch');
INSERT INTO "settings" VALUES('command',0,'learn');
INSERT INTO "settings" VALUES('command',1,'horn');
INSERT INTO "settings" VALUES('command',2,'--variant=textbook');
INSERT INTO "settings" VALUES('command',3,'--membership=human:terminal');
INSERT INTO "settings" VALUES('command',4,'--equivalence=ticks.csv');
INSERT INTO "settings" VALUES('command',5,'--features=ticks.features');
INSERT INTO "settings" VALUES('command',6,'--name=Ann');
COMMIT;
