PRAGMA application_id = 1366455156; PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE settings (name TEXT, position INTEGER, value TEXT, PRIMARY KEY (name, position));
INSERT INTO settings VALUES('concept_name',0,'');
INSERT INTO settings VALUES('oracles',0,'horn:c7be28df9557e68a');
INSERT INTO settings VALUES('directory',0,'/');
INSERT INTO settings VALUES('command',0,'learn');
INSERT INTO settings VALUES('command',1,'horn');
INSERT INTO settings VALUES('command',2,'--variant=textbook');
INSERT INTO settings VALUES('command',3,'--oracle=dolphins.horn');
INSERT INTO settings VALUES('command',4,'--script=counterexamples.csv');
CREATE TABLE features (
  position INTEGER PRIMARY KEY, name TEXT, kind TEXT, min INTEGER, max INTEGER, description TEXT);
INSERT INTO features VALUES(0,'ManyTeeth','boolean',0,1,'');
INSERT INTO features VALUES(1,'Gills','boolean',0,1,'');
INSERT INTO features VALUES(2,'Short','boolean',0,1,'');
INSERT INTO features VALUES(3,'Beak','boolean',0,1,'');
CREATE TABLE feature_values (
  feature INTEGER, position INTEGER, name TEXT, PRIMARY KEY (feature, position));
CREATE TABLE examples (position INTEGER PRIMARY KEY, instance TEXT, label TEXT, name TEXT);
CREATE TABLE requests (question TEXT PRIMARY KEY, request_id TEXT) WITHOUT ROWID;
CREATE TABLE answers (
  id INTEGER PRIMARY KEY, time_ms INTEGER, hypothesis_size INTEGER, kind TEXT, source TEXT,
  instance TEXT, label TEXT, name TEXT, note TEXT, verdict TEXT, rule TEXT, digest TEXT,
  hypothesis TEXT, guarantee TEXT, checksum INTEGER, retracted INTEGER);
INSERT INTO answers VALUES(1,1798195687114,0,'equivalence','dolphins.horn','1 1 1 0','no','row 1','','refuted','','0000000000000000 0000000000000000','','',-5378546761037671381,0);
INSERT INTO answers VALUES(2,1798195687114,1,'equivalence','dolphins.horn','1 1 0 1','no','row 2','','refuted','','1f4c751a6476805c da18e789ee739bbb','','',1225305662171584685,0);
INSERT INTO answers VALUES(3,1798195687115,0,'membership','dolphins.horn','1 1 0 0','no','','','','','','','',4374685744582581655,0);
INSERT INTO answers VALUES(4,1798195687116,1,'equivalence','dolphins.horn','1 0 1 0','no','row 3','','refuted','','f91d4cef315a4428 5ba0ac303d5dc45c','','',-8081178313190274717,0);
INSERT INTO answers VALUES(5,1798195687116,0,'membership','dolphins.horn','1 0 0 0','yes','','','','','','','',-8348442576052613719,0);
INSERT INTO answers VALUES(6,1798195687117,2,'equivalence','dolphins.horn','1 0 1 1','yes','row 4','','refuted','','bf3c0484a9254501 5fd11e9a7dec0601','','',-6539564380714489528,0);
INSERT INTO answers VALUES(7,1798195687117,2,'equivalence','dolphins.horn','','','','','holds','','0aa15e3ac1fef648 9a31d1a49d02a93c',replace('horn\n0 1 -> 2 3\n0 2 -> 3','\n',char(10)),'',-5161448182355619130,0);
COMMIT;
