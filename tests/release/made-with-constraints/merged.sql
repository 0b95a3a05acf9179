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
INSERT INTO "answers" VALUES(5,1798771272875,0,'combination','human','','','','','refuted','','','','','second','conjunction
1 0 0
2 0 0
3 0 0',4237253442844608298,0);
INSERT INTO "answers" VALUES(6,1798771272884,0,'combination','human','','','','','refuted','','','','','second','conjunction
1 5 5
2 1 1
3 1 1',1432420236935370534,0);
INSERT INTO "answers" VALUES(7,1798771272900,0,'combination','human','','','','','holds','','','','','second','conjunction
0 0 0
1 0 0
2 1 1
3 0 0',-4657986243937739455,0);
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
INSERT INTO "settings" VALUES('directory',0,'/scratch');
INSERT INTO "settings" VALUES('command',0,'learn');
INSERT INTO "settings" VALUES('command',1,'constraints');
INSERT INTO "settings" VALUES('command',2,'--oracle=human:terminal');
INSERT INTO "settings" VALUES('command',3,'--features=car.constraints');
INSERT INTO "settings" VALUES('command',4,'--output=first.json');
INSERT INTO "settings" VALUES('oracles',0,'human');
COMMIT;
