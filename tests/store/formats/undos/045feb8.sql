BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE entries (
	table_id TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	record TEXT NOT NULL, 
	PRIMARY KEY (table_id, seq), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "entries" VALUES('d9f2c1461079',0,'{"seq":0,"kind":"opening","events":[["opened/1",{"title":"","options":{"max-challenge-dice":2,"pain":"settle","opening-traits":2,"advantage-dice":2,"spoils":"one","npc-at-zero":"dies","question-dice":4,"question-pain":"kept","question-cool-loss":"stays","die":6,"answer-must":"match","even-answer":"nothing","shed-cool":3,"shed-breath":2,"shed-blood":1,"real-dice":false,"hints":false,"auto-gm":false,"foe-sheets":"open","spectators-pause":true,"remind-after":0}}],["added/1",{"sheet":{"id":0,"name":"Ruth","npc":false,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"hidden":false,"picture":"","veiled":false,"cool":3,"breath":3,"blood":3,"full_cool":3,"full_breath":3,"full_blood":3,"pain":0,"traits":[["Stubborn",3]],"winded":false,"recovering":[],"questioned":[]}}],["added/1",{"sheet":{"id":1,"name":"Sam","npc":false,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"hidden":false,"picture":"","veiled":false,"cool":3,"breath":3,"blood":3,"full_cool":3,"full_breath":3,"full_blood":3,"pain":0,"traits":[],"winded":false,"recovering":[],"questioned":[]}}],["added/1",{"sheet":{"id":2,"name":"Owl","npc":true,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"hidden":false,"picture":"","veiled":false,"cool":3,"breath":3,"blood":3,"full_cool":3,"full_breath":3,"full_blood":3,"pain":0,"traits":[["Old",3]],"winded":false,"recovering":[],"questioned":[]}}],["added/1",{"sheet":{"id":3,"name":"Fox","npc":true,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"hidden":true,"picture":"","veiled":false,"cool":3,"breath":3,"blood":3,"full_cool":3,"full_breath":3,"full_blood":3,"pain":0,"traits":[],"winded":false,"recovering":[],"questioned":[]}}]]}');
INSERT INTO "entries" VALUES('d9f2c1461079',1,'{"seq":1,"kind":"move","at":1798542853,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: conflict cool Ruth vs Owl","narration":"Who blinks?","events":[["conflict-opened/1",{"kind":"cool","sides":[[0],[2]],"stakes":"Who blinks?"}]],"story":[{"text":"A Cool conflict: Ruth against Owl."}]}');
INSERT INTO "entries" VALUES('d9f2c1461079',2,'{"seq":2,"kind":"move","at":1798542853,"seat":"Ruth","role":"player","who":0,"speaker":"Ruth","line":"Ruth: say","narration":"Not me."}');
INSERT INTO "entries" VALUES('d9f2c1461079',3,'{"seq":3,"kind":"undo","at":1798542853,"seat":"Ruth","role":"player","who":0,"speaker":"Ruth","line":"Ruth: undo","story":[{"text":"Ruth takes back a move: Ruth: “Not me.”"}],"retracts":1}');
INSERT INTO "entries" VALUES('d9f2c1461079',4,'{"seq":4,"kind":"move","at":1798542853,"seat":"Ruth","role":"player","who":0,"speaker":"Ruth","line":"Ruth: bring Stubborn","dice":[5,3,3],"events":[["brought/1",{"who":0,"traits":["Stubborn"],"dice":[5,3,3]}]],"story":[{"text":"Ruth brings Stubborn:","dice":[5,3,3]}]}');
INSERT INTO "entries" VALUES('d9f2c1461079',5,'{"seq":5,"kind":"move","at":1798542853,"seat":"GM","role":"gm","who":2,"speaker":"Owl","line":"Owl: bring Old","dice":[3,5,3],"events":[["brought/1",{"who":2,"traits":["Old"],"dice":[3,5,3]}],["turn-began/1",{"who":0}]],"story":[{"text":"Owl brings Old:","dice":[5,3,3]}]}');
INSERT INTO "entries" VALUES('d9f2c1461079',6,'{"seq":6,"kind":"undo","at":1798542853,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: undo","story":[{"text":"The GM takes back a move: Owl brings Old:","dice":[5,3,3]}],"retracts":1}');
INSERT INTO "entries" VALUES('d9f2c1461079',7,'{"seq":7,"kind":"move","at":1798542853,"seat":"GM","role":"gm","who":2,"speaker":"Owl","line":"Owl: bring Old","dice":[6,5,4],"events":[["brought/1",{"who":2,"traits":["Old"],"dice":[6,5,4]}],["turn-began/1",{"who":0}]],"story":[{"text":"Owl brings Old:","dice":[6,5,4]}]}');
INSERT INTO "entries" VALUES('d9f2c1461079',8,'{"seq":8,"kind":"move","at":1798542853,"seat":"Sam","role":"player","who":1,"speaker":"Sam","line":"Sam: say","narration":"Go on!"}');
INSERT INTO "entries" VALUES('d9f2c1461079',9,'{"seq":9,"kind":"move","at":1798542853,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: set Sam notes Tired","events":[["overruled/1",{"sheet":{"id":1,"name":"Sam","npc":false,"notes":"Tired","bot":"none","dead":false,"retired":false,"extra":false,"hidden":false,"picture":"","veiled":false,"cool":3,"breath":3,"blood":3,"full_cool":3,"full_breath":3,"full_blood":3,"pain":0,"traits":[],"winded":false,"recovering":[],"questioned":[]},"key":"notes","value":"Tired"}]],"story":[{"text":"The GM sets Sam’s notes to: Tired"}]}');
INSERT INTO "entries" VALUES('d9f2c1461079',10,'{"seq":10,"kind":"undo","at":1798542853,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: undo 3","story":[{"text":"The GM takes back 3 moves."},{"text":"Undone: Owl brings Old:","dice":[6,5,4]},{"text":"Undone: Sam: “Go on!”"},{"text":"Undone: The GM sets Sam’s notes to: Tired"}],"retracts":3}');
INSERT INTO "entries" VALUES('d9f2c1461079',11,'{"seq":11,"kind":"move","at":1798542853,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: add Eli","events":[["added/1",{"sheet":{"id":4,"name":"Eli","npc":false,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"hidden":false,"picture":"","veiled":false,"cool":3,"breath":3,"blood":3,"full_cool":3,"full_breath":3,"full_blood":3,"pain":0,"traits":[],"winded":false,"recovering":[],"questioned":[]}}]],"story":[{"text":"Eli joins the story."}]}');
INSERT INTO "entries" VALUES('d9f2c1461079',12,'{"seq":12,"kind":"undo","at":1798542853,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: undo","story":[{"text":"The GM takes back a move: Eli joins the story."}],"retracts":1}');
INSERT INTO "entries" VALUES('d9f2c1461079',13,'{"seq":13,"kind":"move","at":1798542853,"seat":"GM","role":"gm","who":2,"speaker":"Owl","line":"Owl: bring Old","dice":[4,4,5],"events":[["brought/1",{"who":2,"traits":["Old"],"dice":[4,4,5]}],["turn-began/1",{"who":0}]],"story":[{"text":"Owl brings Old:","dice":[5,4,4]}]}');
INSERT INTO "entries" VALUES('d9f2c1461079',14,'{"seq":14,"kind":"move","at":1798542853,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: end","events":[["conflict-ended/1",{"winners":[]}]],"story":[{"text":"The conflict ends in a draw."}]}');
INSERT INTO "entries" VALUES('d9f2c1461079',15,'{"seq":15,"kind":"move","at":1798542853,"seat":"Ruth","role":"player","who":0,"speaker":"Ruth","line":"Ruth: note Diary privately","events":[["page-written/1",{"page":{"author":0,"title":"Diary","text":"First.","private":true,"picture":""},"replacing":"","shared_by":null}]],"story":[{"text":"Ruth writes the private page “Diary”."}],"audience":[0],"seen":{"line":"Ruth: note Diary privately","story":[{"text":"Ruth writes the private page “Diary”.","audience":[0]}]}}');
INSERT INTO "entries" VALUES('d9f2c1461079',16,'{"seq":16,"kind":"move","at":1798542853,"seat":"Sam","role":"player","who":1,"speaker":"Sam","line":"Sam: note Map","events":[["page-written/1",{"page":{"author":1,"title":"Map","text":"North.","private":false,"picture":""},"replacing":"","shared_by":null}]],"story":[{"text":"Sam writes the page “Map”."}]}');
INSERT INTO "entries" VALUES('d9f2c1461079',17,'{"seq":17,"kind":"move","at":1798542853,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: note Letter privately","events":[["page-written/1",{"page":{"author":-1,"title":"Letter","text":"Dear Ruth.","private":true,"picture":""},"replacing":"","shared_by":null}]],"story":[{"text":"The GM writes the private page “Letter”."}],"audience":[]}');
INSERT INTO "entries" VALUES('d9f2c1461079',18,'{"seq":18,"kind":"move","at":1798542853,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: picture the table as 92e87c022802aea84cf109adb58d7a4b","events":[["pictured/1",{"by":-1,"subject":{"kind":"table","owner":-1,"title":""},"picture":"92e87c022802aea84cf109adb58d7a4b"}]],"story":[{"text":"The GM sets the picture of the table."}]}');
INSERT INTO "entries" VALUES('d9f2c1461079',19,'{"seq":19,"kind":"move","at":1798542853,"seat":"Ruth","role":"player","who":0,"speaker":"Ruth","line":"Ruth: picture Ruth as 0306798333c3849febb175611d6c7870","events":[["pictured/1",{"by":0,"subject":{"kind":"character","owner":0,"title":""},"picture":"0306798333c3849febb175611d6c7870"}]],"story":[{"text":"Ruth sets the picture of Ruth."}]}');
INSERT INTO "entries" VALUES('d9f2c1461079',20,'{"seq":20,"kind":"move","at":1798542853,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: picture page Letter as 1e027f1c0964c00f3ab970834f124c39","events":[["pictured/1",{"by":-1,"subject":{"kind":"page","owner":-1,"title":"Letter"},"picture":"1e027f1c0964c00f3ab970834f124c39"}]],"story":[{"text":"The GM sets the picture of the page “Letter”."}],"audience":[]}');
INSERT INTO "entries" VALUES('d9f2c1461079',21,'{"seq":21,"kind":"move","at":1798542853,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: prepare Barn {\"script\": [\"GM: share Letter\", \"GM: reveal Fox\"]}","events":[["scene-prepared/1",{"scene":{"title":"Barn","text":"Dark.","script":["GM: share Letter","GM: reveal Fox"],"picture":"","played":false},"replacing":""}]],"story":[{"text":"The GM prepares the scene “Barn”."}],"audience":[]}');
INSERT INTO "entries" VALUES('d9f2c1461079',22,'{"seq":22,"kind":"move","at":1798542853,"seat":"Sam","role":"player","who":1,"speaker":"Sam","line":"Sam: say","narration":"Hm."}');
INSERT INTO "entries" VALUES('d9f2c1461079',23,'{"seq":23,"kind":"move","at":1798542853,"seat":"Ruth","role":"player","who":0,"speaker":"Ruth","line":"Ruth: note Diary privately","events":[["page-written/1",{"page":{"author":0,"title":"Diary","text":"Lost words.","private":true,"picture":""},"replacing":"Diary","shared_by":null}]],"story":[{"text":"Ruth writes the private page “Diary”."}],"audience":[0],"seen":{"line":"Ruth: note Diary privately","story":[{"text":"Ruth writes the private page “Diary”.","audience":[0]}]}}');
INSERT INTO "entries" VALUES('d9f2c1461079',24,'{"seq":24,"kind":"move","at":1798542853,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: prepare Mill","events":[["scene-prepared/1",{"scene":{"title":"Mill","text":"Lost scene.","script":[],"picture":"","played":false},"replacing":""}]],"story":[{"text":"The GM prepares the scene “Mill”."}],"audience":[]}');
INSERT INTO "entries" VALUES('d9f2c1461079',25,'{"seq":25,"kind":"undo","at":1798542853,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: undo 3","story":[{"text":"The GM takes back 3 moves."},{"text":"Undone: Sam: “Hm.”"},{"text":"Undone: Ruth writes the private page “Diary”."},{"text":"Undone: The GM prepares the scene “Mill”."}],"retracts":3}');
INSERT INTO "entries" VALUES('d9f2c1461079',26,'{"seq":26,"kind":"move","at":1798542853,"seat":"Sam","role":"player","who":1,"speaker":"Sam","line":"Sam: note Map","events":[["page-written/1",{"page":{"author":1,"title":"Map","text":"South.","private":false,"picture":""},"replacing":"Map","shared_by":null}]],"story":[{"text":"Sam writes the page “Map”."}]}');
INSERT INTO "entries" VALUES('d9f2c1461079',27,'{"seq":27,"kind":"move","at":1798542853,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: note Plot privately","events":[["page-written/1",{"page":{"author":-1,"title":"Plot","text":"Pell.","private":true,"picture":""},"replacing":"","shared_by":null}]],"story":[{"text":"The GM writes the private page “Plot”."}],"audience":[]}');
INSERT INTO "entries" VALUES('d9f2c1461079',28,'{"seq":28,"kind":"move","at":1798542853,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: whisper Ruth","narration":"Run.","events":[["whispered/1",{"by":-1,"to":[0]}]],"story":[{"text":"The GM whispers to Ruth:"}],"audience":[0],"seen":{"line":"GM: whisper Ruth","story":[{"text":"The GM whispers to Ruth:","audience":[0]}]}}');
INSERT INTO "entries" VALUES('d9f2c1461079',29,'{"seq":29,"kind":"undo","at":1798542853,"seat":"Sam","role":"player","who":1,"speaker":"Sam","line":"Sam: undo","story":[{"text":"Sam takes back a move: Sam writes the page “Map”."}],"retracts":1,"skips":2}');
INSERT INTO "entries" VALUES('d9f2c1461079',30,'{"seq":30,"kind":"move","at":1798542853,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: run Barn","narration":"Dark.","events":[["scene-run/1",{"title":"Barn","picture":""}],["page-written/1",{"page":{"author":-1,"title":"Letter","text":"Dear Ruth.","private":false,"picture":"1e027f1c0964c00f3ab970834f124c39"},"replacing":"Letter","shared_by":-1}],["revealed/1",{"who":3,"name":"Fox"}]],"story":[{"text":"The GM sets the scene “Barn”."},{"text":"The GM shows everyone the page “Letter”."},{"text":"Fox appears."}],"seen":{"line":"GM: run","story":[{"text":"The GM sets the scene."},{"text":"The GM shows everyone the page “Letter”."},{"text":"Fox appears."}]}}');
INSERT INTO "entries" VALUES('d9f2c1461079',31,'{"seq":31,"kind":"undo","at":1798542853,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: undo","story":[{"text":"The GM takes back a move: The GM sets the scene “Barn”."}],"retracts":1}');
INSERT INTO "entries" VALUES('d9f2c1461079',32,'{"seq":32,"kind":"move","at":1798542853,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: picture scene Barn as 34a1e44ec0e1b305ff4539b5d4737abc","events":[["pictured/1",{"by":-1,"subject":{"kind":"scene","owner":-1,"title":"Barn"},"picture":"34a1e44ec0e1b305ff4539b5d4737abc"}]],"story":[{"text":"The GM sets the picture of the scene “Barn”."}],"audience":[]}');
INSERT INTO "entries" VALUES('d9f2c1461079',33,'{"seq":33,"kind":"move","at":1798542853,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: run Barn","narration":"Dark.","events":[["scene-run/1",{"title":"Barn","picture":"34a1e44ec0e1b305ff4539b5d4737abc"}],["page-written/1",{"page":{"author":-1,"title":"Letter","text":"Dear Ruth.","private":false,"picture":"1e027f1c0964c00f3ab970834f124c39"},"replacing":"Letter","shared_by":-1}],["revealed/1",{"who":3,"name":"Fox"}]],"story":[{"text":"The GM sets the scene “Barn”."},{"text":"The GM shows everyone the page “Letter”."},{"text":"Fox appears."}],"seen":{"line":"GM: run","story":[{"text":"The GM sets the scene."},{"text":"The GM shows everyone the page “Letter”."},{"text":"Fox appears."}]}}');
INSERT INTO "entries" VALUES('d9f2c1461079',34,'{"seq":34,"kind":"move","at":1798542854,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: picture the table as 6f28c7a0cf3be94a0e56a4c82c344440","events":[["pictured/1",{"by":-1,"subject":{"kind":"table","owner":-1,"title":""},"picture":"6f28c7a0cf3be94a0e56a4c82c344440"}]],"story":[{"text":"The GM sets the picture of the table."}]}');
INSERT INTO "entries" VALUES('d9f2c1461079',35,'{"seq":35,"kind":"undo","at":1798542854,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: undo","story":[{"text":"The GM takes back a move: The GM sets the picture of the table."}],"retracts":1}');
INSERT INTO "entries" VALUES('d9f2c1461079',36,'{"seq":36,"kind":"move","at":1798542854,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: prepare Barn","events":[["scene-prepared/1",{"scene":{"title":"Barn","text":"Darker.","script":[],"picture":"34a1e44ec0e1b305ff4539b5d4737abc","played":false},"replacing":"Barn"}]],"story":[{"text":"The GM changes the scene “Barn”."}],"audience":[]}');
INSERT INTO "entries" VALUES('d9f2c1461079',37,'{"seq":37,"kind":"move","at":1798542854,"seat":"Sam","role":"player","who":1,"speaker":"Sam","line":"Sam: rename Map as Chart","events":[["page-written/1",{"page":{"author":1,"title":"Chart","text":"North.","private":false,"picture":""},"replacing":"Map","shared_by":null}]],"story":[{"text":"Sam renames the page “Map” as “Chart”."}]}');
INSERT INTO "entries" VALUES('d9f2c1461079',38,'{"seq":38,"kind":"move","at":1798542854,"seat":"Sam","role":"player","who":1,"speaker":"Sam","line":"Sam: discard Chart","events":[["page-discarded/1",{"by":1,"page":{"author":1,"title":"Chart","text":"","private":false,"picture":""}}]],"story":[{"text":"Sam discards the page “Chart”."}]}');
INSERT INTO "entries" VALUES('d9f2c1461079',39,'{"seq":39,"kind":"undo","at":1798542854,"seat":"Sam","role":"player","who":1,"speaker":"Sam","line":"Sam: undo","story":[{"text":"Sam takes back a move: Sam discards the page “Chart”."}],"retracts":1}');
INSERT INTO "entries" VALUES('d9f2c1461079',40,'{"seq":40,"kind":"move","at":1798542854,"seat":"Ruth","role":"player","who":0,"speaker":"Ruth","line":"Ruth: picture Ruth as c16dfb5be06597f3d39dfb6b3133383f","events":[["pictured/1",{"by":0,"subject":{"kind":"character","owner":0,"title":""},"picture":"c16dfb5be06597f3d39dfb6b3133383f"}]],"story":[{"text":"Ruth sets the picture of Ruth."}]}');
INSERT INTO "entries" VALUES('d9f2c1461079',41,'{"seq":41,"kind":"undo","at":1798542854,"seat":"Ruth","role":"player","who":0,"speaker":"Ruth","line":"Ruth: undo","story":[{"text":"Ruth takes back a move: Ruth sets the picture of Ruth."}],"retracts":1}');
INSERT INTO "entries" VALUES('d9f2c1461079',42,'{"seq":42,"kind":"move","at":1798542854,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: note Plot","events":[["page-written/1",{"page":{"author":-1,"title":"Plot","text":"Pell, and his son.","private":false,"picture":""},"replacing":"Plot","shared_by":null}]],"story":[{"text":"The GM writes the page “Plot”."}]}');
INSERT INTO "entries" VALUES('d9f2c1461079',43,'{"seq":43,"kind":"move","at":1798542854,"seat":"Ruth","role":"player","who":0,"speaker":"Ruth","line":"Ruth: throw d20 privately","dice":[8],"events":[["thrown/1",{"by":0,"throw":{"faces":[8],"sides":20,"modifier":0,"audience":[0]}}]],"story":[{"text":"Ruth throws d20 privately, for 8:","dice":[8],"sides":20}],"audience":[0],"seen":{"line":"Ruth: throw d20 privately","story":[{"text":"Ruth throws d20 privately, for 8:","dice":[8],"sides":20,"audience":[0]}]}}');
INSERT INTO "entries" VALUES('d9f2c1461079',44,'{"seq":44,"kind":"move","at":1798542854,"seat":"Sam","role":"player","who":1,"speaker":"Sam","line":"Sam: throw 2d6","dice":[6,2],"events":[["thrown/1",{"by":1,"throw":{"faces":[6,2],"sides":6,"modifier":0,"audience":null}}]],"story":[{"text":"Sam throws 2d6, for 8:","dice":[6,2]}]}');
INSERT INTO "entries" VALUES('d9f2c1461079',45,'{"seq":45,"kind":"move","at":1798542854,"seat":"Sam","role":"player","who":1,"speaker":"Sam","line":"Sam: note Owl","events":[["page-written/1",{"page":{"author":1,"title":"Owl","text":"Wise.","private":false,"picture":""},"replacing":"","shared_by":null}]],"story":[{"text":"Sam writes the page “Owl”."}]}');
INSERT INTO "entries" VALUES('d9f2c1461079',46,'{"seq":46,"kind":"move","at":1798542854,"seat":"Ruth","role":"player","who":0,"speaker":"Ruth","line":"Ruth: throw d8 privately","dice":[2],"events":[["thrown/1",{"by":0,"throw":{"faces":[2],"sides":8,"modifier":0,"audience":[0]}}]],"story":[{"text":"Ruth throws d8 privately, for 2:","dice":[2],"sides":8}],"audience":[0],"seen":{"line":"Ruth: throw d8 privately","story":[{"text":"Ruth throws d8 privately, for 2:","dice":[2],"sides":8,"audience":[0]}]}}');
INSERT INTO "entries" VALUES('d9f2c1461079',47,'{"seq":47,"kind":"move","at":1798542854,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: prepare Yard","events":[["scene-prepared/1",{"scene":{"title":"Yard","text":"Wet.","script":[],"picture":"","played":false},"replacing":""}]],"story":[{"text":"The GM prepares the scene “Yard”."}],"audience":[]}');
INSERT INTO "entries" VALUES('d9f2c1461079',48,'{"seq":48,"kind":"move","at":1798542854,"seat":"GM","role":"gm","who":-1,"speaker":"GM","line":"GM: scrap Yard","events":[["scene-scrapped/1",{"title":"Yard"}]],"story":[{"text":"The GM scraps the scene “Yard”."}],"audience":[]}');
CREATE TABLE keys (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE outbox (
	table_id TEXT NOT NULL, 
	receiver TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	due DOUBLE NOT NULL, 
	tries INTEGER NOT NULL, 
	PRIMARY KEY (table_id, receiver, reason, seq), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
CREATE TABLE pictures (
	table_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	data BLOB NOT NULL, 
	PRIMARY KEY (table_id, id), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "pictures" VALUES('d9f2c1461079','92e87c022802aea84cf109adb58d7a4b',X'524946464600000057454250565038203A000000F002009D012A150004003E6D2C9145A422A19804004006C4A00B516800081B0000FEF6E607F1BCDE6B5ADFFF5C07FF380FFE701FD148C5000000');
INSERT INTO "pictures" VALUES('d9f2c1461079','0306798333c3849febb175611d6c7870',X'524946464A00000057454250565038203E0000003003009D012A160004003E6D2C9145A422A19804004006C4A00760000C241BF7220000FEF9BC23FFFD6A6463E8C5FFFF6563FF4AC7FE958FDE084C000000');
INSERT INTO "pictures" VALUES('d9f2c1461079','1e027f1c0964c00f3ab970834f124c39',X'524946464600000057454250565038203A000000F002009D012A170004003E6D2C9145A422A19804004006C4A00BB2E800081B0000FEF5E67FF8B5ADC2D2C3FFDA59FFD4B3FFA967F8C4F5B00000');
INSERT INTO "pictures" VALUES('d9f2c1461079','34a1e44ec0e1b305ff4539b5d4737abc',X'524946463A00000057454250565038202E000000D002009D012A230004003E6D309447242322212AA800800D8967000058240000FEFB19CB4DEBFBA4FD4FE5000000');
INSERT INTO "pictures" VALUES('d9f2c1461079','6f28c7a0cf3be94a0e56a4c82c344440',X'524946463E000000574542505650382032000000F002009D012A250004003E6D309447242322212AA800800D896500C0DC1DD04000FEFA89DD691083FDBCE6CEDFF37BF1F800');
INSERT INTO "pictures" VALUES('d9f2c1461079','c16dfb5be06597f3d39dfb6b3133383f',X'52494646420000005745425056503820360000001003009D012A2B0004003E6D309447242322212AA800800D896300760000AB420000FEF91DDBFEBBC5A51AFFFF967FDE57A21DE00000');
CREATE TABLE seats (
	table_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	role TEXT NOT NULL, 
	characters JSON NOT NULL, 
	token_hash TEXT NOT NULL, receivers JSON, account TEXT, 
	PRIMARY KEY (table_id, id), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES('d9f2c1461079','e896f56a7be8','gm','[]','91a0c66c87baf7e13e48ea79a1a031a6737a900583a57bcea0565531c3916449','[]','');
INSERT INTO "seats" VALUES('d9f2c1461079','50102eef8736','player','[0]','abab062be726b9d618bc31dd87beafacd611c0fa9bf91dd4ed1bd623f4468396','[]','');
INSERT INTO "seats" VALUES('d9f2c1461079','d6cb239d3db0','player','[1]','d611d7c9f5ceb5739990f890cba973147d8ad7d216ddf7037cb984a0455c145f','[]','');
INSERT INTO "seats" VALUES('d9f2c1461079','e5eb03ab4ade','guest','[]','13d09cb0ff7af4aece9f000412543479e14c6a457365475c0d266d814d3b00ff','[]','');
INSERT INTO "seats" VALUES('d9f2c1461079','b2f5ac457a1d','spectator','[]','4f7d19d600b294c00dd55cf2585d373e2370623ec4cf25d917b922052d99fd0b','[]','');
CREATE TABLE secrets (
	table_id TEXT NOT NULL, 
	character INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (table_id, character), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "secrets" VALUES('d9f2c1461079',1,'XYZZY');
CREATE TABLE tables (
	id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	title TEXT NOT NULL, 
	created BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('d9f2c1461079','ill-harvest','Land of Ill Harvest',1798542853);
CREATE TABLE ties (
	table_id TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	told INTEGER NOT NULL, 
	call TEXT NOT NULL, 
	seal TEXT NOT NULL, 
	asked JSON NOT NULL, 
	PRIMARY KEY (table_id), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE, 
	UNIQUE (channel)
);
CREATE INDEX ix_outbox_due ON outbox (due);
COMMIT;
