PRAGMA application_id = 1953329272;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE decisions (
    languages TEXT NOT NULL,  -- as in 'en de'
    id TEXT NOT NULL,
    source TEXT NOT NULL,  -- as the reviewer saw or wrote it, whichever capitals and spaces are mined later
    target TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('new', 'accepted', 'rejected')),
    note TEXT NOT NULL,
    replacement TEXT,  -- the template that an edit made of this one
    own INTEGER NOT NULL,  -- whether it was written or imported, and so stays even without a status
    confidence REAL NOT NULL,  -- when it was first decided
    tags TEXT NOT NULL,  -- as in `pairs`
    changed TEXT NOT NULL,  -- ISO 8601, UTC
    alone INTEGER NOT NULL,  -- whether it was split from its group
    rank INTEGER UNIQUE,  -- its row in `templates`, found anew after each run; NULL in other languages
    PRIMARY KEY (languages, id)
);
INSERT INTO "decisions" VALUES('en nl','d0da5ac169a5','Please restart device {1} before lunch today.','Bitte Gerät {1} heute vorm Mittag neustarten.','accepted','',NULL,0,0.941,'','2027-01-02T16:05:26+00:00',0,NULL);
INSERT INTO "decisions" VALUES('en de','57f958b9b728','Please restart device {1} before lunch today.','Bitte Gerät {1} heute vorm Mittag neustarten.','accepted','checked by Jörg',NULL,0,0.941,'','2027-01-02T16:05:27+00:00',0,5);
INSERT INTO "decisions" VALUES('en de','18ac920b0c30','Warning: module {1} reports serious trouble!','Warnung: Modul {1} meldet ernste Störung!','rejected','',NULL,0,0.939,'','2027-01-02T16:05:27+00:00',0,6);
INSERT INTO "decisions" VALUES('en de','1d2693800034','Tray {1} needs new paper.','Fach {1} braucht neues Papier.','accepted','',NULL,0,0.938,'','2027-01-02T16:05:27+00:00',0,8);
INSERT INTO "decisions" VALUES('en de','e6bcd7c67306','Shelf 7 holds spare {1} cables.','Regal 7 enthält übrige {1} Kabel.','rejected','',NULL,0,0.943,'','2027-01-02T16:05:27+00:00',0,4);
INSERT INTO "decisions" VALUES('en de','700116465daa','Cleaning part {1} takes several minutes.','Reinigen Teil {1} dauert mehrere Minuten.','new','ask the client',NULL,0,0.945,'','2027-01-02T16:05:27+00:00',0,3);
INSERT INTO "decisions" VALUES('en de','fa369cffa834','Never unplug unit {1} during updates.','Einheit {1} niemals während Aktualisierungen abstecken.','accepted','',NULL,1,0.5,'','2027-01-02T16:05:27+00:00',0,12);
INSERT INTO "decisions" VALUES('en de','030c92b6b583','Never unplug unit {1} during updates.','Niemals Einheit {1} während Aktualisierungen abstecken.','rejected','','fa369cffa834',0,0.937,'','2027-01-02T16:05:27+00:00',0,7);
INSERT INTO "decisions" VALUES('en de','0a536eacad89','Tray {1} needs {2} paper.','Fach {1} braucht {2} Papier.','accepted','',NULL,1,0.5,'','2027-01-02T16:05:27+00:00',0,-1);
INSERT INTO "decisions" VALUES('en de','91b5940a41e4','Serious conflict reported near {1} yesterday','Schwerer Streit gemeldet nahe {1} gestern','new','',NULL,0,0.913,'','2027-01-02T16:05:27+00:00',1,1);
INSERT INTO "decisions" VALUES('en de','822a3b1e0ffd','Serious dispute reported near {1} yesterday','Schwerer Streit gemeldet nahe {1} gestern','new','',NULL,0,0.913,'','2027-01-02T16:05:27+00:00',1,2);
INSERT INTO "decisions" VALUES('en de','ef287ecc2a36','Could not open archive {1} yesterday.','Konnte Archiv {1} gestern nicht öffnen.','accepted','',NULL,0,0.893,'','2027-01-02T16:05:27+00:00',0,9);
CREATE TABLE history (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    languages TEXT NOT NULL,
    label TEXT NOT NULL,
    steps TEXT NOT NULL  -- JSON: by id, the decision before and after
);
INSERT INTO "history" VALUES(1,'en nl','accept d0da5ac169a5','{"d0da5ac169a5": [null, ["d0da5ac169a5", "Please restart device {1} before lunch today.", "Bitte Ger\u00e4t {1} heute vorm Mittag neustarten.", "accepted", "", null, false, 0.941, "", "2027-01-02T16:05:26+00:00", false]]}');
INSERT INTO "history" VALUES(2,'en de','accept 57f958b9b728','{"57f958b9b728": [null, ["57f958b9b728", "Please restart device {1} before lunch today.", "Bitte Ger\u00e4t {1} heute vorm Mittag neustarten.", "accepted", "", null, false, 0.941, "", "2027-01-02T16:05:27+00:00", false]]}');
INSERT INTO "history" VALUES(3,'en de','note on 57f958b9b728','{"57f958b9b728": [["57f958b9b728", "Please restart device {1} before lunch today.", "Bitte Ger\u00e4t {1} heute vorm Mittag neustarten.", "accepted", "", null, 0, 0.941, "", "2027-01-02T16:05:27+00:00", 0], ["57f958b9b728", "Please restart device {1} before lunch today.", "Bitte Ger\u00e4t {1} heute vorm Mittag neustarten.", "accepted", "checked by J\u00f6rg", null, 0, 0.941, "", "2027-01-02T16:05:27+00:00", 0]]}');
INSERT INTO "history" VALUES(4,'en de','reject 18ac920b0c30','{"18ac920b0c30": [null, ["18ac920b0c30", "Warning: module {1} reports serious trouble!", "Warnung: Modul {1} meldet ernste St\u00f6rung!", "rejected", "", null, false, 0.939, "", "2027-01-02T16:05:27+00:00", false]]}');
INSERT INTO "history" VALUES(5,'en de','accept 1d2693800034','{"1d2693800034": [null, ["1d2693800034", "Tray {1} needs new paper.", "Fach {1} braucht neues Papier.", "accepted", "", null, false, 0.938, "", "2027-01-02T16:05:27+00:00", false]]}');
INSERT INTO "history" VALUES(6,'en de','accept ef287ecc2a36','{"ef287ecc2a36": [null, ["ef287ecc2a36", "Could not open archive {1} yesterday.", "Konnte Archiv {1} gestern nicht \u00f6ffnen.", "accepted", "", null, false, 0.893, "", "2027-01-02T16:05:27+00:00", false]]}');
INSERT INTO "history" VALUES(7,'en de','reject e6bcd7c67306','{"e6bcd7c67306": [null, ["e6bcd7c67306", "Shelf 7 holds spare {1} cables.", "Regal 7 enth\u00e4lt \u00fcbrige {1} Kabel.", "rejected", "", null, false, 0.943, "", "2027-01-02T16:05:27+00:00", false]]}');
INSERT INTO "history" VALUES(8,'en de','note on 700116465daa','{"700116465daa": [null, ["700116465daa", "Cleaning part {1} takes several minutes.", "Reinigen Teil {1} dauert mehrere Minuten.", "new", "ask the client", null, false, 0.945, "", "2027-01-02T16:05:27+00:00", false]]}');
INSERT INTO "history" VALUES(9,'en de','edit 030c92b6b583','{"fa369cffa834": [null, ["fa369cffa834", "Never unplug unit {1} during updates.", "Einheit {1} niemals w\u00e4hrend Aktualisierungen abstecken.", "accepted", "", null, true, 0.5, "", "2027-01-02T16:05:27+00:00", false]], "030c92b6b583": [null, ["030c92b6b583", "Never unplug unit {1} during updates.", "Niemals Einheit {1} w\u00e4hrend Aktualisierungen abstecken.", "rejected", "", "fa369cffa834", false, 0.937, "", "2027-01-02T16:05:27+00:00", false]]}');
INSERT INTO "history" VALUES(10,'en de','add 0a536eacad89','{"0a536eacad89": [null, ["0a536eacad89", "Tray {1} needs {2} paper.", "Fach {1} braucht {2} Papier.", "accepted", "", null, true, 0.5, "", "2027-01-02T16:05:27+00:00", false]]}');
INSERT INTO "history" VALUES(11,'en de','split 2 templates','{"91b5940a41e4": [null, ["91b5940a41e4", "Serious conflict reported near {1} yesterday", "Schwerer Streit gemeldet nahe {1} gestern", "new", "", null, false, 0.913, "", "2027-01-02T16:05:27+00:00", true]], "822a3b1e0ffd": [null, ["822a3b1e0ffd", "Serious dispute reported near {1} yesterday", "Schwerer Streit gemeldet nahe {1} gestern", "new", "", null, false, 0.913, "", "2027-01-02T16:05:27+00:00", true]]}');
INSERT INTO "history" VALUES(12,'en de','reset ef287ecc2a36','{"ef287ecc2a36": [["ef287ecc2a36", "Could not open archive {1} yesterday.", "Konnte Archiv {1} gestern nicht \u00f6ffnen.", "accepted", "", null, 0, 0.893, "", "2027-01-02T16:05:27+00:00", 0], null]}');
INSERT INTO "history" VALUES(13,'en de','accept ef287ecc2a36','{"ef287ecc2a36": [null, ["ef287ecc2a36", "Could not open archive {1} yesterday.", "Konnte Archiv {1} gestern nicht \u00f6ffnen.", "accepted", "", null, false, 0.893, "", "2027-01-02T16:05:27+00:00", false]]}');
CREATE TABLE merges (
    rank INTEGER PRIMARY KEY,
    family INTEGER NOT NULL,  -- the rank of the best supported wording
    reason TEXT NOT NULL,  -- for merging it with that one
    own_confidence REAL NOT NULL,  -- `templates` has that of its group
    head TEXT,  -- the id of its group's first wording
    follows INTEGER,  -- whether that is another one, which is listed in its stead
    size INTEGER,
    pooled_support INTEGER,
    pooled_fits INTEGER
);
INSERT INTO "merges" VALUES(1,1,'',0.913,'91b5940a41e4',0,1,3,3);
INSERT INTO "merges" VALUES(2,1,'conflict and dispute are synonyms (WordNet: dispute.n.01), and both are linked to “Streit”',0.913,'822a3b1e0ffd',0,1,3,3);
CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL  -- JSON
);
INSERT INTO "meta" VALUES('keys','{"links": "f354b8e41275fd773ce65d92", "corpus": "c5106a5f8e511b2d7f9478eab6b93e19a3f055a4ece461a5ea3d402c666e50e1315859a89fb0bfb7b2fbca2329e662c0c95f97a6b6ee80a5211bd4ca711d8cc9"}');
INSERT INTO "meta" VALUES('languages','["en", "de"]');
INSERT INTO "meta" VALUES('settings','{"cw": 3, "oc": 0.5, "neighbours": 10, "min_confidence": 0.7, "pretokenized": false, "measure": null, "threshold": null, "vectors": [], "corpus": null, "weights": [], "keep_case": false, "language": "en", "target_language": "de", "method": "generalise", "semantics": ["wordnet"]}');
INSERT INTO "meta" VALUES('summary','{"pairs": 32, "dropped": {}, "possible_comparisons": 496, "index_comparisons": 145, "similar_pairs": 51, "fragments": 102, "full": 102, "failures": {}, "templates": 8, "folded": 2, "confident": 8, "advice": "", "merged": 1, "reused": ["links", "tokens"], "notes": ["The project was en to nl and is now en to de. Earlier decisions are kept, and apply again when it is run in their languages.", "Changed settings: semantics none to wordnet."], "files": []}');
INSERT INTO "meta" VALUES('hints','["", []]');
INSERT INTO "meta" VALUES('inputs','[]');
INSERT INTO "meta" VALUES('given_links','null');
INSERT INTO "meta" VALUES('mined','"2027-01-02T16:05:27+00:00"');
INSERT INTO "meta" VALUES('run','"0d5d93d57dc71b3e"');
INSERT INTO "meta" VALUES('indexed','true');
INSERT INTO "meta" VALUES('decisions','"a2dd8832cbee43b8"');
CREATE TABLE pairs (
    number INTEGER PRIMARY KEY,  -- 1-based, in the order of reading
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    file TEXT NOT NULL,
    line INTEGER NOT NULL,
    tags TEXT,  -- JSON: for each side, the native code and type of each inline tag
    links BLOB  -- 16 bits: source and target token of each link; NULL if the pair was not mined
);
INSERT INTO "pairs" VALUES(1,'Please restart device printer before lunch today.','Bitte Gerät Drucker heute vorm Mittag neustarten.','',1,NULL,X'00000000010001000300020004000400050005000600060007000700');
INSERT INTO "pairs" VALUES(2,'Please restart device scanner before lunch today.','Bitte Gerät Scanner heute vorm Mittag neustarten.','',2,NULL,X'00000000010001000300020004000400050005000600060007000700');
INSERT INTO "pairs" VALUES(3,'Please restart device monitor before lunch today.','Bitte Gerät Bildschirm heute vorm Mittag neustarten.','',3,NULL,X'00000000010001000300020004000400050005000600060007000700');
INSERT INTO "pairs" VALUES(4,'Please restart device computer before lunch today.','Bitte Gerät Rechner heute vorm Mittag neustarten.','',4,NULL,X'00000000010001000300020004000400050005000600060007000700');
INSERT INTO "pairs" VALUES(5,'Warning: module printer reports serious trouble!','Warnung: Modul Drucker meldet ernste Störung!','',5,NULL,X'0000000001000100020002000300030004000400050005000600060007000700');
INSERT INTO "pairs" VALUES(6,'Warning: module scanner reports serious trouble!','Warnung: Modul Scanner meldet ernste Störung!','',6,NULL,X'0000000001000100020002000300030004000400050005000600060007000700');
INSERT INTO "pairs" VALUES(7,'Warning: module monitor reports serious trouble!','Warnung: Modul Bildschirm meldet ernste Störung!','',7,NULL,X'0000000001000100020002000300030004000400050005000600060007000700');
INSERT INTO "pairs" VALUES(8,'Warning: module computer reports serious trouble!','Warnung: Modul Rechner meldet ernste Störung!','',8,NULL,X'0000000001000100020002000300030004000400050005000600060007000700');
INSERT INTO "pairs" VALUES(9,'Never unplug unit printer during updates.','Niemals Einheit Drucker während Aktualisierungen abstecken.','',9,NULL,X'000000000100010003000200040004000500050006000600');
INSERT INTO "pairs" VALUES(10,'Never unplug unit scanner during updates.','Niemals Einheit Scanner während Aktualisierungen abstecken.','',10,NULL,X'000000000100010003000200040004000500050006000600');
INSERT INTO "pairs" VALUES(11,'Never unplug unit monitor during updates.','Niemals Einheit Bildschirm während Aktualisierungen abstecken.','',11,NULL,X'000000000100010003000200040004000500050006000600');
INSERT INTO "pairs" VALUES(12,'Never unplug unit computer during updates.','Niemals Einheit Rechner während Aktualisierungen abstecken.','',12,NULL,X'000000000100010003000200040004000500050006000600');
INSERT INTO "pairs" VALUES(13,'Cleaning part printer takes several minutes.','Reinigen Teil Drucker dauert mehrere Minuten.','',13,NULL,X'00000000010001000200020003000300040004000500050006000600');
INSERT INTO "pairs" VALUES(14,'Cleaning part scanner takes several minutes.','Reinigen Teil Scanner dauert mehrere Minuten.','',14,NULL,X'00000000010001000200020003000300040004000500050006000600');
INSERT INTO "pairs" VALUES(15,'Cleaning part monitor takes several minutes.','Reinigen Teil Bildschirm dauert mehrere Minuten.','',15,NULL,X'00000000010001000200020003000300040004000500050006000600');
INSERT INTO "pairs" VALUES(16,'Cleaning part computer takes several minutes.','Reinigen Teil Rechner dauert mehrere Minuten.','',16,NULL,X'00000000010001000200020003000300040004000500050006000600');
INSERT INTO "pairs" VALUES(17,'Tray 3 needs new paper.','Fach 3 braucht neues Papier.','',17,NULL,X'000000000100010002000200030003000400040005000500');
INSERT INTO "pairs" VALUES(18,'Tray 12 needs new paper.','Fach 12 braucht neues Papier.','',18,NULL,X'000000000100010002000200030003000400040005000500');
INSERT INTO "pairs" VALUES(19,'Tray 40 needs new paper.','Fach 40 braucht neues Papier.','',19,NULL,X'000000000100010002000200030003000400040005000500');
INSERT INTO "pairs" VALUES(20,'Could not open archive %s yesterday.','Konnte Archiv %s gestern nicht öffnen.','',20,NULL,X'0000000003000100040002000500030006000600');
INSERT INTO "pairs" VALUES(21,'Could not open archive %d yesterday.','Konnte Archiv %d gestern nicht öffnen.','',21,NULL,X'0000000003000100040002000500030006000600');
INSERT INTO "pairs" VALUES(22,'Could not open archive %u yesterday.','Konnte Archiv %u gestern nicht öffnen.','',22,NULL,X'0000000003000100040002000500030006000600');
INSERT INTO "pairs" VALUES(23,'Shelf 7 holds spare printer cables.','Regal 7 enthält übrige Drucker Kabel.','',23,NULL,X'00000000010001000200020003000300040004000500050006000600');
INSERT INTO "pairs" VALUES(24,'Shelf 7 holds spare scanner cables.','Regal 7 enthält übrige Scanner Kabel.','',24,NULL,X'00000000010001000200020003000300040004000500050006000600');
INSERT INTO "pairs" VALUES(25,'Shelf 7 holds spare monitor cables.','Regal 7 enthält übrige Bildschirm Kabel.','',25,NULL,X'00000000010001000200020003000300040004000500050006000600');
INSERT INTO "pairs" VALUES(26,'Shelf 7 holds spare computer cables.','Regal 7 enthält übrige Rechner Kabel.','',26,NULL,X'00000000010001000200020003000300040004000500050006000600');
INSERT INTO "pairs" VALUES(27,'Serious conflict reported near Munich yesterday','Schwerer Streit gemeldet nahe München gestern','',27,NULL,X'000000000100010002000200030003000400040005000500');
INSERT INTO "pairs" VALUES(28,'Serious conflict reported near Cologne yesterday','Schwerer Streit gemeldet nahe Köln gestern','',28,NULL,X'000000000100010002000200030003000400040005000500');
INSERT INTO "pairs" VALUES(29,'Serious conflict reported near Vienna yesterday','Schwerer Streit gemeldet nahe Wien gestern','',29,NULL,X'000000000100010002000200030003000400040005000500');
INSERT INTO "pairs" VALUES(30,'Serious dispute reported near Prague yesterday','Schwerer Streit gemeldet nahe Prag gestern','',30,NULL,X'000000000100010002000200030003000400040005000500');
INSERT INTO "pairs" VALUES(31,'Serious dispute reported near Milan yesterday','Schwerer Streit gemeldet nahe Mailand gestern','',31,NULL,X'000000000100010002000200030003000400040005000500');
INSERT INTO "pairs" VALUES(32,'Serious dispute reported near Geneva yesterday','Schwerer Streit gemeldet nahe Genf gestern','',32,NULL,X'000000000100010002000200030003000400040005000500');
CREATE TABLE templates (
    rank INTEGER PRIMARY KEY,  -- the most useful first, the folded ones last
    id TEXT NOT NULL UNIQUE,
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    variables INTEGER NOT NULL,
    support INTEGER NOT NULL,
    fits INTEGER NOT NULL,  -- pairs that fit the source side
    confidence REAL NOT NULL,
    usefulness REAL NOT NULL,
    parent TEXT,  -- the template that this one is folded under; empty if it is only too minor to list
    rivalry INTEGER NOT NULL,  -- shared by the translations of one source pattern
    origin INTEGER NOT NULL,  -- the pair that it was cut from
    cw INTEGER NOT NULL,  -- of the closest two sentences that gave it; 0 if it is not mined, and only a decision keeps it
    oc REAL NOT NULL,
    examples BLOB NOT NULL,  -- 32 bits: pair numbers
    counterexamples BLOB NOT NULL,  -- likewise: some that fit the source side but were translated otherwise
    fillers BLOB NOT NULL  -- 32 bits: for each example, and each slot of source and target, first character and end
);
INSERT INTO "templates" VALUES(-1,'0a536eacad89','Tray {1} needs {2} paper.','Fach {1} braucht {2} Papier.',2,3,3,0.8,2.4,NULL,25,17,0,0.0,X'110000001200000013000000',X'',X'05000000060000000D0000001000000005000000060000000F0000001400000005000000070000000E000000110000000500000007000000100000001500000005000000070000000E0000001100000005000000070000001000000015000000');
INSERT INTO "templates" VALUES(1,'91b5940a41e4','Serious conflict reported near {1} yesterday','Schwerer Streit gemeldet nahe {1} gestern',1,3,3,0.913,5.478,NULL,5,27,5,8.3333333333333337034e-01,X'1B0000001C0000001D000000',X'',X'1F000000250000001E000000250000001F000000260000001E000000220000001F000000250000001E00000022000000');
INSERT INTO "templates" VALUES(2,'822a3b1e0ffd','Serious dispute reported near {1} yesterday','Schwerer Streit gemeldet nahe {1} gestern',1,3,3,0.913,5.478,NULL,24,30,5,8.3333333333333337034e-01,X'1E0000001F00000020000000',X'',X'1E000000240000001E000000220000001E000000230000001E000000250000001E000000240000001E00000022000000');
INSERT INTO "templates" VALUES(3,'700116465daa','Cleaning part {1} takes several minutes.','Reinigen Teil {1} dauert mehrere Minuten.',1,4,4,0.945,3.78,NULL,9,13,5,8.3333333333333337034e-01,X'0D0000000E0000000F00000010000000',X'',X'0E000000150000000E000000150000000E000000150000000E000000150000000E000000150000000E000000180000000E000000160000000E00000015000000');
INSERT INTO "templates" VALUES(4,'e6bcd7c67306','Shelf 7 holds spare {1} cables.','Regal 7 enthält übrige {1} Kabel.',1,4,4,0.943,3.772,NULL,12,23,5,8.3333333333333337034e-01,X'1700000018000000190000001A000000',X'',X'140000001B000000170000001E000000140000001B000000170000001E000000140000001B0000001700000021000000140000001C000000170000001E000000');
INSERT INTO "templates" VALUES(5,'57f958b9b728','Please restart device {1} before lunch today.','Bitte Gerät {1} heute vorm Mittag neustarten.',1,4,4,0.941,3.764,NULL,7,1,6,8.57142857142857095276e-01,X'01000000020000000300000004000000',X'',X'160000001D0000000C00000013000000160000001D0000000C00000013000000160000001D0000000C00000016000000160000001E0000000C00000013000000');
INSERT INTO "templates" VALUES(6,'18ac920b0c30','Warning: module {1} reports serious trouble!','Warnung: Modul {1} meldet ernste Störung!',1,4,4,0.939,3.756,NULL,3,5,5,8.3333333333333337034e-01,X'05000000060000000700000008000000',X'',X'10000000170000000F0000001600000010000000170000000F0000001600000010000000170000000F0000001900000010000000180000000F00000016000000');
INSERT INTO "templates" VALUES(7,'030c92b6b583','Never unplug unit {1} during updates.','Niemals Einheit {1} während Aktualisierungen abstecken.',1,4,4,0.937,3.748,NULL,6,9,5,8.3333333333333337034e-01,X'090000000A0000000B0000000C000000',X'',X'12000000190000001000000017000000120000001900000010000000170000001200000019000000100000001A000000120000001A0000001000000017000000');
INSERT INTO "templates" VALUES(8,'1d2693800034','Tray {1} needs new paper.','Fach {1} braucht neues Papier.',1,3,3,0.938,2.814,NULL,15,17,4,0.8,X'110000001200000013000000',X'',X'050000000600000005000000060000000500000007000000050000000700000005000000070000000500000007000000');
INSERT INTO "templates" VALUES(9,'ef287ecc2a36','Could not open archive {1} yesterday.','Konnte Archiv {1} gestern nicht öffnen.',1,3,3,0.893,2.679,NULL,2,20,5,8.3333333333333337034e-01,X'140000001500000016000000',X'',X'17000000190000000E0000001000000017000000190000000E0000001000000017000000190000000E00000010000000');
INSERT INTO "templates" VALUES(10,'d6ea582f5abf','Serious {1} reported near {2} yesterday','Schwerer {1} gemeldet nahe {2} gestern',2,6,6,0.956,0.0,'91b5940a41e4',17,27,5,8.3333333333333337034e-01,X'1B0000001C0000001D0000001E0000001F00000020000000',X'',X'08000000100000001F00000025000000090000000F0000001E0000002500000008000000100000001F00000026000000090000000F0000001E0000002200000008000000100000001F00000025000000090000000F0000001E00000022000000080000000F0000001E00000024000000090000000F0000001E00000022000000080000000F0000001E00000023000000090000000F0000001E00000025000000080000000F0000001E00000024000000090000000F0000001E00000022000000');
INSERT INTO "templates" VALUES(11,'030f2e035270','Serious {1} yesterday','Schwerer {1} gestern',1,6,6,0.956,0.0,'91b5940a41e4',1,27,5,8.3333333333333337034e-01,X'1B0000001C0000001D0000001E0000001F00000020000000',X'',X'080000002500000009000000250000000800000026000000090000002200000008000000250000000900000022000000080000002400000009000000220000000800000023000000090000002500000008000000240000000900000022000000');
INSERT INTO "templates" VALUES(12,'fa369cffa834','Never unplug unit {1} during updates.','Einheit {1} niemals während Aktualisierungen abstecken.',1,0,4,0.167,0.0,NULL,6,0,0,0.0,X'',X'090000000A0000000B0000000C000000',X'');
CREATE TABLE wordings (
    rank INTEGER PRIMARY KEY,
    outline INTEGER NOT NULL,  -- a hash of the folded source without its spaces
    text TEXT NOT NULL  -- both sides, folded
);
INSERT INTO "wordings" VALUES(-1,3977282005,'tray {1} needs {2} paper.
fach {1} braucht {2} papier.');
INSERT INTO "wordings" VALUES(1,3335871793,'serious conflict reported near {1} yesterday
schwerer streit gemeldet nahe {1} gestern');
INSERT INTO "wordings" VALUES(2,4015055651,'serious dispute reported near {1} yesterday
schwerer streit gemeldet nahe {1} gestern');
INSERT INTO "wordings" VALUES(3,92420389,'cleaning part {1} takes several minutes.
reinigen teil {1} dauert mehrere minuten.');
INSERT INTO "wordings" VALUES(4,68740120,'shelf 7 holds spare {1} cables.
regal 7 enthält übrige {1} kabel.');
INSERT INTO "wordings" VALUES(5,1454201103,'please restart device {1} before lunch today.
bitte gerät {1} heute vorm mittag neustarten.');
INSERT INTO "wordings" VALUES(6,2795006606,'warning: module {1} reports serious trouble!
warnung: modul {1} meldet ernste störung!');
INSERT INTO "wordings" VALUES(7,158372526,'never unplug unit {1} during updates.
niemals einheit {1} während aktualisierungen abstecken.');
INSERT INTO "wordings" VALUES(8,4040434554,'tray {1} needs new paper.
fach {1} braucht neues papier.');
INSERT INTO "wordings" VALUES(9,3512269523,'could not open archive {1} yesterday.
konnte archiv {1} gestern nicht öffnen.');
INSERT INTO "wordings" VALUES(10,1525065159,'serious {1} reported near {2} yesterday
schwerer {1} gemeldet nahe {2} gestern');
INSERT INTO "wordings" VALUES(11,2514571296,'serious {1} yesterday
schwerer {1} gestern');
INSERT INTO "wordings" VALUES(12,158372526,'never unplug unit {1} during updates.
einheit {1} niemals während aktualisierungen abstecken.');
CREATE INDEX decisions_by_replacement ON decisions (replacement) WHERE replacement IS NOT NULL;
CREATE INDEX templates_by_rivalry ON templates (rivalry);
CREATE INDEX templates_by_parent ON templates (parent);
CREATE INDEX merges_by_family ON merges (family);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('history',13);
COMMIT;
